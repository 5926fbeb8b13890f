import { Option, type Command } from 'commander'
import type { RobustnessOptions } from '@main/analysis/robustness'
import type { Recogniser } from '@main/inference/recogniser'
import { ERROR_KINDS, type ErrorKind } from '@shared/analysis/report'
import type { FieldMapping } from '@shared/field-mapping'
import { describeComparison, describeCoverage, describeReport, describeRobustness } from '../analysis-text'
import { addMappingOptions, extractMapping } from '../mapping-options'
import { printResult, terminalWatcher, wholeNumber } from '../terminal'
import { PATCH_OPTION, TYPES_OPTION } from './evaluate'
import { addModelOptions } from './train'

interface DataFlags extends FieldMapping {
  data: string
  types?: string
  patch?: string
  json?: boolean
}

interface ModelFlags extends DataFlags {
  model: string
  goldSpans?: boolean
  show: number
}

export function addAnalyze(program: Command): void {
  const analyze = program
    .command('analyze')
    .description("explain a model's errors, and test how far to trust it")
    .addHelpText(
      'after',
      '\n"handbox analyze --model DIR --data FILE" gives the report.\nEach command has its own --help.',
    )

  addModelFlags(analyze.command('report', { isDefault: true }))
    .description('errors, scores by type, doubted gold, consistency, calibration, coreference and boxes')
    .addOption(new Option('--kind <kind>', 'show the errors of this kind').choices(ERROR_KINDS))
    .option('--type <label>', 'show the errors that concern this type')
    .option('--boxes <labels...>', 'the types whose boxes to give (default: the most used)')
    .action(async (flags: ModelFlags & { kind?: ErrorKind; type?: string; boxes?: string[] }) => {
      const { analyse } = await import('@main/analysis/analyse')
      const { sentences, ...scoring } = await readData(flags)
      const { goldSpans, boxes, kind, type, show } = flags
      const report = await withModel(flags.model, (model) =>
        analyse(model, sentences, { goldSpans, ...scoring, boxesOf: boxes }, terminalWatcher()),
      )
      printResult(flags.json, report, describeReport(report, show, { kind, label: type }))
    })

  addModelFlags(analyze.command('compare'))
    .description('two models on the same gold, down to the sentences where they differ')
    .requiredOption('--with <folder>', 'the second model')
    .action(async (flags: ModelFlags & { with: string }) => {
      const { compareModels } = await import('@main/analysis/compare')
      const { sentences, ...scoring } = await readData(flags)
      const comparison = await withModel(flags.model, (first) =>
        withModel(flags.with, (second) =>
          compareModels(first, second, sentences, { goldSpans: flags.goldSpans, ...scoring }, terminalWatcher()),
        ),
      )
      printResult(flags.json, comparison, describeComparison(comparison, flags.show))
    })

  addModelOptions(addDataFlags(analyze.command('robustness')))
    .description('train three typers, two of them with a third of the coarse or fine labels dropped')
    .option('--silver <files...>', 'sentences labelled by HAnDS, to train on')
    .option('--gold <files...>', 'sentences labelled by people, to train on')
    .option('--dev <file>', "sentences to stop on (default: the data's dev split, or else a slice of it)")
    .option('--types <figer|file>', 'the type hierarchy (default: the types in the data)')
    .addOption(new Option('--head <head>', 'how types are represented').choices(['box', 'vector']))
    .option('--seed <n>', 'the random seed', wholeNumber, 1)
    .action(async (flags: DataFlags & Omit<RobustnessOptions, 'patch'>) => {
      const { data, json, ...options } = extractMapping(flags)
      const { measureRobustness } = await import('@main/analysis/robustness')
      const { sentences, ...scoring } = await readData(flags)
      const scored = []
      for await (const sentence of sentences) scored.push(sentence)
      const robustness = await measureRobustness({ ...options, ...scoring }, scored, terminalWatcher())
      printResult(json, robustness, describeRobustness(robustness))
    })

  analyze
    .command('coverage')
    .description("the share of a hierarchy that CoNLL's four types cover")
    .option('--types <figer|file>', 'the type hierarchy', 'figer')
    .option('--json', 'print one JSON object')
    .action(async ({ types, json }: { types: string; json?: boolean }) => {
      const { conllCoverage } = await import('@main/analysis/conll-coverage')
      const { loadHierarchy } = await import('@main/formats/hierarchy')
      const coverage = conllCoverage(await loadHierarchy(types))
      printResult(json, coverage, describeCoverage(coverage, 40))
    })
}

function addDataFlags(command: Command): Command {
  return addMappingOptions(command)
    .requiredOption(
      '--data <file>',
      'the gold sentences to score on, in any format; of a directory with splits, its dev split',
    )
    .option(...PATCH_OPTION)
    .option('--json', 'print everything as one JSON object')
}

function addModelFlags(command: Command): Command {
  return addDataFlags(command.requiredOption('--model <folder>', 'a folder that "handbox train" wrote'))
    .option(...TYPES_OPTION)
    .option('--gold-spans', 'type the gold spans instead of finding mentions')
    .option('--show <n>', 'the most rows of each list to print', wholeNumber, 10)
}

async function readData(flags: DataFlags) {
  const { data, types, patch, mapping } = extractMapping(flags)
  const { loadScoringHierarchies } = await import('@main/analysis/scoring-hierarchies')
  const { loadPatch } = await import('@main/analysis/patch')
  const { readDevSentences } = await import('@main/held-out/read-splits')
  return {
    sentences: readDevSentences(data, { mapping }),
    patch: patch ? await loadPatch(patch) : undefined,
    hierarchies: await loadScoringHierarchies(data, types),
  }
}

async function withModel<T>(folder: string, use: (model: Recogniser) => Promise<T>): Promise<T> {
  const { Recogniser } = await import('@main/inference/recogniser')
  const model = await Recogniser.load(folder)
  return use(model).finally(() => model.release())
}
