// Learning curves on CrossNER with the quick effort: seeded samples of the training sentences, scored on all of dev.
import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { seededRandom, shuffled } from '@shared/random'
import { trainAndScore } from './support/silver-model'

const SIZES = { music: [25, 50, 100], science: [25, 50, 100] }
/** Only the whole of the music set is repeated, to show the spread over seeds. */
const seedsFor = (domain: string, size: number) => (domain === 'music' && size === 100 ? [1, 2, 3] : [1])

export default async function ({ data, work }) {
  const figures = []
  for (const [domain, sizes] of Object.entries(SIZES)) {
    const file = (split: string) => join(data, `other/crossner-${domain}-${split}.conll`)
    const sentences = (await readFile(file('train'), 'utf8')).trim().split(/\n\s*\n/)
    for (const size of sizes) {
      for (const seed of seedsFor(domain, size)) {
        const gold = join(work, 'few-labels.conll')
        await writeFile(gold, shuffled(sentences, seededRandom(seed)).slice(0, size).join('\n\n') + '\n')
        const run = await trainAndScore(file('dev'), join(work, 'few-labels-model'), { gold, effort: 'quick', seed })
        const { detection, strict } = run.endToEnd
        figures.push({ domain, size, seed, seconds: run.seconds, detection: detection.f1, typed: strict.f1 })
        console.error(JSON.stringify(figures.at(-1)))
      }
    }
  }
  return figures
}
