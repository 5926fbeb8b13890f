import { Option, type Command } from 'commander'
import type { PredictOptions } from '@main/inference/predict-file'
import type { FieldMapping } from '@shared/field-mapping'
import { DEVICES } from '@shared/training'
import { addMappingOptions, extractMapping } from '../mapping-options'
import { printResult, terminalWatcher } from '../terminal'

export function addPredict(program: Command): void {
  addMappingOptions(program.command('predict'))
    .description('find and type the mentions in a file')
    .requiredOption('--model <folder>', 'a folder that "handbox train" wrote')
    .requiredOption('--in <file>', 'plain text, or sentences in any format that Handbox reads')
    .option('--gold-spans', "type the file's own spans instead of finding mentions")
    .addOption(new Option('--device <device>', 'where to run').choices(DEVICES).default('auto'))
    .option('--no-int8', 'keep the encoder in floats on the processor, which is slower')
    .requiredOption('--out <file>', 'the 1k-WFB-g lines to write, one for each record')
    .option('--force', 'replace a file that is already there')
    .option('--json', 'print the counts as JSON')
    .action(
      async ({ json, force, ...options }: PredictOptions & FieldMapping & { json?: boolean; force?: boolean }) => {
        const { predictFile } = await import('@main/inference/predict-file')
        const counts = await predictFile({ ...extractMapping(options), overwrite: force }, terminalWatcher())
        printResult(json, counts, `Wrote ${counts.mentions} mentions in ${counts.records} records to ${options.out}.`)
      },
    )
}
