// Sentences in, typed mentions out.
import { assignsTypes, detects, isTransformer, type Decision, type ModelConfig } from '@main/model/config'
import type { Placement } from '@main/model/fixed-weights'
import { readModel } from '@main/model/folder'
import type { LstmModel, Model, TransformerModel } from '@main/model/model'
import { stacked } from '@main/runtime/nd-array'
import type { Box } from '@shared/analysis/report'
import { chunks } from '@shared/chunks'
import { UserError } from '@shared/errors'
import { Hierarchy } from '@shared/hierarchy'
import type { Mention, Sentence, Span } from '@shared/sentence'
import { candidateFloor, chooseAmong, rounded } from './choose-types'
import { LstmReader } from './lstm-reader'
import type { Reader } from './reader'
import { TransformerReader } from './transformer-reader'
import { TypeScorer } from './type-scorer'

/** Bounds the memory that a large hierarchy's scores take. */
const MENTIONS_AT_ONCE = 512

/** All that the typer makes of a span. */
export interface Examined extends Span {
  /** Raw, for every type in the hierarchy's order. */
  logProbabilities: Float32Array
  /** Absent with the vector head. */
  box?: Box
}

export class Recogniser {
  readonly hierarchy: Hierarchy
  /** The calibration and the threshold that `predict` uses, at first those saved with the model. */
  decision: Decision

  private constructor(
    readonly config: ModelConfig,
    private readonly reader: Reader,
    private readonly scorer?: TypeScorer,
  ) {
    this.hierarchy = new Hierarchy(config.types)
    this.decision = config.decision
  }

  static async load(folder: string, placement: Placement = {}): Promise<Recogniser> {
    return Recogniser.create(await readModel(folder), placement)
  }

  static async create(model: Model, placement: Placement = {}): Promise<Recogniser> {
    const reader = isTransformer(model.config)
      ? await TransformerReader.create(model as TransformerModel, placement)
      : await LstmReader.create(model as LstmModel, placement)
    return new Recogniser(model.config, reader, assignsTypes(model.config) ? await TypeScorer.create(model) : undefined)
  }

  /** The same sentences with the model's mentions; with `goldSpans`, their own spans with the model's types. */
  async predict(sentences: readonly Sentence[], { goldSpans = false } = {}): Promise<Sentence[]> {
    if (!goldSpans && !detects(this.config)) {
      throw new UserError('This model only assigns types and cannot find mentions. Give it spans, with --gold-spans.')
    }
    const scorer = goldSpans ? this.typer : this.scorer
    const found = await this.reader.read(sentences, goldSpans)
    const results = sentences.map(({ unknown, ...sentence }, at): Sentence => {
      const mentions = found[at]!.map(({ start, end, confidence }): Mention => {
        return { start, end, labels: [], origin: 'model', ...(!goldSpans && { confidence: rounded(confidence!) }) }
      })
      return { ...sentence, mentions, ...(goldSpans && unknown && { unknown }) }
    })
    if (!scorer) return results

    const mentions = results.flatMap((sentence) => sentence.mentions)
    const vectors = found.flat().map(({ vector }) => vector!)
    let done = 0
    for (const some of chunks(vectors, MENTIONS_AT_ONCE)) {
      for (const candidates of await scorer.candidates(some, candidateFloor(this.decision))) {
        Object.assign(mentions[done++]!, chooseAmong(candidates, this.hierarchy, this.decision))
      }
    }
    return results
  }

  /** Scores every type for each of the sentences' own spans. That is 41 kB a span with UFET's types: ask in parts. */
  async examine(sentences: readonly Sentence[]): Promise<Examined[][]> {
    const { typer } = this
    const found = await this.reader.read(sentences, true)
    const vectors = found.flat().map(({ vector }) => vector!)
    const scores = await typer.scoreAll(vectors)
    const boxes = this.config.head === 'box' ? await typer.boxes(vectors) : []
    let at = 0
    return found.map((spans) =>
      spans.map(({ start, end }) => ({ start, end, logProbabilities: scores[at]!, box: boxes[at++] })),
    )
  }

  /** Of types by their index in the hierarchy. Only for the box head, as is `conditionals`. */
  typeBoxes(types: readonly number[]): Promise<Box[]> {
    return this.typer.boxes(this.typer.typeVectors(types))
  }

  /** Raw ln P(type | given): a row for each of `given`, a column for each of `types` or else for every type. */
  conditionals(given: readonly number[], types?: readonly number[]): Promise<Float32Array[]> {
    const { typer } = this
    return typer.scoreAll(typer.typeVectors(given), types && stacked(typer.typeVectors(types)))
  }

  async release(): Promise<void> {
    await Promise.all([this.reader.release(), this.scorer?.release()])
  }

  private get typer(): TypeScorer {
    if (this.scorer) return this.scorer
    throw new UserError('This model only finds mentions and cannot type the given spans. Leave out --gold-spans.')
  }
}
