// What an interrupted training needs in order to go on, in a folder beside the model's.
import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { readdir, readFile, rm } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { writeFileAtomic } from '@main/files/atomic'
import { VERSION } from '@main/files/package-path'
import type { Model } from '@main/model/model'
import { bytesOf, type Weights } from '@main/runtime/nd-array'
import { encodeSafetensors, readSafetensors } from '@main/runtime/safetensors'
import { chunks } from '@shared/chunks'
import type { CheckpointPosition, TrainOptions } from '@shared/training'
import type { TrainingData } from './data'

const INDEX_FILE = 'checkpoint.json'
const USUAL_INTERVAL_MS = 60_000
/** On a slow disk checkpoints are spaced out, so as to take no more of the time than this. */
const WRITING_SHARE = 0.02

export interface Checkpoint<State> {
  /** Plain JSON. */
  state: State
  /** A name must always stand for the same numbers, since a set that is on the disk is not written again. */
  arrays: Record<string, Weights>
}

interface PositionedState {
  seconds: number
  schedule: { progress: number }
}

interface CheckpointIndex<State> {
  key: string
  names: string[]
  state: State
}

type Settings = Pick<TrainOptions, 'out' | 'minutes' | 'epochs' | 'seed' | 'checkpointSeconds'>

/** Whether a training into `out` was interrupted. It goes on only if its data and settings are still the same. */
export function hasCheckpoint(out: string): boolean {
  return existsSync(join(folderOf(out), INDEX_FILE))
}

/** How much of a training into `out` is saved, or undefined if there is no readable checkpoint. */
export function readCheckpointPosition(out: string): Promise<CheckpointPosition | undefined> {
  return readIndex<PositionedState>(folderOf(out))
    .then(({ state }) => getCheckpointPosition(state))
    .catch(() => undefined)
}

export function getCheckpointPosition({ seconds, schedule }: PositionedState): CheckpointPosition {
  return { seconds, fraction: schedule.progress }
}

export function removeCheckpoints(out: string): Promise<void> {
  return rm(folderOf(out), { recursive: true, force: true })
}

export class Checkpoints<State> {
  private readonly folder: string
  private stored = new Set<string>()
  private knownKey?: string
  private latest = { at: performance.now(), took: 0 }

  constructor(
    private readonly untrained: Model,
    private readonly data: TrainingData,
    private readonly settings: Settings,
  ) {
    this.folder = folderOf(settings.out)
  }

  get due(): boolean {
    const { checkpointSeconds = Number(process.env.HANDBOX_CHECKPOINT_SECONDS) } = this.settings
    const { at, took } = this.latest
    const interval = checkpointSeconds ? 1000 * checkpointSeconds : Math.max(USUAL_INTERVAL_MS, took / WRITING_SHARE)
    return performance.now() - at >= interval
  }

  /** The last checkpoint of this same training. One that is damaged, or of another, is passed over. */
  async read(): Promise<Checkpoint<State> | undefined> {
    const found = await this.readIfSame().catch(() => undefined)
    this.stored = new Set(Object.keys(found?.arrays ?? {}))
    return found
  }

  /** Replacing the index is the one step that makes it count, so a kill at any moment leaves a whole checkpoint. */
  async write({ state, arrays }: Checkpoint<State>): Promise<void> {
    const { key, folder } = this
    const began = performance.now()
    const names = Object.keys(arrays)
    // Another training's index must not come to name these files.
    if (!this.stored.size) await removeCheckpoints(this.settings.out)
    for (const name of names.filter((name) => !this.stored.has(name)))
      await writeFileAtomic(join(folder, fileOf(name)), encodeSafetensors(arrays[name]!))
    await writeFileAtomic(join(folder, INDEX_FILE), JSON.stringify({ key, names, state }))
    this.stored = new Set(names)
    const current = [INDEX_FILE, ...names.map(fileOf)]
    for (const file of await readdir(folder)) if (!current.includes(file)) await rm(join(folder, file))
    this.latest = { at: performance.now(), took: performance.now() - began }
  }

  private async readIfSame(): Promise<Checkpoint<State> | undefined> {
    const { key, names, state } = await readIndex<State>(this.folder)
    if (key !== this.key) return undefined
    const arrays: Record<string, Weights> = {}
    for (const name of names) arrays[name] = await readSafetensors(join(this.folder, fileOf(name)))
    return { state, arrays }
  }

  /** Stands for all that decides the course of a training. Worked out late, as a short training never needs it. */
  private get key(): string {
    if (this.knownKey) return this.knownKey
    const { minutes, epochs, seed } = this.settings
    const { silver, names, gold, dev } = this.data
    const hash = createHash('sha256').update(JSON.stringify([VERSION, this.untrained.config, minutes, epochs, seed]))
    // Two encoders of one name differ all through, so the end of each weight tells them apart.
    for (const { data } of Object.values(this.untrained.weights)) hash.update(bytesOf(data.subarray(-256)))
    for (const part of [silver, names, gold, dev]) {
      for (const some of chunks(part, 1000)) hash.update(JSON.stringify(some))
      hash.update('\n')
    }
    return (this.knownKey = hash.digest('hex'))
  }
}

async function readIndex<State>(directory: string): Promise<CheckpointIndex<State>> {
  return JSON.parse(await readFile(join(directory, INDEX_FILE), 'utf8')) as CheckpointIndex<State>
}

const folderOf = (out: string) => `${resolve(out)}.handbox-checkpoint`
const fileOf = (name: string) => `${name}.safetensors`
