import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { writeFileAtomic } from '@main/files/atomic'
import { readJsonLines } from '@main/files/lines'
import { listFiles } from '@main/files/list-files'
import { rounded, timedBuild } from './support/builds'

type Article = { title: string; links: { target: string }[] }

const COPIES = 10

/** Writes the corpus `copies` times. Pages outside the KB are new in each copy, so that the statistics grow too. */
async function copyCorpus(data: string, folder: string, copies: number): Promise<void> {
  const known = new Set<string>()
  for await (const { value } of readJsonLines(join(data, 'kb/kb.jsonl.gz'))) known.add((value as Article).title)
  for (let copy = 0; copy < copies; copy++) {
    const renamed = (title: string) => (copy === 0 || known.has(title) ? title : `${title} (${copy})`)
    for (const [index, { path }] of (await listFiles([join(data, 'wikipedia')])).entries()) {
      async function* lines() {
        for await (const { value } of readJsonLines(path)) {
          const article = value as Article
          const links = article.links.map((link) => ({ ...link, target: renamed(link.target) }))
          yield JSON.stringify({ ...article, title: renamed(article.title), links }) + '\n'
        }
      }
      await writeFileAtomic(join(folder, `${copy}-${index}.jsonl`), lines())
    }
  }
}

/** Time and memory at one and at ten times the shared corpus. It needs 11 GB of disk while it runs. */
export default async function ({ data, work }: { data: string; work: string }) {
  const folder = join(work, 'scale')
  async function measure(copies: number) {
    await copyCorpus(data, join(folder, 'corpus'), copies)
    const { report, ...cost } = await timedBuild(data, join(folder, 'out'), { corpus: join(folder, 'corpus') })
    await rm(folder, { recursive: true })
    return { sentences: report.sentences.found, mentions: report.mentions.total, ...cost }
  }
  const [once, tenTimes] = [await measure(1), await measure(COPIES)]
  return { once, tenTimes, timesLonger: rounded(tenTimes.seconds / once.seconds) }
}
