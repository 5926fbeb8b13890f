import type { Command } from 'commander'
import type { ExportOptions } from '@main/inference/export-onnx'

export function addExportModel(program: Command): void {
  program
    .command('export-model')
    .description('write a model as ONNX, with its tokenizer and labels')
    .requiredOption('--model <folder>', 'a folder that "handbox train" wrote')
    .requiredOption('--out <folder>', 'the folder to write')
    .option('--force', 'replace an export that is already there')
    .action(async ({ force, ...options }: ExportOptions & { force?: boolean }) => {
      const { exportOnnx } = await import('@main/inference/export-onnx')
      const files = await exportOnnx({ ...options, overwrite: force })
      console.log(`Wrote ${files.join(', ')} to ${options.out}.`)
    })
}
