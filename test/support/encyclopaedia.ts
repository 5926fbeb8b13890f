import { join } from 'node:path'
import { readJsonLines } from '@main/files/lines'
import { buildSilver } from '@main/hands/build'
import { BUILD_FILES, type BuildOptions, type DroppedLink, type SilverSentence } from '@shared/build'
import { jsonLines, scratch } from './scratch'
import { collect } from './sources'

/** A line of linked JSON from text with `[[Target]]` and `[[Target|anchor]]` links. */
export function article(title: string, source: string) {
  const links: { start: number; end: number; target: string }[] = []
  let removed = 0
  const text = source.replace(/\[\[([^\]|]+)(?:\|([^\]]+))?\]\]/g, (whole, target, anchor = target, at) => {
    links.push({ start: at - removed, end: at - removed + anchor.length, target })
    removed += whole.length - anchor.length
    return anchor
  })
  return { title, text, links }
}

export const KB = [
  { title: 'Ada Reed', types: ['/person/author'] },
  { title: 'Tom Reed', types: ['/person/athlete'] },
  { title: 'Florence Marsh', types: ['/person/doctor'] },
  { title: 'Florence', types: ['/location/city'] },
  { title: 'Oslo', types: ['/location/city'], redirects: ['Christiania'] },
  { title: 'Norway', types: ['/location/country'] },
  { title: 'Norwegian language', types: ['/language'], aliases: ['Norwegian'] },
  { title: 'Otter', types: ['/animal'] },
  { title: 'Liberalism', types: ['/government/political_ideology'] },
]

/** Source files for a build: articles by title, and `KB`. */
export function sourcesOf(articles: Record<string, string>) {
  const lines = Object.entries(articles).map(([title, text]) => article(title, text))
  const folder = scratch({ 'corpus.jsonl': jsonLines(lines), 'kb.jsonl': jsonLines(KB) })
  return { corpus: [join(folder, 'corpus.jsonl')], kb: [join(folder, 'kb.jsonl')], out: join(folder, 'out') }
}

export async function linesOf<Line = SilverSentence>(out: string, file: keyof typeof BUILD_FILES = 'sentences') {
  return (await collect(readJsonLines(join(out, BUILD_FILES[file])))).map(({ value }) => value as Line)
}

/** `[original]`, `[+added]` and `{unknown}`. */
export function bracketed({ tokens, mentions, unknown = [] }: SilverSentence): string {
  const words = [...tokens]
  const wrap = (start: number, end: number, open: string, close: string) => {
    words[start] = open + words[start]
    words[end - 1] += close
  }
  for (const { start, end, origin } of mentions) wrap(start, end, origin === 'added' ? '[+' : '[', ']')
  for (const { start, end } of unknown) wrap(start, end, '{', '}')
  return words.join(' ')
}

/** Builds these articles, however short their paragraphs. */
export async function built(articles: Record<string, string>, options: Partial<BuildOptions> = {}) {
  const sources = sourcesOf(articles)
  const report = await buildSilver({ ...sources, ...options, settings: { ...options.settings, shortestParagraph: 0 } })
  const [sentences, rejected] = [await linesOf(sources.out), await linesOf(sources.out, 'rejected')]
  const dropped = await linesOf<DroppedLink>(sources.out, 'dropped')
  return { report, sentences, rejected, dropped, kept: sentences.map(bracketed) }
}

/** In these "Florence", the city, is wrongly linked to a doctor three times; "Vik" is missing from the KB. */
export const WRONG_RELINKS = {
  Oslo: `The doctor [[Florence Marsh]] worked in Oslo for many years. The trains from Oslo once ran as far as Florence.
    Many of its painters went south to Florence in winter. The old road leads on to Vik and the sea.`.replace(
    /\n +/,
    ' ',
  ),
  Norway: `The doctor [[Florence Marsh]] was born in Norway long ago. Its dried fish was sold in Florence for centuries.
    The ferry to Vik leaves twice a day. Nobody in [[Bergen]] remembers Marsh at all.`.replace(/\n +/, ' '),
}
