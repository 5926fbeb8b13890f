import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { writeFileAtomic } from '@main/files/atomic'
import { readJsonLines } from '@main/files/lines'
import { packagePath } from '@main/files/package-path'
import { buildSilver } from '@main/hands/build'
import { normaliseTitle } from '@main/sources/titles'
import { BUILD_FILES, type BuildSettings, DEFAULT_SETTINGS, PAPER_SETTINGS, type SilverSentence } from '@shared/build'
import { rounded } from './support/builds'

type Range = [number, number]
interface Article {
  title: string
  text: string
  evaluation_span: Range
  hyperlinks?: [Range, string][]
  labels: { span: Range; entity_id: string; coref?: boolean; parent?: number }[]
}

const VARIANTS: Record<string, BuildSettings> = {
  default: DEFAULT_SETTINGS,
  paper: PAPER_SETTINGS,
  withoutWholeNames: { ...DEFAULT_SETTINGS, wholeNames: false },
  withoutLearnedAliases: { ...DEFAULT_SETTINGS, learnedAliases: false },
  withoutSubjectTypes: { ...DEFAULT_SETTINGS, subjectTypes: false },
  withKeepRejected: { ...DEFAULT_SETTINGS, keepRejected: true },
  withUntypedMentions: { ...DEFAULT_SETTINGS, untypedMentions: true },
}

async function readAll<Record>(file: string): Promise<Record[]> {
  const records: Record[] = []
  for await (const { value } of readJsonLines(file)) records.push(value as Record)
  return records
}

/** Gold spans are in code points of the whole article. */
function rangesOf(sentences: SilverSentence[], { text }: Article) {
  const paragraphs = text.split('\n')
  const codePoints = (units: number) => [...text.slice(0, units)].length
  let [pid, from] = [-1, 0]
  return sentences.flatMap((sentence) => {
    if (sentence.pid !== pid)
      from = paragraphs.slice(0, (pid = sentence.pid)).reduce((sum, { length }) => sum + length + 1, 0)
    const start = text.indexOf(sentence.text!, from)
    from = start + sentence.text!.length
    return sentence.mentions.map((mention) => {
      const range = [sentence.offsets![mention.start]![0], sentence.offsets![mention.end - 1]![1]]
      return { ...mention, range: range.map((offset) => codePoints(start + offset)) as Range }
    })
  })
}

function score(articles: Article[], sentences: SilverSentence[]) {
  let [added, exact, unlinked, recalled] = [0, 0, 0, 0]
  for (const article of articles) {
    const [from, to] = article.evaluation_span
    const isInside = ([start, end]: Range) => start >= from && end <= to
    const gold = article.labels.filter(({ entity_id, coref }) => !coref && !/^(DATETIME|QUANTITY)$/.test(entity_id))
    const own = sentences.filter(({ fileid }) => fileid === normaliseTitle(article.title))
    const spans = rangesOf(own, article).filter(({ origin, range }) => origin === 'added' && isInside(range))
    const goldRanges = new Set(gold.map(({ span }) => String(span)))
    added += spans.length
    exact += spans.filter(({ range }) => goldRanges.has(String(range))).length

    const linked = new Set(article.hyperlinks?.map(([range]) => String(range)))
    const wanted = gold.filter(
      ({ span, parent }) => parent === undefined && isInside(span) && !linked.has(String(span)),
    )
    unlinked += wanted.length
    recalled += wanted.filter(({ span }) => spans.some(({ range }) => String(range) === String(span))).length
  }
  return { added, exact, precision: rounded((100 * exact) / added), recall: rounded((100 * recalled) / unlinked) }
}

/**
 * How many of the spans that stage II adds in kept sentences are exactly a gold span of Wiki-Fair. Recall is over the
 * outermost gold mentions that the articles do not link, in kept and rejected sentences alike.
 */
export default async function ({ data, work }: { data: string; work: string }) {
  const corpus = join(data, 'gold/wiki-fair-half.jsonl.gz')
  const articles = await readAll<Article>(corpus)
  // The link targets have coarse Wikidata classes, which only Handbox's own map knows.
  const maps = [join(data, 'kb/type-map.tsv'), packagePath('resources/type-maps/wikidata.tsv')]
  const typeMap = join(work, 'relinking-type-map.tsv')
  await writeFileAtomic(typeMap, (await Promise.all(maps.map((file) => readFile(file, 'utf8')))).join('\n'))
  const kb = [join(data, 'kb/kb.jsonl.gz'), join(data, 'gold/wiki-fair-linked-entities.tsv')]
  const out = join(work, 'relinking')

  const figures: Record<string, unknown> = {}
  for (const [name, settings] of Object.entries(VARIANTS)) {
    await buildSilver({ corpus: [corpus], kb, typeMap, settings, out, overwrite: true, keepWork: true })
    figures[name] = score(articles, await readAll(join(out, BUILD_FILES.sentences)))
  }
  return figures
}
