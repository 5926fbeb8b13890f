import type { PairAgreement } from '@shared/agreement'
import { SPLITS, type GoldMention, type Split, type SuggestionSource } from '@shared/annotation'
import type { SplitCount } from '@shared/api/exchange'
import { FORMAT_TITLES, type ExportFormat, type Loss } from '@shared/formats'
import type { Hierarchy } from '@shared/hierarchy'
import { counted, formatCount } from '@shared/words'

type CardSentence = { mentions: GoldMention[]; split: Split }

/** What a reader of a gold set needs to judge it. */
export interface DataCard {
  name: string
  format: ExportFormat
  splits: Record<Split, SplitCount>
  coverage: { target: number; types: number; used: number; atTarget: number }
  mentionsByType: Record<string, Record<Split, number>>
  /** Mentions by how they came to be. `retyped` counts the accepted spans that were given other types. */
  provenance: Record<SuggestionSource | 'drawn' | 'retyped', number>
  annotators: { name: string; sentences: number }[]
  agreement: PairAgreement[]
  /** Sentences left out because annotators differ on them. */
  disputed: number
  losses: Loss[]
  guidelines: string
}

export function countSplits(gold: readonly CardSentence[]): Record<Split, SplitCount> {
  const count = (wanted: Split): SplitCount => {
    const sentences = gold.filter(({ split }) => split === wanted)
    const types = new Set<string>()
    let mentions = 0
    for (const sentence of sentences) {
      mentions += sentence.mentions.length
      for (const { labels } of sentence.mentions) for (const label of labels) types.add(label)
    }
    return { sentences: sentences.length, mentions, types: types.size }
  }
  return { train: count('train'), dev: count('dev'), test: count('test') }
}

/** The parts of the card that follow from the sentences alone. */
export function describeGold(
  gold: readonly CardSentence[],
  hierarchy: Hierarchy,
  target: number,
): Pick<DataCard, 'splits' | 'coverage' | 'mentionsByType' | 'provenance'> {
  const byType = new Map<string, Record<Split, number>>()
  const provenance = { drawn: 0, hands: 0, model: 0, import: 0, retyped: 0 }
  for (const { mentions, split } of gold)
    for (const { labels, accepted, retyped } of mentions) {
      provenance[accepted ?? 'drawn']++
      if (retyped) provenance.retyped++
      for (const label of labels) {
        if (!byType.has(label)) byType.set(label, { train: 0, dev: 0, test: 0 })
        byType.get(label)![split]++
      }
    }
  const atTarget = [...byType.values()].filter((counts) => total(counts) >= target).length
  return {
    splits: countSplits(gold),
    coverage: { target, types: hierarchy.entries.length, used: byType.size, atTarget },
    mentionsByType: Object.fromEntries([...byType].sort(([a], [b]) => (a < b ? -1 : 1))),
    provenance,
  }
}

const total = ({ train, dev, test }: Record<Split, number>) => train + dev + test

/** Names are the user's text, and must not become Markdown or HTML. */
const literal = (text: string) =>
  text.replace(/[\\`*[\]<>|&]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&').replace(/\s+/g, ' ')

function table(head: string[], rows: (string | number)[][]): string {
  const cell = (value: string | number) => (typeof value === 'number' ? formatCount(value) : literal(value))
  const line = (cells: string[]) => `| ${cells.join(' | ')} |`
  return [
    line(head),
    line(head.map((_, column) => (column ? '--:' : '--'))),
    ...rows.map((row) => line(row.map(cell))),
  ].join('\n')
}

export function cardAsMarkdown(card: DataCard): string {
  const { splits, coverage, provenance, agreement, losses } = card
  const mentions = SPLITS.reduce((sum, split) => sum + splits[split].mentions, 0)
  const percent = (value: number | null) => (value === null ? 'none' : `${value.toFixed(1)}%`)
  const source = (what: string, count: number) => [what, count, percent(mentions ? (100 * count) / mentions : 0)]

  const blocks = [
    `# ${literal(card.name)}`,
    `A gold set for fine-grained entity recognition, exported from Handbox as ${FORMAT_TITLES[card.format]}. \`types.tsv\` is its type hierarchy.`,
    '## Splits',
    table(
      ['Split', 'Sentences', 'Mentions', 'Types'],
      SPLITS.map((split) => [split, splits[split].sentences, splits[split].mentions, splits[split].types]),
    ),
    '## Where the mentions came from',
    table(
      ['Source', 'Mentions', 'Share'],
      [
        source('Marked by an annotator, or imported as finished work', provenance.drawn),
        source('Accepted from HAnDS', provenance.hands),
        source('Accepted from a model', provenance.model),
        source('Accepted from imported suggestions', provenance.import),
        source('Of the accepted, given other types', provenance.retyped),
      ],
    ),
    '## Annotators and agreement',
    table(
      ['Annotator', 'Sentences finished'],
      card.annotators.map(({ name, sentences }) => [name, sentences]),
    ),
    agreement.length === 0
      ? 'No sentence was finished by two annotators, so agreement was not measured.'
      : table(
          [
            'Pair',
            'Shared sentences',
            'Boundary F1',
            'Same types on shared spans',
            'Shared spans',
            'Of those, accepted from suggestions by both',
          ],
          agreement.map((pair) => [
            pair.annotators.join(' and '),
            pair.sentences,
            percent(pair.boundaryF1),
            percent(pair.typeAgreement),
            pair.sharedSpans,
            pair.bothAccepted,
          ]),
        ),
    card.disputed > 0 && `Left out as still disputed: ${counted(card.disputed, 'sentence')}.`,
    losses.length > 0 && '## What the format does not hold',
    losses.map(({ what, count, unit }) => `- ${what} (${counted(count, unit)}).`).join('\n'),
    card.guidelines.trim() && '## Guidelines',
    ...card.guidelines.split('\n').map((line) => literal(line).trim()),
    '## Coverage',
    `Types in the hierarchy: ${formatCount(coverage.types)}. With a mention: ${formatCount(coverage.used)}. With at least ${coverage.target}: ${formatCount(coverage.atTarget)}.`,
    table(
      ['Type', 'Train', 'Dev', 'Test', 'All'],
      Object.entries(card.mentionsByType).map(([label, counts]) => [
        label,
        counts.train,
        counts.dev,
        counts.test,
        total(counts),
      ]),
    ),
  ]
  return blocks.filter(Boolean).join('\n\n') + '\n'
}
