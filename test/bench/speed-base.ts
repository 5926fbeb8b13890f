// As `speed`, with a base-size encoder, for one epoch over the first 128 sentences.
import { join } from 'node:path'
import { hasTorch, NO_TORCH } from './support/python'
import { linesOf, race, writeLines } from './support/race'

export default async function ({ data, work }) {
  if (!hasTorch()) return NO_TORCH
  const file = writeLines(join(work, 'dev-128.jsonl'), linesOf(join(data, 'gold/1k-wfb-g-dev.jsonl')).slice(0, 128))
  const model = join(work, 'speed-base-model')
  const { peerPredictions: _, ...figures } = await race({
    work,
    encoder: 'google-bert/bert-base-cased',
    file,
    epochs: 1,
    model,
  })
  return figures
}
