// Eight minutes of training on the silver data that `build` leaves, scored on every third line of 1k-WFB-g dev.
import { join } from 'node:path'
import { splitLines, trainAndScore } from './support/silver-model'

export default async function ({ data, work }) {
  const { reported } = await splitLines(join(data, 'gold/1k-wfb-g-dev.jsonl'), 3, work)
  return trainAndScore(reported, join(work, 'model'), { silver: join(work, 'silver'), minutes: 8 })
}
