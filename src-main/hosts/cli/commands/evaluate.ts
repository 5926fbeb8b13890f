import type { Command } from 'commander'
import type { Evaluation } from '@main/formats/evaluate'
import { PATCH_NAMES } from '@shared/analysis/report'
import type { FieldMapping } from '@shared/field-mapping'
import { MEASURE_NAMES } from '@shared/metrics'
import { addMappingOptions, extractMapping } from '../mapping-options'
import { formatMeasureCells, INTERVAL_HEADS, MEASURE_HEADS, warnOfWideIntervals } from '../score-text'
import { printResult } from '../terminal'

export const PATCH_OPTION = [
  '--patch <name|file>',
  `rules that rewrite labels first: ${PATCH_NAMES.join(', ')} or a file`,
] as const

export const TYPES_OPTION = [
  '--types <figer|file>',
  "the hierarchy that gives types their ancestors (default: a gold export's types.tsv, and the types' paths)",
] as const

interface Flags extends FieldMapping {
  gold?: string
  pred?: string
  types?: string
  patch?: string
  json?: boolean
}

export function addEvaluate(program: Command): void {
  addMappingOptions(program.command('evaluate'))
    .description('score predictions against gold sentences')
    .option('--gold <file>', 'the gold sentences, in any format')
    .option('--pred <file>', 'the predictions; one CoNLL file with gold and predicted columns may serve as both')
    .option(...TYPES_OPTION)
    .option(...PATCH_OPTION)
    .option('--json', 'print one JSON object')
    .action(async (flags: Flags) => {
      const { pred, patch, json, ...input } = extractMapping(flags)
      const { evaluate } = await import('@main/formats/evaluate')
      const { loadPatch } = await import('@main/analysis/patch')
      const evaluation = await evaluate({ ...input, predicted: pred }, patch ? await loadPatch(patch) : undefined)
      const { detection, strict, macro, micro } = evaluation
      for (const warning of evaluation.warnings) console.error(warning)
      printResult(json, { detection, strict, macro, micro }, describeEvaluation(evaluation))
    })
}

export function describeEvaluation({ counts, ...scores }: Evaluation): string {
  const formatRow = (name: string, cells: string[]) =>
    name.padEnd(10) + cells.map((cell, index) => cell.padStart(index < MEASURE_HEADS.length ? 11 : 15)).join('')
  return [
    `Sentences: ${counts.sentences}. Spans: ${counts.gold} gold, ${counts.predicted} predicted, ${counts.both} in both.`,
    formatRow('', [...MEASURE_HEADS, ...INTERVAL_HEADS]),
    ...MEASURE_NAMES.map((name) => formatRow(name, formatMeasureCells(scores[name], 2))),
    ...warnOfWideIntervals(MEASURE_NAMES.map((name) => scores[name])),
  ].join('\n')
}
