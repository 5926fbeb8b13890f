// What each of the build's settings beyond the paper is worth to a model trained for two minutes.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { buildSilver } from '@main/hands/build'
import { DEFAULT_SETTINGS, PAPER_SETTINGS } from '@shared/build'
import { trainAndScore } from './support/silver-model'

const SWITCHES = ['learnedAliases', 'subjectTypes', 'keepRejected', 'untypedMentions']

export default async function ({ data, work }) {
  // Defaults are chosen on these two thirds, so that the other lines stay unseen.
  const dev = join(data, 'gold/1k-wfb-g-dev.jsonl')
  const gold = join(work, 'tuning.jsonl')
  writeFileSync(
    gold,
    readFileSync(dev, 'utf8')
      .split('\n')
      .filter((_, index) => index % 3 !== 2)
      .join('\n'),
  )

  const variants = { default: DEFAULT_SETTINGS, paper: PAPER_SETTINGS }
  for (const name of SWITCHES) variants[`${name}=${!DEFAULT_SETTINGS[name]}`] = { [name]: !DEFAULT_SETTINGS[name] }
  const figures = {}
  for (const [name, settings] of Object.entries(variants)) {
    const silver = join(work, 'setting-silver')
    const sources = {
      corpus: [join(data, 'wikipedia')],
      kb: [join(data, 'kb/kb.jsonl.gz')],
      typeMap: join(data, 'kb/type-map.tsv'),
    }
    const report = await buildSilver({
      ...sources,
      exclude: [dev],
      settings,
      out: silver,
      overwrite: true,
      keepWork: true,
    })
    const { endToEnd } = await trainAndScore(gold, join(work, 'setting-model'), { silver, minutes: 2 })
    figures[name] = { mentions: report.mentions.total, detection: endToEnd.detection.f1, micro: endToEnd.micro.f1 }
    console.error(name, JSON.stringify(figures[name]))
  }
  return figures
}
