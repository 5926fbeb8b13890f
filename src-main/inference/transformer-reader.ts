// Reads sentences with a transformer. By default one pass a sentence serves the detector and all its mentions.
import { assignsTypes } from '@main/model/config'
import { TAGS } from '@main/model/crf'
import { fixedWeights, type Placement } from '@main/model/fixed-weights'
import { encoderGraph, mentionGraph } from '@main/model/graphs'
import { mentionPassage } from '@main/model/mention-input'
import type { TransformerModel } from '@main/model/model'
import { layOut } from '@main/model/packing'
import { pieceStarts, pool, type Passage } from '@main/model/passage'
import { ownedSpans, spansByWindow, windowsOf, type Window } from '@main/model/windows'
import { rowsOf, stacked, type Weights } from '@main/runtime/nd-array'
import { Workspace, type Run } from '@main/runtime/program'
import { chunks } from '@shared/chunks'
import { outermost, type Sentence } from '@shared/sentence'
import { decodeSpans } from './decode-spans'
import type { Reader, ReadMention } from './reader'

const MAX_PASSAGE = 128
/** More would spill a layer's values out of the processor's cache. */
const BATCH_PIECES = 512
const BATCH_MENTIONS = 512

export class TransformerReader implements Reader {
  private readonly maxLength: number

  private constructor(
    private readonly model: TransformerModel,
    private readonly workspace: Workspace,
    private readonly encoder: Run,
    private readonly head?: Run,
  ) {
    this.maxLength = Math.min(MAX_PASSAGE, model.config.encoder.positions)
  }

  static async create(model: TransformerModel, placement: Placement): Promise<TransformerReader> {
    const { config } = model
    const weights = fixedWeights(model.weights, placement)
    const workspace = new Workspace(placement.device)
    const [encoder, mentions] = [encoderGraph(config), mentionGraph(config)]
    // One passage a row needs no mask.
    const { passages: _, ...unmasked } = encoder.signature
    return new TransformerReader(
      model,
      workspace,
      await workspace.compile({ ...weights, ...unmasked }, encoder.body),
      assignsTypes(config) ? await workspace.compile({ ...weights, ...mentions.signature }, mentions.body) : undefined,
    )
  }

  async read(sentences: readonly Sentence[], goldSpans: boolean): Promise<ReadMention[][]> {
    const { input } = this.model.config
    let found: ReadMention[][] = sentences.map(({ mentions }) =>
      goldSpans ? mentions.map(({ start, end }) => ({ start, end })) : [],
    )
    if (input === 'sentence' || !goldSpans) await this.readWindows(sentences, found, goldSpans)
    // Neighbouring windows may disagree about a span that lies across the edge of their parts.
    if (!goldSpans) found = found.map(outermost)
    if (!this.head) return found

    if (input !== 'sentence') {
      const passages = sentences.flatMap(({ tokens }, at) =>
        found[at]!.map((span) => ({
          ...mentionPassage(input, { tokens, span }, this.model.tokenizer, this.maxLength),
          span,
        })),
      )
      await this.encode(
        passages,
        ({ span, focus }, offset, outputs) => (span.vector = pool(outputs.states!, offset, focus)),
      )
    }
    // So far each vector is the mean of the encoder's states.
    for (const some of chunks(found.flat(), BATCH_MENTIONS)) {
      const { vectors } = await this.head({ pooled: stacked(some.map(({ vector }) => vector!)) })
      rowsOf(vectors!).forEach((vector, at) => (some[at]!.vector = vector))
    }
    return found
  }

  release(): Promise<void> {
    return this.workspace.release()
  }

  private async readWindows(sentences: readonly Sentence[], found: ReadMention[][], goldSpans: boolean): Promise<void> {
    const windows = sentences.flatMap(({ tokens }, index) => {
      const parts = windowsOf(tokens, this.model.tokenizer, this.maxLength)
      const given = spansByWindow(parts, found[index]!)
      return parts.map((window, at) => ({ ...window, given: given[at]!, mentions: found[index]! }))
    })
    const pools = this.head && this.model.config.input === 'sentence'
    await this.encode(goldSpans ? windows.filter(({ given }) => given.length) : windows, (window, offset, outputs) => {
      for (const { span, focus } of ownedSpans(window, goldSpans ? window.given : detect(window, offset, outputs))) {
        if (pools) span.vector = pool(outputs.states!, offset, focus)
        if (!goldSpans) window.mentions.push(span)
      }
    })
  }

  private async encode<P extends Passage>(passages: P[], use: (passage: P, offset: number, outputs: Weights) => void) {
    for (const rows of batchesByLength(passages)) {
      const { inputs, placed } = layOut(rows, rows[0]![0]!.length, this.model.tokenizer)
      const outputs = await this.encoder({ ...this.model.weights, ...inputs })
      for (const { passage, offset } of placed) use(passage, offset, outputs)
    }
  }
}

/** Passages of one length run together, a row each: nothing is padded, and none can affect another's result. */
export function batchesByLength<P extends Passage>(passages: readonly P[]): P[][][] {
  const byLength = Array.from({ length: MAX_PASSAGE + 1 }, (): P[][] => [])
  for (const passage of passages) byLength[passage.length]!.push([passage])
  return byLength.flatMap((rows, length) => chunks(rows, Math.ceil(BATCH_PIECES / length)))
}

function detect(window: Window, offset: number, { emissions, transitions }: Weights): ReadMention[] {
  const ofWords = pieceStarts(window)
    .slice(0, -1)
    .map((piece) => emissions!.data.subarray((offset + piece) * TAGS, (offset + piece + 1) * TAGS))
  return decodeSpans(ofWords, transitions!.data).map(({ start, end, confidence }) => ({
    start: window.start + start,
    end: window.start + end,
    confidence,
  }))
}
