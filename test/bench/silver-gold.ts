// An hour of training on the silver data that `build` leaves and two thirds of 1k-WFB-g dev, scored on the other third.
import { join } from 'node:path'
import { splitLines, trainAndScore } from './support/silver-model'

export default async function ({ data, work }) {
  const { reported, others } = await splitLines(join(data, 'gold/1k-wfb-g-dev.jsonl'), 3, work)
  const flags = { silver: join(work, 'silver'), gold: others, minutes: 60 }
  return trainAndScore(reported, join(work, 'silver-gold-model'), flags)
}
