// The paper's comparison of naive, no-selection and full HAnDS, at ten minutes of training each.
import { join } from 'node:path'
import { BUILD_MODES } from '@shared/build'
import { timedBuild } from './support/builds'
import { trainAndScore } from './support/silver-model'

export default async function ({ data, work }) {
  const figures = {}
  for (const mode of BUILD_MODES) {
    const silver = join(work, 'stage-silver')
    const { report } = await timedBuild(data, silver, { mode })
    const gold = join(data, 'gold/1k-wfb-g-dev.jsonl')
    figures[mode] = {
      mentions: report.mentions.total,
      ...(await trainAndScore(gold, join(work, `model-${mode}`), { silver, minutes: 10 })),
    }
    console.error(mode, JSON.stringify(figures[mode]))
  }
  return figures
}
