// Reads sentences with the LSTM models: the detector finds the spans, and the typer then reads each in its context.
import { assignsTypes, detects } from '@main/model/config'
import { fixedWeights, type Placement } from '@main/model/fixed-weights'
import type { Graph } from '@main/model/graphs'
import { Forms, spansIn, stretchesOf, type Stretch } from '@main/model/lstm/inputs'
import { LSTM_GRAPHS } from '@main/model/lstm/network'
import { WORD_TABLE } from '@main/model/lstm/weights'
import type { LstmModel } from '@main/model/model'
import { spansByWindow } from '@main/model/windows'
import { rowsOf } from '@main/runtime/nd-array'
import { Workspace, type Run } from '@main/runtime/program'
import { specOf } from '@main/runtime/trace'
import { chunks } from '@shared/chunks'
import { outermost, type Sentence } from '@shared/sentence'
import { decodeSpans } from './decode-spans'
import type { Reader, ReadMention } from './reader'

const BATCH_STRETCHES = 64

export class LstmReader implements Reader {
  private constructor(
    private readonly model: LstmModel,
    private readonly workspace: Workspace,
    private readonly detector?: Run,
    private readonly typer?: Run,
  ) {}

  static async create(model: LstmModel, { device }: Placement): Promise<LstmReader> {
    // As a constant the word table would only be copied.
    const weights = {
      ...fixedWeights(model.weights, { int8: false }),
      [WORD_TABLE]: specOf(model.weights[WORD_TABLE]!),
    }
    const workspace = new Workspace(device)
    const compile = ({ signature, body }: Graph) => workspace.compile({ ...weights, ...signature }, body)
    return new LstmReader(
      model,
      workspace,
      detects(model.config) ? await compile(LSTM_GRAPHS.detector) : undefined,
      assignsTypes(model.config) ? await compile(LSTM_GRAPHS.typer) : undefined,
    )
  }

  async read(sentences: readonly Sentence[], goldSpans: boolean): Promise<ReadMention[][]> {
    const stretches = sentences.map(({ tokens }) => stretchesOf(tokens, this.model.tokenizer))
    const found = goldSpans
      ? sentences.map(({ mentions }) => mentions.map(({ start, end }) => ({ start, end })))
      : await this.detect(stretches)
    if (this.typer) await this.describe(stretches, found, this.typer)
    return found
  }

  release(): Promise<void> {
    return this.workspace.release()
  }

  private async detect(sentences: Stretch[][]): Promise<ReadMention[][]> {
    const found = new Map<Stretch, ReadMention[]>()
    for (const batch of batchesOf(sentences.flat())) {
      const forms = new Forms(this.model.tokenizer, batch)
      const outputs = await this.detector!({
        ...this.model.weights,
        ...forms.wordInputs(),
        ...forms.detectorInputs(batch),
      })
      const emissions = rowsOf(outputs.emissions!)
      for (const stretch of batch) {
        const spans = decodeSpans(emissions.splice(0, stretch.tokens.length), outputs.transitions!.data).map(
          (span) => ({ ...span, start: stretch.start + span.start, end: stretch.start + span.end }),
        )
        found.set(
          stretch,
          spansIn(stretch, spans).map(({ span }) => span),
        )
      }
    }
    // Neighbouring windows may disagree about a span that lies across the edge of their parts.
    return sentences.map((stretches) => outermost(stretches.flatMap((stretch) => found.get(stretch)!)))
  }

  /** Gives each mention its vector. */
  private async describe(sentences: Stretch[][], found: ReadMention[][], typer: Run): Promise<void> {
    const texts = sentences.flatMap((stretches, index) =>
      spansByWindow(stretches, found[index]!).map((reaching, at) => {
        const owned = spansIn(stretches[at]!, reaching)
        return { tokens: stretches[at]!.tokens, spans: owned.map(({ within }) => within), owned }
      }),
    )
    for (const batch of batchesOf(texts.filter(({ spans }) => spans.length))) {
      const forms = new Forms(this.model.tokenizer, batch)
      const vectors = rowsOf(
        (await typer({ ...this.model.weights, ...forms.wordInputs(), ...forms.typerInputs(batch) })).vectors!,
      )
      batch.flatMap(({ owned }) => owned).forEach(({ span }, at) => (span.vector = vectors[at]))
    }
  }
}

/** Texts of like length go together: an LSTM takes as many steps as the longest needs. */
function batchesOf<Text extends Pick<Stretch, 'tokens'>>(texts: Text[]): Text[][] {
  return chunks(
    texts.toSorted((a, b) => a.tokens.length - b.tokens.length),
    BATCH_STRETCHES,
  )
}
