// The analyses in words and tables. `most` limits each list.
import { casesOf, type CaseFilter } from '@shared/analysis/cases'
import {
  CONLL_CLASSES,
  ERROR_KINDS,
  ERROR_NAMES,
  type Box,
  type CalibrationReport,
  type Comparison,
  type ConllCoverage,
  type Consistency,
  type Coreference,
  type ImpliedHierarchy,
  type Report,
  type Robustness,
  type TypedSpan,
} from '@shared/analysis/report'
import { Hierarchy } from '@shared/hierarchy'
import { MEASURE_NAMES } from '@shared/metrics'
import { formatInterval } from '@shared/metrics/interval'
import { surfaceOf, type Span } from '@shared/sentence'
import { formatCount } from '@shared/words'
import {
  formatMeasureCells,
  formatScoreWithInterval,
  INTERVAL_HEADS,
  MEASURE_HEADS,
  warnOfWideIntervals,
} from './score-text'

const SCORE_HEADS = [...MEASURE_HEADS, ...INTERVAL_HEADS]
/** Tokens shown on each side of a mention. */
const CONTEXT = 8

type Cell = string | number

const percent = (value: number | null) => value?.toFixed(1) ?? '-'
const rated = ({ label, probability }: { label: string; probability: number }) =>
  `${label} ${probability.toPrecision(2)}`

export function describeReport(report: Report, most: number, filter: CaseFilter = {}): string {
  const { mentions, errors, consistency, calibration, coreference, boxes, conllCoverage } = report
  const spans = report.goldSpans ? 'given to the model' : `${mentions.predicted} predicted, ${mentions.both} in both`
  const cases = casesOf(errors, filter)
  const errorCount = ERROR_KINDS.reduce((sum, kind) => sum + errors.counts[kind], 0)
  const confusions = errors.confusions.slice(0, most)
  const listedConfusions = confusions.reduce((sum, { count }) => sum + count, 0)
  return sections([
    [
      `Sentences: ${report.sentences}. Spans: ${mentions.gold} gold, ${spans}.`,
      ...table(
        ['', ...SCORE_HEADS],
        MEASURE_NAMES.map((name) => [name, ...formatMeasureCells(report.scores[name])]),
      ),
      ...warnOfWideIntervals(Object.values(report.scores)),
    ],
    titled(
      'By granularity (loose macro)',
      table(
        ['', 'types', 'mentions', ...SCORE_HEADS],
        report.byLevel.map((level) => [level.name, level.types, level.mentions, ...formatMeasureCells(level)]),
      ),
    ),
    titled(
      formatTitle('By type', most, report.byType.length),
      table(
        ['', 'gold', 'predicted', ...SCORE_HEADS],
        report.byType
          .slice(0, most)
          .map((type) => [type.label, type.gold, type.predicted, ...formatMeasureCells(type)]),
      ),
    ),
    titled(formatTitle('Errors', most, cases.length), [
      [
        `Correct: ${errors.correct}.`,
        ...ERROR_KINDS.map((kind) => `${ERROR_NAMES[kind]}: ${errors.counts[kind]}.`),
      ].join(' '),
      ...(errors.cases.length < errorCount
        ? [
            `The report keeps the sentences of ${formatCount(errors.cases.length)} of the ${formatCount(errorCount)} errors.`,
          ]
        : []),
      ...cases
        .slice(0, most)
        .flatMap(({ kind, sentence, tokens, gold, predicted }) => [
          `${ERROR_NAMES[kind]}, sentence ${sentence + 1}: ${inContext(tokens, (gold ?? predicted)!)}`,
          `  gold: ${listSpans(tokens, gold ? [gold] : [])}; model: ${listSpans(tokens, predicted ? [predicted] : [])}`,
        ]),
    ]),
    titled(
      formatTitle('Most confused types', listedConfusions, errors.confusionCount, ' confusions'),
      table(
        ['gold -> predicted', 'mentions'],
        confusions.map(({ gold, predicted, count }) => [`${gold} -> ${predicted}`, count]),
      ),
    ),
    titled(
      formatTitle('Most doubted gold labels', Math.min(most, report.doubts.length), report.doubtCount),
      report.doubts
        .slice(0, most)
        .flatMap((doubt) => [
          `Sentence ${doubt.sentence + 1}: ${inContext(doubt.tokens, doubt.gold)}`,
          `  gold: ${rated(doubt)}${doubt.instead ? `; likeliest other: ${rated(doubt.instead)}` : ''}`,
        ]),
    ),
    consistency && consistencyLines(consistency, most),
    calibration && calibrationLines(calibration),
    coreference && coreferenceLines(coreference),
    ...(boxes ? [...boxSections(boxes, most), hierarchyLines(boxes.hierarchy, most)] : []),
    conllCoverage && coverageLines(conllCoverage, most),
    titled('Notes', report.notes),
  ])
}

export function describeComparison(comparison: Comparison, most: number): string {
  const { first, second, counts } = comparison
  return sections([
    [
      `Sentences: ${comparison.sentences}. The first model is better on ${counts.first} and the second on ${counts.second}; they differ on ${counts.neither} more.`,
      ...table(
        ['F1 (95%)', 'first', 'second', 'change'],
        MEASURE_NAMES.map((name) => [
          name,
          ...[first[name], second[name]].map(({ f1, intervals }) => formatScoreWithInterval(f1, intervals.f1)),
          formatScoreWithInterval(second[name].f1 - first[name].f1, comparison.changeIntervals[name]),
        ]),
      ),
    ],
    titled(
      formatTitle('F1 of the types that differ most', most, comparison.byType.length),
      table(
        ['', 'gold', 'first', 'second'],
        comparison.byType
          .slice(0, most)
          .map((type) => [
            type.label,
            type.gold,
            formatScoreWithInterval(type.first, type.intervals.first),
            formatScoreWithInterval(type.second, type.intervals.second),
          ]),
      ),
    ),
    titled(
      formatTitle(
        'Sentences that differ',
        Math.min(most, comparison.differences.length),
        counts.first + counts.second + counts.neither,
      ),
      comparison.differences
        .slice(0, most)
        .flatMap((difference) => [
          `Sentence ${difference.sentence + 1} (${difference.better} is better): ${difference.tokens.join(' ')}`,
          ...(['gold', 'first', 'second'] as const).map(
            (side) => `  ${side}: ${listSpans(difference.tokens, difference[side])}`,
          ),
        ]),
    ),
  ])
}

export function describeRobustness({ clean, noised }: Robustness): string {
  const rows = noised.map((run) => [`${run.dropped} labels dropped`, ...formatMeasureCells(run), percent(run.loss)])
  return sections([
    [
      `Sentences: ${clean.counts.sentences}. Spans: ${clean.counts.gold} gold.`,
      ...table(['Loose macro', ...SCORE_HEADS, 'loss'], [['all labels', ...formatMeasureCells(clean)], ...rows]),
      ...warnOfWideIntervals([clean, ...noised]),
    ],
  ])
}

export function describeCoverage(coverage: ConllCoverage, most: number): string {
  return sections([coverageLines(coverage, most)])
}

function consistencyLines({ source, pairs, supertypes, ...all }: Consistency, most: number): string[] {
  const rows = [{ label: 'all', ...all }, ...supertypes.slice(0, most)]
  return titled(
    formatTitle(
      `Consistency (${pairs} pairs of ${source === 'ufet' ? 'UFET' : 'the hierarchy'})`,
      most,
      supertypes.length,
      ' supertypes',
    ),
    table(
      ['supertype', 'subtype predicted', 'with supertype', 'share', '95%'],
      rows.map(({ label, predicted, consistent, share, interval }) => [
        label,
        predicted,
        consistent,
        percent(share),
        formatInterval(interval),
      ]),
    ),
  )
}

function calibrationLines(calibration: CalibrationReport): string[] {
  const fits = (['raw', 'saved', 'refitted'] as const).map((name) => {
    const { ceiling, scale, shift, totalError } = calibration[name]
    return [name, ceiling.toFixed(3), scale.toFixed(2), shift.toFixed(2), totalError.toFixed(3)]
  })
  const bins = calibration.saved.bins.map(({ from, to, decisions, confidence, positiveRate }) => [
    `${from.toFixed(1)} to ${to.toFixed(1)}`,
    decisions,
    ...(decisions ? [confidence.toFixed(3), positiveRate.toFixed(3)] : []),
  ])
  return titled('Calibration', [
    ...table(['', 'ceiling', 'scale', 'shift', 'total error'], fits),
    ...table(['saved probability', 'decisions', 'mean', 'true in gold'], bins),
  ])
}

function coreferenceLines({ pairs, accuracy, interval, areaUnderCurve, meanCosine }: Coreference): string[] {
  return titled('Coreference', [
    `Accuracy ${formatScoreWithInterval(accuracy, interval)} and area under the curve ${percent(areaUnderCurve)} on ${pairs} balanced pairs; chance is 50.`,
    `Mean cosine: ${meanCosine.same.toFixed(2)} for one entity, ${meanCosine.different.toFixed(2)} for two.`,
  ])
}

function boxSections({ types, conditionals }: NonNullable<Report['boxes']>, most: number): string[][] {
  const meanSide = ({ low, high }: Box) =>
    (high.reduce((sum, edge, at) => sum + edge - low[at]!, 0) / low.length).toFixed(2)
  const used = types.toSorted((a, b) => b.mentions - a.mentions).slice(0, most)
  const places = used.map(({ label }) => conditionals.labels.indexOf(label))
  return [
    titled(
      formatTitle('Boxes (--json gives the edges)', most, types.length),
      table(
        ['', 'mentions', 'mean side', 'effective'],
        used.map(({ label, mentions, box, effective }) => [
          label,
          mentions,
          meanSide(box),
          effective ? meanSide(effective) : '-',
        ]),
      ),
    ),
    titled(
      'P(column | row)',
      table(
        ['', ...places.map((_, at) => at + 1)],
        places.map((row, at) => [
          `${at + 1} ${conditionals.labels[row]}`,
          ...places.map((column) => conditionals.probabilities[row]![column]!.toFixed(2)),
        ]),
      ),
    ),
  ]
}

function hierarchyLines({ types, outOf, edges }: ImpliedHierarchy, most: number): string[] {
  const different = types.filter(({ verdict }) => verdict === 'different')
  return titled(`The hierarchy that the boxes imply (${types.length} of ${outOf} types)`, [
    `Declared edges that the boxes bear out: ${edges.contained} of ${edges.declared}. Types placed elsewhere: ${different.length}.`,
    ...different
      .slice(0, most)
      .map(
        ({ label, declared, implied }) =>
          `${label}: declared under ${declared.map(rated).join(', ') || 'nothing'}; lies inside ${implied ? rated(implied) : 'nothing'}`,
      ),
  ])
}

function coverageLines({ counts, covered, outside }: ConllCoverage, most: number): string[] {
  const shown = [...outside.slice(0, most), ...(outside.length > most ? [`${outside.length - most} more`] : [])]
  return titled('CoNLL coverage', [
    `${percent(covered)}% of the types: ${CONLL_CLASSES.map((name) => `${name} ${counts[name]}`).join(', ')}.`,
    ...(outside.length ? [`Outside: ${shown.join(', ')}`] : []),
  ])
}

function inContext(tokens: string[], span: Span): string {
  const [before, after] = [tokens.slice(0, span.start).slice(-CONTEXT), tokens.slice(span.end, span.end + CONTEXT)]
  return [...before, `[${surfaceOf(tokens, span)}]`, ...after].join(' ')
}

function listSpans(tokens: string[], spans: TypedSpan[]): string {
  const describe = (span: TypedSpan) =>
    [`[${surfaceOf(tokens, span)}]`, ...Hierarchy.fromLabels(span.labels).mostSpecific(span.labels)].join(' ')
  return spans.map(describe).join(', ') || 'nothing'
}

/** The first column is set to the left and the others to the right. Without rows there is no table. */
function table(heads: Cell[], rows: Cell[][]): string[] {
  const lines = rows.length ? [heads, ...rows].map((row) => row.map(String)) : []
  const widths = heads.map((_, column) =>
    lines.reduce((widest, line) => Math.max(widest, line[column]?.length ?? 0), 0),
  )
  return lines.map((line) =>
    line.map((cell, at) => (at ? cell.padStart(widths[at]!) : cell.padEnd(widths[at]!))).join('  '),
  )
}

/** Says in a list's title that it is cut short. */
function formatTitle(title: string, shown: number, total: number, unit = ''): string {
  return shown < total ? `${title}: ${formatCount(shown)} of ${formatCount(total)}${unit}` : title
}

function titled(title: string, lines: string[]): string[] {
  return lines.length ? [title, ...lines.map((line) => `  ${line}`)] : []
}

/** Control characters in the data must not reach the terminal. */
function sections(all: (string[] | undefined)[]): string {
  return all
    .flatMap((lines) => (lines?.length ? lines.map((line) => line.replace(/\p{Cc}/gu, ' ')).join('\n') : []))
    .join('\n\n')
}
