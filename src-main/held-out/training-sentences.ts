// Decides which of a training's files and records are held out, and reads the rest through `selectSentences`.
import { basename, resolve } from 'node:path'
import { explain } from '@main/files/explain'
import type { Entry, Listener } from '@main/formats/format'
import { findBuildFiles, findDataSetMember, findHeldOutSiblings, listInputs } from '@main/formats/inputs'
import { describePlace, UserError } from '@shared/errors'
import type { Random } from '@shared/random'
import type { Sentence } from '@shared/sentence'
import { isHeldOut } from '@shared/splits'
import type { TrainOptions } from '@shared/training'
import { wordingOfTokens } from '@shared/wording'
import { counted, examples } from '@shared/words'
import type { SplitFile } from './file-splits'
import type { HeldOutSet } from './held-out-set'
import { addEntry, type HeldOutReadOptions, readExcluded } from './read-held-out'
import { readDevEntries, readSplitEntries } from './read-splits'
import { hasMentions, listSentences, selectSentences, type Source, stripSentence } from './select-sentences'

export interface TrainingSentences {
  gold: Sentence[]
  silver: Sentence[]
  /** From `options.dev`, or else the dev split of the gold or silver. Empty if there is none. */
  dev: Sentence[]
  isDevSilver: boolean
  /** How many gold and silver sentences were left out for matching a held-out sentence or its article. */
  excluded: number
  /** The key of each gold and silver sentence's article, where it is known. */
  articles: Map<Sentence, string>
  warnings: string[]
}

type Inputs = Pick<TrainOptions, Source | 'dev' | 'exclude'> & HeldOutReadOptions

/** Of more than `maxSilver` silver sentences, a uniform sample is kept. */
export async function readTrainingSentences(inputs: Inputs, maxSilver: number, random: Random) {
  return new TrainingReader(inputs, await readExcluded(inputs.exclude ?? [], inputs)).read(maxSilver, random)
}

class TrainingReader {
  private readonly warnings: string[] = []
  private readonly devSplits: Record<Source, Sentence[]> = { gold: [], silver: [] }
  /** Of test and `exclude` sentences, which a dev split that was not named as `dev` must not repeat. */
  private readonly unscoredWordings: Set<string>
  private heldOutCount = 0

  constructor(
    private readonly inputs: Inputs,
    private readonly heldOut: HeldOutSet,
  ) {
    this.unscoredWordings = new Set(heldOut.wordings.keys())
  }

  async read(maxSilver: number, random: Random): Promise<TrainingSentences> {
    const { inputs, warnings } = this
    const givenDev = await this.readGivenDev()
    const files = { gold: await this.listFiles('gold'), silver: await this.listFiles('silver') }
    const devFiles = await listInputs(inputs.dev ? [inputs.dev] : [])
    const excluded = new Set(inputs.exclude?.map((path) => resolve(path)))
    for (const path of findHeldOutSiblings([...files.gold, ...files.silver, ...devFiles]))
      if (!excluded.has(path)) await this.holdOutLeniently(path, () => listInputs([path]))
    for (const source of ['gold', 'silver'] as const) await this.holdOutSplitFiles(source, files[source])
    await this.holdOutDevCompanions(devFiles)

    // A record may name its own split, and be found after its duplicates. The files are then read a second time.
    const countBefore = this.heldOutCount
    let selection = await this.select(files, maxSilver, random, true)
    const recordCount = this.heldOutCount - countBefore
    if (recordCount > 0) {
      warnings.push(`Held out by their split field, and not learned from: ${counted(recordCount, 'record')}`)
      selection = await this.select(files, maxSilver, random, false)
    }
    const { sharedArticleCount, ...selected } = selection
    if (sharedArticleCount > 0)
      warnings.push(
        `The train split is used as published, with ${counted(sharedArticleCount, 'sentence')} from articles that also have held-out sentences`,
      )

    const [goldDev, silverDev] = [this.getDevSplit('gold'), this.getDevSplit('silver')]
    const dev = givenDev ?? goldDev ?? silverDev ?? []
    return { ...selected, dev, isDevSilver: dev === silverDev, warnings }
  }

  private async readGivenDev(): Promise<Sentence[] | undefined> {
    const { dev: file, mapping, signal } = this.inputs
    if (!file) return undefined
    const sentences: Sentence[] = []
    let isTest = false
    for await (const entry of readDevEntries(file, { mapping })) {
      signal?.throwIfAborted()
      addEntry(this.heldOut, entry)
      isTest ||= entry.split === 'test'
      for (const sentence of listSentences(entry)) sentences.push(stripSentence(sentence))
    }
    if (!sentences.some(hasMentions))
      throw new UserError('there is no mention here to score the model on. Name another file, or leave out --dev.', {
        file,
      })
    if (isTest)
      this.warnings.push(
        `--dev names a test split, ${basename(file)}. The weights were chosen on it, so do not report a score on it as a test score`,
      )
    return sentences
  }

  private async listFiles(source: Source): Promise<SplitFile[]> {
    const files = await listInputs(this.inputs[source] ?? [])
    if (files.length > 0 && files.every(({ split }) => isHeldOut(split))) this.releaseChosenSplit(files)
    const heldOut = files.filter(({ split }) => isHeldOut(split))
    if (heldOut.length > 0) this.warnings.push(`Held out by name, and not learned from: ${describeSplits(heldOut)}`)
    return files
  }

  /** The user named nothing else to learn from. Of a dev and a test split, the test split stays held out. */
  private releaseChosenSplit(files: SplitFile[]): void {
    const member = findDataSetMember(files)
    if (member)
      throw new UserError(
        `this is the ${member.split} split of a data set, which is never trained on. Name the train split.`,
        { file: member.splitSource! },
      )
    const { dev, test } = Object.groupBy(files, ({ split }) => split!)
    const chosen = dev ?? test!
    this.warnings.push(
      `Learned from as asked, though its name suggests a held-out split, so report no score on it: ${describeSplits(chosen)}`,
    )
    for (const file of chosen) file.split = undefined
  }

  private async holdOutSplitFiles(source: Source, files: SplitFile[]): Promise<void> {
    const { dev = [], test = [] } = Object.groupBy(files, ({ split }) => split ?? 'train')
    for await (const entry of this.readEntries(dev)) this.holdOut(entry, source)
    for (const [path, group] of Map.groupBy(test, ({ splitSource }) => splitSource!))
      await this.holdOutLeniently(path, async () => group)
  }

  /** Of the path given as `dev` only one split is scored on, and its test split must stay out as well. */
  private async holdOutDevCompanions(files: SplitFile[]): Promise<void> {
    const unpublished = files.filter(({ split }) => split !== 'train')
    if (unpublished.length > 0) await this.holdOutLeniently(this.inputs.dev!, async () => unpublished)
  }

  /** For files that are read only for their wording. A blind test split has no labels, and must not stop a training. */
  private async holdOutLeniently(path: string, listFiles: () => Promise<SplitFile[]>): Promise<void> {
    let problem: string | undefined
    const listener: Listener = {
      skip: (reason, place) => void (problem ??= `${describePlace(place)}: ${reason}`),
      repair() {},
      notice() {},
    }
    try {
      for await (const entry of this.readEntries(await listFiles(), listener))
        if (isHeldOut(entry.split)) this.holdOut(entry)
    } catch (error) {
      this.inputs.signal?.throwIfAborted()
      problem = explain(error)
    }
    if (problem)
      this.warnings.push(
        `Not all of ${basename(path)} could be read, so the training data may repeat its sentences. ${problem.replace(/\.$/, '')}`,
      )
  }

  /** With `source`, a dev record is also kept to stop on. */
  private holdOut(entry: Entry, source?: Source): void {
    addEntry(this.heldOut, entry)
    this.heldOutCount++
    for (const sentence of listSentences(entry)) {
      if (entry.split === 'test') this.unscoredWordings.add(wordingOfTokens(sentence.tokens))
      else if (source) this.devSplits[source].push(stripSentence(sentence))
    }
  }

  private getDevSplit(source: Source): Sentence[] | undefined {
    const sentences = this.devSplits[source].filter(({ tokens }) => !this.unscoredWordings.has(wordingOfTokens(tokens)))
    return sentences.some(hasMentions) ? sentences : undefined
  }

  private select(files: Record<Source, SplitFile[]>, maxSilver: number, random: Random, isFirstPass: boolean) {
    const readLearnable = (source: Source) => this.readLearnable(files[source], source, isFirstPass)
    const buildFiles = findBuildFiles(files.silver)
    return selectSentences(readLearnable, this.heldOut, { buildFiles, maxSilver, random, signal: this.inputs.signal })
  }

  /** The records outside the held-out splits. The first pass holds out those whose own field names such a split. */
  private async *readLearnable(files: SplitFile[], source: Source, isFirstPass: boolean): AsyncGenerator<Entry> {
    for await (const entry of this.readEntries(files.filter(({ split }) => !isHeldOut(split))))
      if (!isHeldOut(entry.split)) yield entry
      else if (isFirstPass) this.holdOut(entry, source)
  }

  private async *readEntries(files: SplitFile[], listener?: Listener): AsyncGenerator<Entry> {
    for await (const entry of readSplitEntries(files, { mapping: this.inputs.mapping, listener })) {
      this.inputs.signal?.throwIfAborted()
      yield entry
    }
  }
}

function describeSplits(files: SplitFile[]): string {
  return examples([...new Set(files.map(({ splitSource, split }) => `${basename(splitSource!)} (${split})`))])
}
