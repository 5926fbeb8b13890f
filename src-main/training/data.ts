// Reads the training files, keeps out what must not be learned, and sets aside the sentences to stop on.
import { withLabelsDropped } from '@main/analysis/drop-labels'
import { loadHierarchy } from '@main/formats/hierarchy'
import { nameFiles } from '@main/formats/inputs'
import { readSentences } from '@main/formats/read'
import { takeDevSlice } from '@main/held-out/dev-slice'
import { stripSentence } from '@main/held-out/select-sentences'
import { readTrainingSentences } from '@main/held-out/training-sentences'
import { UserError } from '@shared/errors'
import { Hierarchy } from '@shared/hierarchy'
import { LSTM_ENCODER } from '@shared/offline'
import { shuffled, type Random } from '@shared/random'
import { Reservoir } from '@shared/reservoir'
import type { Mention, Sentence } from '@shared/sentence'
import { createSpeller } from '@shared/spellings'
import type { Task, TrainOptions } from '@shared/training'
import { examples } from '@shared/words'
import { bareNames } from './bare-name'
import { checkedTask } from './task'

/** More than a laptop trains on in hours. From a larger corpus a uniform sample is kept, to bound memory. */
const MAX_SILVER = 500_000
/** Scoring more would take time from training and pick the same checkpoint. */
const MAX_DEV = 1000

export interface TrainingData {
  silver: Sentence[]
  /** Typed names out of any text, which came with the silver. */
  names: Sentence[]
  gold: Sentence[]
  dev: Sentence[]
  isDevSilver: boolean
  /** Whether `dev` is a dev file or split, and not a slice of the training data. */
  isDevGiven: boolean
  /** Sentences left out because they, or other sentences of their articles, are held out. */
  excluded: number
  /** What the user should know about the held-out data, as sentences without a full stop. */
  warnings: string[]
  hierarchy: Hierarchy
  task: Task
}

export async function readTrainingData(
  options: TrainOptions,
  random: Random,
  signal?: AbortSignal,
): Promise<TrainingData> {
  const declared = options.types ? await loadHierarchy(options.types) : undefined
  const read = await readTrainingSentences({ ...options, signal }, MAX_SILVER, random)
  const all = [...read.silver, ...read.gold]
  const task = checkedTask(options.task, all, read.excluded)
  // An LSTM knows nothing of a name that it has not seen in text.
  const hasNames = task !== 'detection' && options.encoder !== LSTM_ENCODER
  const nameSources = hasNames ? (options.names ?? (await nameFiles(options.silver ?? []))) : []
  const nameSample = new Reservoir<Sentence>(MAX_SILVER, random)
  for await (const name of readSentences(nameSources)) {
    signal?.throwIfAborted()
    if (name.tokens.length > 0) nameSample.add(stripSentence(name))
  }
  if (declared) {
    const spell = createSpeller(declared.labels)
    for (const { mentions } of [...all, ...nameSample.items, ...read.dev])
      for (const mention of mentions) mention.labels = mention.labels.map((label) => spell(label))
  }
  const names = bareNames(nameSample.items, declared)
  const labels = labelsIn([...all, ...names])
  const hierarchy = task === 'detection' ? new Hierarchy([]) : checkedHierarchy(labels, declared, options.types)
  for (const { mentions } of [...all, ...names, ...read.dev]) {
    for (const mention of mentions) mention.labels = task === 'detection' ? [] : hierarchy.withAncestors(mention.labels)
  }
  const isDevGiven = read.dev.length > 0
  const { silver, gold, dev, isDevSilver, excluded } = isDevGiven
    ? { ...read, dev: shuffled(read.dev, random).slice(0, MAX_DEV) }
    : takeDevSlice(read, hierarchy, random)
  const data = withLabelsDropped(
    { silver, names, gold, dev, isDevSilver, isDevGiven, excluded, warnings: read.warnings, hierarchy, task },
    options,
  )
  const teaches = ({ labels }: Mention) => task !== 'typing' || labels.length > 0
  if (![...data.silver, ...data.gold].some(({ mentions }) => mentions.some(teaches))) {
    throw new UserError(
      `Training needs at least two different sentences with ${task === 'typing' ? 'typed ' : ''}mentions: one to learn from and one to check on.`,
    )
  }
  return data
}

function labelsIn(sentences: Sentence[]): Set<string> {
  return new Set(sentences.flatMap(({ mentions }) => mentions.flatMap(({ labels }) => labels)))
}

function checkedHierarchy(labels: Set<string>, declared: Hierarchy | undefined, source = ''): Hierarchy {
  if (!declared) return Hierarchy.fromLabels([...labels].sort())
  const missing = [...labels].filter((label) => !declared.get(label))
  if (!missing.length) return declared
  throw new UserError(
    `The training data uses types that are not in ${source}: ${examples(missing)}. Add them to it, or leave out --types.`,
  )
}
