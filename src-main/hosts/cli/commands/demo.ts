import { mkdtemp } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Command } from 'commander'
import { removeScratch } from '@main/files/atomic'
import type { DemoOptions } from '@main/training/demo'
import { surfaceOf } from '@shared/sentence'
import { clearProgress, printResult } from '../terminal'
import { describeEvaluation } from './evaluate'
import { addModelOptions, describeTraining, trainingWatcher } from './train'

const EXAMPLES = 3

export function addDemo(program: Command): void {
  const command = program.command('demo').description('build, train, predict and score the sample, with no window')
  addModelOptions(command)
    .option('--out <folder>', 'keep the silver data, the model and the predictions here')
    .option('--force', 'replace an earlier demo in that folder')
    .option('--json', 'print the scores as JSON')
    .action(async ({ json, force, ...options }: Partial<DemoOptions> & { json?: boolean; force?: boolean }) => {
      const { runDemo } = await import('@main/training/demo')
      const out = options.out ?? (await mkdtemp(join(tmpdir(), 'handbox-demo-')))
      try {
        const { build, training, evaluation, predictions } = await runDemo(
          { ...options, out, overwrite: force },
          trainingWatcher(),
          (message) => {
            clearProgress()
            console.error(message)
          },
        )
        const words = [
          `HAnDS kept ${build.sentences.kept} of the sample's ${build.sentences.found} sentences, with ${build.mentions.total} mentions.`,
          `The encoder is ${training.encoder}.`,
          describeTraining(training),
          await describeExamples(predictions),
          "On the sample's gold sentences, which are model-written and were not trained on:",
          describeEvaluation(evaluation),
        ]
        const { detection, strict, macro, micro } = evaluation
        printResult(json, { encoder: training.encoder, detection, strict, macro, micro }, words.join('\n'))
      } finally {
        if (!options.out) await removeScratch(out)
      }
    })
}

async function describeExamples(predictions: string): Promise<string> {
  const { readSentences } = await import('@main/formats/read')
  const examples: string[] = []
  for await (const { tokens, mentions } of readSentences([predictions])) {
    const found = mentions.map((mention) => `    ${surfaceOf(tokens, mention)}: ${mention.labels.join(' ')}\n`)
    if (examples.push(`\n  ${tokens.join(' ')}\n${found.join('')}`) === EXAMPLES) break
  }
  return examples.join('')
}
