import { Option, type Command } from 'commander'
import { SPLITS, type Split } from '@shared/annotation'
import { describePlace, UserError } from '@shared/errors'
import type { FieldMapping } from '@shared/field-mapping'
import { EXPORT_FORMATS, FORMAT_TITLES, OFFSET_UNITS, type ExportFormat, type OffsetUnit } from '@shared/formats'
import { counted } from '@shared/words'
import type { Conversion } from '@main/formats/convert'
import { addMappingOptions, describeMapping, extractMapping } from '../mapping-options'
import { clearProgress, printResult, terminalWatcher } from '../terminal'

interface Flags extends FieldMapping {
  in: string[]
  to: ExportFormat
  out?: string
  offsets?: OffsetUnit
  split?: Split | 'all'
  flatten?: boolean
  utf16?: boolean
  strict?: boolean
  dryRun?: boolean
  force?: boolean
  json?: boolean
}

const MAX_SHOWN = 20

export function addConvert(program: Command): void {
  addMappingOptions(program.command('convert'))
    .description('write annotations in another format')
    .requiredOption('--in <paths...>', 'files or folders; their format is recognised from their content')
    .addOption(new Option('--to <format>', 'the format to write').choices(EXPORT_FORMATS).makeOptionMandatory())
    .option('--out <path>', 'the file to write; for brat, the folder')
    .addOption(
      new Option('--offsets <unit>', "what the input's offsets count (default: what fits)").choices(OFFSET_UNITS),
    )
    .addOption(
      new Option('--split <name>', 'which split to write, of a directory or of records that name their own').choices([
        ...SPLITS,
        'all',
      ]),
    )
    .option('--flatten', 'keep only the deepest type of each span')
    .option('--utf16', 'count doccano offsets as its web page does, not in code points')
    .option('--strict', 'write nothing if any span or record is bad')
    .option('--dry-run', 'list the problems and what would be lost, and write nothing')
    .option('--force', 'replace the output if it exists')
    .option('--json', 'print one JSON object')
    .action(async ({ in: inputs, to: format, out, offsets: unit, dryRun, force, json, ...rest }: Flags) => {
      if (!out && !dryRun) throw new UserError('Name the output with --out, or add --dry-run to write nothing.')
      if (rest.utf16 && format !== 'doccano') throw new UserError('--utf16 applies only to --to doccano.')
      const { convert } = await import('@main/formats/convert')
      const options = { ...extractMapping(rest), inputs, format, unit, out: dryRun ? undefined : out, overwrite: force }
      const conversion = await convert(options, terminalWatcher())
      clearProgress()
      for (const line of remarks(conversion, format)) console.error(line)
      printResult(json, conversion, summary(conversion))
    })
}

function remarks(
  { problems, skipped, repaired, notices, losses, mapping }: Conversion,
  format: ExportFormat,
): string[] {
  const gravestFirst = problems.toSorted((a, b) => b.outcome.localeCompare(a.outcome)).slice(0, MAX_SHOWN)
  const unshown = skipped + repaired - gravestFirst.length
  return [
    ...(mapping ? describeMapping(mapping) : []),
    ...gravestFirst.map((problem) => `${describePlace(problem)}: ${problem.outcome}: ${problem.reason}`),
    ...(unshown > 0 ? [`… and ${counted(unshown, 'more problem')}.`] : []),
    ...notices.map(
      (notice) => `${describePlace(notice)}: ${notice.text}${notice.count > 1 ? ` (${notice.count} times)` : ''}.`,
    ),
    ...(losses.length > 0 ? [`In ${FORMAT_TITLES[format]}:`] : []),
    ...losses.map(({ what, count, unit }) => `  ${what} (${counted(count, unit)}).`),
  ]
}

function summary({ formats, records, mentions, skipped, repaired, written }: Conversion): string {
  const source = formats.map((format) => FORMAT_TITLES[format]).join(', ')
  const faults = skipped + repaired > 0 ? `; ${skipped} skipped, ${repaired} repaired` : ''
  const outcome = written.length > 0 ? `Wrote ${written.join(' and ')}.` : 'Nothing was written.'
  return `Read ${counted(records, 'record')} with ${counted(mentions, 'mention')} (${source})${faults}. ${outcome}`
}
