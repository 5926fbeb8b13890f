import { loadScoringHierarchies } from '@main/analysis/scoring-hierarchies'
import { patchSentence, type Patch } from '@shared/analysis/patch'
import { describePlace, UserError } from '@shared/errors'
import type { FieldMapping } from '@shared/field-mapping'
import type { Hierarchy } from '@shared/hierarchy'
import { Scorer, type Scores } from '@shared/metrics'
import { closeLabels } from '@shared/metrics/closure'
import { sentenceKey, type Sentence } from '@shared/sentence'
import { Spellings } from '@shared/spellings'
import { alignTokens } from '@shared/tokenisation'
import { examples } from '@shared/words'
import type { Entry } from './format'
import { isUnjudged } from './mentions'
import { readEntries } from './read'
import { hasGoldColumn } from './read-file'
import { brief } from './shape'

export interface Evaluation extends Scores {
  counts: { sentences: number; gold: number; predicted: number; both: number }
  /** Reasons why the figures may not mean what they seem to. */
  warnings: string[]
}

export interface EvaluationInput {
  gold?: string
  predicted?: string
  /** `figer` or a hierarchy file, for the ancestors of types. By default, that of the gold export that holds `gold`. */
  types?: string
  mapping?: FieldMapping
}

const TWINS_SHOWN = 5
const SAME_ORDER = 'Both files must hold the same sentences in the same order.'

/** Scores one file against another, record by record. One CoNLL file may be both, as conlleval's input is. */
export async function evaluate(files: EvaluationInput, patch?: Patch): Promise<Evaluation> {
  const either = files.gold ?? files.predicted
  if (either === undefined) throw new UserError('Name the files to compare with --gold and --pred.')
  if (!(files.gold && files.predicted) && !(await hasGoldColumn(either))) {
    const reason =
      'only a CoNLL file that ends in a gold and a predicted column can be scored alone. Give --gold and --pred.'
    throw new UserError(reason, { file: either })
  }
  const { gold = either, predicted = either, types, mapping } = files

  const hierarchies = await loadScoringHierarchies(gold, types)
  const scorer = new Scorer(hierarchies)
  const labels = { gold: new Set<string>(), predicted: new Set<string>() }
  let sentences = 0
  let unjudged = 0
  const predictions = readEntries([predicted], { column: 'predicted', mapping })
  try {
    for await (const entry of readEntries([gold], { column: 'gold', mapping })) {
      const prediction = await predictions.next()
      if (prediction.done)
        throw new UserError(
          `this sentence has no prediction: ${predicted} ends after ${sentences}. ${SAME_ORDER}`,
          entry.place,
        )
      const [expected, given] = aligned(entry, prediction.value)
      const pair = [patchSentence(expected, patch?.gold), patchSentence(given, patch?.predicted)] as const
      scorer.add(...pair)
      sentences++
      if (isUnjudged(entry.sentence)) unjudged++
      for (const mention of pair[0].mentions) for (const label of mention.labels) labels.gold.add(label)
      for (const mention of pair[1].mentions) for (const label of mention.labels) labels.predicted.add(label)
    }
    const extra = await predictions.next()
    if (!extra.done)
      throw new UserError(
        `this sentence has no gold: ${gold} ends after ${sentences}. ${SAME_ORDER}`,
        extra.value.place,
      )
  } finally {
    await predictions.return(undefined)
  }
  if (sentences === unjudged)
    throw new UserError('there are no annotated sentences here to score against. Name a gold file.', { file: gold })

  const warnings = labelWarnings(labels.gold, labels.predicted, hierarchies)
  const spellings = new Spellings()
  const twins = [...labels.gold, ...labels.predicted].flatMap((label) => spellings.add(label) ?? [])
  warnings.push(...twins.slice(0, TWINS_SHOWN).map((warning) => `${warning}.`))
  if (twins.length > TWINS_SHOWN) warnings.push(`${twins.length - TWINS_SHOWN} more types have such a twin.`)
  if (unjudged > 0) warnings.push(`${unjudged} of the gold sentences are not annotated, and do not count.`)
  return { ...scorer.scores, counts: { sentences, ...scorer.counts }, warnings }
}

/** The two versions of a sentence with their spans on the same tokens. */
function aligned(gold: Entry, predicted: Entry): [Sentence, Sentence] {
  const [expected, given] = [gold.sentence.tokens, predicted.sentence.tokens]
  const differsAt = expected.findIndex((token, index) => !standsFor(given[index], token))
  if (differsAt < 0 && given.length === expected.length) return [gold.sentence, predicted.sentence]
  if (sentenceKey(given) === sentenceKey(expected))
    return alignTokens<[Sentence, Sentence]>([gold.sentence, predicted.sentence])

  const at = differsAt < 0 ? expected.length : differsAt
  const show = (tokens: string[]) => (at < tokens.length ? brief(tokens.slice(at, at + 4).join(' ')) : 'nothing')
  const difference = `from token ${at + 1} this sentence reads ${show(given)}, but the gold (${describePlace(gold.place)}) reads ${show(expected)}`
  throw new UserError(`${difference}. ${SAME_ORDER}`, predicted.place)
}

/** Taggers print tokens as they saw them: lowercased, with zeros for digits, or as a word for the unknown. */
function standsFor(printed: string | undefined, token: string): boolean {
  if (printed === undefined || printed === token) return printed === token
  const isUnknown = (word: string) => /^[<[_]?unk[>\]_]?$/i.test(word)
  const fold = (word: string) => word.normalize('NFKC').toLowerCase().replace(/\s/g, '_')
  const [a, b] = [fold(printed), fold(token)]
  return a === b || a === b.replace(/\d/g, '0') || isUnknown(printed) || isUnknown(token)
}

function labelWarnings(gold: Set<string>, predicted: Set<string>, hierarchies: Hierarchy[]): string[] {
  const labels = [...gold.union(predicted)]
  if (labels.length > 0 && closeLabels(gold, hierarchies).isDisjointFrom(closeLabels(predicted, hierarchies)))
    return ['The files have no type in common, so only detection means anything.']
  const undeclared = labels.filter((label) => hierarchies.some((hierarchy) => !hierarchy.get(label)))
  return undeclared.length > 0
    ? [`These types are not in the hierarchy, and have only the ancestors of their paths: ${examples(undeclared)}.`]
    : []
}
