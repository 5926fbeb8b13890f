// How much a model loses when its training labels are incomplete.
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { extendedLine } from '@main/formats/wfb'
import { Recogniser } from '@main/inference/recogniser'
import { train } from '@main/training/train'
import type { Patch } from '@shared/analysis/patch'
import { NOISES, type Noise, type Robustness } from '@shared/analysis/report'
import type { Measure } from '@shared/metrics'
import type { Watcher } from '@shared/progress'
import type { Sentence } from '@shared/sentence'
import type { TrainOptions } from '@shared/training'
import { analyse } from './analyse'
import { noGoldError, type ScoringOptions } from './batches'

export type RobustnessOptions = Omit<TrainOptions, 'out' | 'overwrite' | 'dropLabels' | 'task'> & {
  patch?: Patch
  /** As for `analyse`. */
  hierarchies?: ScoringOptions['hierarchies']
  /** Where the models are kept meanwhile. */
  scratch?: string
}

/** Trains three typers alike, one clean and one for each noise, and scores them on `sentences`, which none learns. */
export async function measureRobustness(
  { patch, hierarchies, scratch = tmpdir(), ...options }: RobustnessOptions,
  sentences: readonly Sentence[],
  { onProgress, signal }: Watcher = {},
): Promise<Robustness> {
  if (!sentences.some(({ mentions }) => mentions.some(({ labels }) => labels.length))) throw noGoldError()
  const folder = await mkdtemp(join(scratch, 'handbox-robustness-'))
  const scored = join(folder, 'scored.jsonl')
  const run = async (dropLabels?: Noise): Promise<Measure> => {
    const name = dropLabels ? `With ${dropLabels} labels dropped` : 'With all labels'
    const watcher: Watcher = {
      signal,
      onProgress: ({ stage, fraction, done, secondsLeft }) =>
        onProgress?.({ stage: `${name}: ${stage}`, fraction, done, secondsLeft }),
    }
    const out = join(folder, dropLabels ?? 'clean')
    await train({ ...options, task: 'typing', exclude: [...(options.exclude ?? []), scored], dropLabels, out }, watcher)
    const recogniser = await Recogniser.load(out)
    const report = await analyse(recogniser, sentences, { patch, hierarchies }, watcher).finally(() =>
      recogniser.release(),
    )
    return report.scores.macro
  }
  try {
    await writeFile(scored, sentences.map(extendedLine))
    // A flat list of types has no fine labels, and is thus refused before any training.
    const noised = { fine: await run('fine'), coarse: await run('coarse') }
    const clean = await run()
    return {
      clean,
      noised: NOISES.map((dropped) => ({ dropped, ...noised[dropped], loss: clean.f1 - noised[dropped].f1 })),
    }
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}
