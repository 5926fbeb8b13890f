import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { rounded, timedBuild } from './support/builds'

/** The shared corpus built over TypeNet, whose labels are Freebase's own types and so need no map. */
export default async function ({ data, work }: { data: string; work: string }) {
  const out = join(work, 'typenet')
  const types = join(data, 'hierarchies/typenet-structure.txt.gz')
  const { report, seconds } = await timedBuild(data, out, { types, 'type-map': undefined })
  await rm(out, { recursive: true })
  const counts = Object.values(report.types)
  return {
    types: counts.length,
    typesSeen: counts.filter((count) => count > 0).length,
    sentences: report.sentences.kept,
    tokens: report.tokens,
    labelsAMention: rounded(counts.reduce((sum, count) => sum + count) / report.mentions.total, 2),
    ...report.comparison,
    seconds,
  }
}
