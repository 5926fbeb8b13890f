import { join } from 'node:path'
import { evaluate } from '@main/formats/evaluate'

/** The published detector's output, for which conlleval gives 91.11 / 83.47 / 87.12. */
export default async function ({ data }: { data: string }) {
  const predicted = join(data, 'gold/published-detector-on-dev.conll')
  const against = async (gold: string) => (await evaluate({ gold, predicted })).detection
  return {
    againstItsGoldColumn: await against(predicted),
    againstTheDevFile: await against(join(data, 'gold/1k-wfb-g-dev.jsonl')),
  }
}
