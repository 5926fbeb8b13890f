import { Option, type Command } from 'commander'
import { NOISES } from '@shared/analysis/report'
import type { FieldMapping } from '@shared/field-mapping'
import type { Watcher } from '@shared/progress'
import {
  DEVICES,
  EFFORT_MINUTES,
  TYPER_INPUTS,
  type CheckpointPosition,
  type TrainOptions,
  type TrainPoint,
  type TrainProgress,
  type TrainSummary,
} from '@shared/training'
import { describeCheckpoint, describeSentenceUse, getDevScore } from '@shared/training-text'
import { counted } from '@shared/words'
import { addMappingOptions, extractMapping } from '../mapping-options'
import { clearProgress, oneOrMore, positiveNumber, printResult, terminalWatcher, wholeNumber } from '../terminal'

export function addTrain(program: Command): void {
  addModelOptions(addMappingOptions(program.command('train')).description('train a detector and a typer'))
    .option('--silver <files...>', 'sentences labelled by HAnDS')
    .option('--gold <files...>', 'sentences labelled by people')
    .option('--dev <file>', "sentences to stop on (default: the data's dev split, or else a slice of it)")
    .option('--exclude <files...>', 'sentences to keep out of training, such as a test set')
    .option('--types <figer|file>', 'the type hierarchy (default: the types in the data)')
    .addOption(
      new Option('--task <task>', 'what to learn (default: all that the data teaches)').choices([
        'both',
        'typing',
        'detection',
      ]),
    )
    .addOption(
      new Option('--head <head>', 'how types are represented (default: box; vector for lstm)').choices([
        'box',
        'vector',
      ]),
    )
    .option('--glove <file>', 'word vectors for --encoder lstm (default: learn them)')
    .addOption(
      new Option('--input <input>', 'what the typer reads (default: by the task and the time allowed)').choices(
        TYPER_INPUTS,
      ),
    )
    .option(
      '--trained-layers <n>',
      "how many of the encoder's top layers to train (default: by the time allowed)",
      oneOrMore,
    )
    .addOption(new Option('--device <device>', 'where to run').choices(DEVICES).default('auto'))
    .option('--checkpoint-seconds <n>', 'the time between checkpoints (default: a minute)', positiveNumber)
    .addOption(new Option('--drop-labels <level>', 'drop a third of these labels, to test robustness').choices(NOISES))
    .option('--seed <n>', 'the random seed', wholeNumber, 1)
    .requiredOption('--out <folder>', 'the model folder to write')
    .option('--force', 'replace a model that is already there')
    .option('--json', 'print the summary as JSON')
    .action(async (flags: TrainOptions & FieldMapping & { json?: boolean; force?: boolean }) => {
      const { json, force, ...options } = extractMapping(flags)
      const { train } = await import('@main/training/train')
      const watcher = trainingWatcher()
      const summary = await train({ ...options, overwrite: force }, watcher).catch((error: unknown) => {
        clearProgress()
        if (watcher.signal?.aborted) console.error(describeCancellation(watcher.getCheckpoint()))
        throw error
      })
      printResult(json, summary, `${describeTraining(summary)}\nThe model is in ${options.out}.`)
    })
}

/** Which encoder to train, and for how long. */
export function addModelOptions(command: Command): Command {
  return command
    .option(
      '--encoder <name|folder>',
      'a BERT-family encoder on Hugging Face or on disk, or lstm, which needs no download (default: by the time allowed)',
    )
    .addOption(
      new Option('--effort <effort>', 'at most 2, 15 or 60 minutes')
        .choices(Object.keys(EFFORT_MINUTES))
        .conflicts(['minutes', 'epochs']),
    )
    .addOption(new Option('--minutes <n>', 'finish within this time').argParser(positiveNumber).conflicts('epochs'))
    .option('--epochs <n>', 'passes over the data; the same seed then gives the same model', oneOrMore)
}

/** Shows the latest dev scores beside the progress. */
export function trainingWatcher(): Watcher<TrainProgress> & { getCheckpoint: () => CheckpointPosition | undefined } {
  const { signal, onProgress } = terminalWatcher()
  let scores = ''
  let checkpoint: CheckpointPosition | undefined
  return {
    signal,
    getCheckpoint: () => checkpoint,
    onProgress({ point, ...progress }) {
      checkpoint = progress.checkpoint ?? checkpoint
      scores = (point && describeScores(point)) || scores
      onProgress(scores && progress.stage === 'Training' ? { ...progress, stage: `Training (${scores})` } : progress)
    },
  }
}

export function describeTraining(summary: TrainSummary): string {
  const { seconds, best, device, deviceReason, resumedAt, warnings = [] } = summary
  const resumed = resumedAt ? `Went on from a checkpoint at ${Math.round(resumedAt)} s.\n` : ''
  return (
    warnings.map((warning) => `${warning}.\n`).join('') +
    `Device: ${device}. ${deviceReason}\n${resumed}` +
    `Trained for ${Math.round(seconds)} s. ${describeSentenceUse(summary)}\n` +
    `Scores used for stopping, with 95% intervals: ${describeScores(best)}.`
  )
}

function describeScores(point: TrainPoint): string {
  const names = [
    ['detectionF1', 'detection F1'],
    ['microF1', 'micro F1'],
  ] as const
  const scores = names.flatMap(([name, title]) => {
    const score = getDevScore(point, name)
    if (!score?.interval) return []
    const { headline, interval } = score
    return headline === undefined ? `${title} anywhere in ${interval}` : `${title} ${headline.toFixed(1)} (${interval})`
  })
  return point.scoredOn ? `${scores.join(', ')} on ${counted(point.scoredOn.sentences, 'sentence')}` : ''
}

function describeCancellation(checkpoint?: CheckpointPosition): string {
  return checkpoint
    ? `${describeCheckpoint(checkpoint)} Run the same command again to continue from it.`
    : 'This run saved no checkpoint and no model.'
}
