// Feeds gold sentences to an analysis a few at a time, so that data of any size fits in memory.
import { mergeMentions } from '@main/formats/mentions'
import { assignsTypes, detects } from '@main/model/config'
import type { Recogniser } from '@main/inference/recogniser'
import { patchSentence, type Patch } from '@shared/analysis/patch'
import type { Cited, TypedSpan } from '@shared/analysis/report'
import { UserError } from '@shared/errors'
import type { Hierarchy } from '@shared/hierarchy'
import { closeTypes } from '@shared/metrics/closure'
import type { Watcher } from '@shared/progress'
import type { Mention, Sentence } from '@shared/sentence'

/** Sentences plus mentions. With UFET's types, a batch's scores take 10 MB. */
const BATCH_SIZE = 256

export type Sentences = Iterable<Sentence> | AsyncIterable<Sentence>

export interface ScoringOptions {
  /** Types the gold spans instead of finding mentions. A model that finds none is always given them. */
  goldSpans?: boolean
  patch?: Patch
  /** Give types their ancestors, as the models' own hierarchies do. */
  hierarchies?: readonly Hierarchy[]
  /** Brings a prediction's types up to date, where types were merged or deleted after the training. */
  translateLabels?: (labels: readonly string[]) => string[]
}

/** Each sentence with its position in the data. */
export async function* batchesOf(
  sentences: Sentences,
  stage: string,
  { onProgress, signal }: Watcher,
): AsyncGenerator<(Sentence & Cited)[]> {
  let batch: (Sentence & Cited)[] = []
  let [done, size] = [0, 0]
  for await (const sentence of sentences) {
    signal?.throwIfAborted()
    batch.push({ ...sentence, mentions: mergeMentions(sentence.mentions), sentence: done++ })
    if ((size += 1 + sentence.mentions.length) < BATCH_SIZE) continue
    yield batch
    onProgress?.({ stage, ...(Array.isArray(sentences) ? { fraction: done / sentences.length } : { done }) })
    ;[batch, size] = [[], 0]
  }
  if (batch.length) yield batch
}

export function usesGoldSpans(models: Recogniser[], asked = false): boolean {
  const goldSpans = asked || models.some(({ config }) => !detects(config))
  if (goldSpans && models.some(({ config }) => !assignsTypes(config))) {
    throw new UserError('A model that only finds mentions cannot be scored on gold spans. Use one that assigns types.')
  }
  return goldSpans
}

/** Puts gold and predictions in the form in which they are compared: patched, and closed over the same ancestors. */
export function createNormalizers(models: Recogniser[], { patch, hierarchies = [], translateLabels }: ScoringOptions) {
  const typers = models.filter(({ config }) => assignsTypes(config))
  const all = [...hierarchies, ...typers.map(({ hierarchy }) => hierarchy)]
  return {
    hierarchies: all,
    /** Detectors are held to spans alone. */
    normalizeGold<S extends Sentence>(sentence: S): S {
      const { mentions } = closeTypes(patchSentence(sentence, patch?.gold), all)
      return { ...sentence, mentions: typers.length ? mentions : mentions.map((one) => ({ ...one, labels: [] })) }
    },
    normalizePrediction(sentence: Sentence): Sentence {
      const mentions = sentence.mentions.map((one) => ({ ...one, labels: translateLabels?.(one.labels) ?? one.labels }))
      return closeTypes(patchSentence({ ...sentence, mentions }, patch?.predicted), all)
    },
  }
}

export function noGoldError(): UserError {
  return new UserError('There is no gold mention to compare with. Give annotated sentences.')
}

export function typedSpan({ start, end, labels }: Mention): TypedSpan {
  return { start, end, labels }
}
