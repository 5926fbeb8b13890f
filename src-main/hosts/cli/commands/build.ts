import { join } from 'node:path'
import { type Command, InvalidArgumentError, Option } from 'commander'
import type { BuildStep } from '@main/hands/build'
import type { Shard } from '@main/hands/steps'
import {
  BUILD_FILES,
  BUILD_MODES,
  type BuildOptions,
  type BuildReport,
  type BuildSettings,
  PAPER_SETTINGS,
} from '@shared/build'
import { UserError } from '@shared/errors'
import type { FieldMapping } from '@shared/field-mapping'
import { formatCount } from '@shared/words'
import { addMappingOptions, extractMapping } from '../mapping-options'
import { oneOrMore, printResult, terminalWatcher, wholeNumber } from '../terminal'

interface Flags extends Omit<BuildOptions, 'settings' | 'decisions' | 'overwrite' | 'mapping'>, FieldMapping {
  set?: Partial<BuildSettings>
  paper?: boolean
  decisions?: string
  step?: BuildStep
  shard?: Shard
  force?: boolean
  json?: boolean
}

export function addBuild(program: Command): void {
  addMappingOptions(program.command('build'))
    .description('make silver data from linked text with HAnDS')
    .requiredOption('--corpus <paths...>', 'linked text: files or folders')
    .requiredOption('--kb <paths...>', 'knowledge bases, which are merged')
    .option('--types <hierarchy>', 'figer, the 118 types, or a hierarchy file', 'figer')
    .option('--type-map <file>', "a table from the knowledge base's types to the hierarchy's")
    .addOption(
      new Option('--mode <mode>', 'all three stages, the first two, or none').choices(BUILD_MODES).default('hands'),
    )
    .option('--exclude <paths...>', 'sentences to keep out of the silver data, such as a gold set')
    .option('--decisions <file>', 'decisions saved from the Review screen')
    .option('--paper', "use only the paper's rules")
    .option('--set <name=value...>', `change a setting: ${Object.keys(PAPER_SETTINGS).join(', ')}`, addSetting)
    .option('--threads <number>', 'threads to use (default: one a core, as memory allows)', oneOrMore)
    .addOption(
      new Option('--step <step>', 'run one step only, in this order').choices([
        'statistics',
        'merge',
        'label',
        'finish',
      ]),
    )
    .option('--shard <index/count>', 'run one share of the statistics or label step, such as 0/8', parseShard)
    .option('--keep-work', 'keep the indexes, so that building again from the same sources is quicker')
    .requiredOption('--out <folder>', 'where to write sentences.jsonl and report.json')
    .option('--force', 'replace a build that is already there')
    .option('--json', 'print the report as one JSON object')
    .action(build)
}

async function build({ set, paper, decisions, step, shard, force, json, ...rest }: Flags): Promise<void> {
  if (shard && step !== 'statistics' && step !== 'label')
    throw new UserError('--shard needs --step statistics or --step label.')
  const { buildSilver, runBuildStep } = await import('@main/hands/build')
  const { readDecisionFile } = await import('@main/hands/decision-file')
  const options: BuildOptions = {
    ...extractMapping(rest),
    settings: { ...(paper && PAPER_SETTINGS), ...set },
    decisions: decisions ? await readDecisionFile(decisions) : [],
    overwrite: force,
  }
  const watcher = terminalWatcher()
  const report = await (step ? runBuildStep(step, options, watcher, shard) : buildSilver(options, watcher))
  if (!report) return printResult(json, { step, shard }, `Finished ${shard ? 'this shard of ' : ''}the ${step} step.`)
  printResult(json, report, describe(report, rest.out))
  for (const warning of report.warnings) console.error(`Warning: ${warning}`)
}

function describe({ documents, links, added, sentences, mentions, comparison }: BuildReport, out: string): string {
  const skipped = Object.entries(documents.skipped).map(
    ([reason, pages]) => `, ${formatCount(pages)} skipped (${reason})`,
  )
  return [
    `Articles   ${formatCount(documents.read)} read${skipped.join('')}`,
    `Links      ${formatCount(links.kept)} of ${formatCount(links.found)} kept, ${formatCount(added)} added`,
    `Sentences  ${formatCount(sentences.kept)} of ${formatCount(sentences.found)} kept, ${formatCount(sentences.excluded)} excluded`,
    `Mentions   ${formatCount(mentions.total)}; the naive baseline finds ${formatCount(comparison.mentions.naive)} in the same sentences`,
    `Wrote ${join(out, BUILD_FILES.sentences)} and ${BUILD_FILES.report}.`,
  ].join('\n')
}

function addSetting(text: string, settings: Partial<BuildSettings> = {}): Partial<BuildSettings> {
  const [name = '', value = ''] = text.split('=')
  if (!Object.hasOwn(PAPER_SETTINGS, name))
    throw new InvalidArgumentError(`The settings are ${Object.keys(PAPER_SETTINGS).join(', ')}.`)
  const usual = PAPER_SETTINGS[name as keyof BuildSettings]
  if (typeof usual === 'boolean') {
    if (value !== 'true' && value !== 'false') throw new InvalidArgumentError(`Write ${name}=true or ${name}=false.`)
    return { ...settings, [name]: value === 'true' }
  }
  if (name !== 'lowercaseShare') return { ...settings, [name]: value === usual ? usual : wholeNumber(value) }
  if (!value || !(Number(value) >= 0 && Number(value) <= 1)) throw new InvalidArgumentError('Give a share from 0 to 1.')
  return { ...settings, [name]: Number(value) }
}

function parseShard(text: string): Shard {
  const [index = NaN, count = NaN] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? []
  if (!(index < count)) throw new InvalidArgumentError('Of eight shards, the first is 0/8 and the last is 7/8.')
  return { index, count }
}
