import { readFileSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import { SPLITS } from '@shared/annotation'
import { EXPORT_FORMATS, type ExportFormat } from '@shared/formats'
import type { Sentence } from '@shared/sentence'
import { chooseSplits, DEFAULT_SHARES } from '@shared/splits'
import { convert } from '@main/formats/convert'
import { inputFiles } from '@main/formats/inputs'
import { readSentences } from '@main/formats/read'
import { writeSentences } from '@main/formats/write'

const LARGE = 100_000

export default async function ({ data, work }: { data: string; work: string }) {
  const file = join(data, 'gold/1k-wfb-g-dev.jsonl')
  const dev = await readAll(file)
  const folder = join(work, 'formats')
  const roundTrips: Record<string, unknown> = {}
  const seconds: Record<string, unknown> = {}
  for (const format of EXPORT_FORMATS) {
    roundTrips[format] = await roundTrip(file, dev, format, folder)
    // brat's two files a sentence would time the disk.
    if (format !== 'brat') seconds[format] = await timed(dev, format, folder)
  }
  return { roundTrips, files: await samples(join(data, 'formats')), secondsFor100k: seconds, splits: balance(dev) }
}

async function readAll(path: string): Promise<Sentence[]> {
  const sentences: Sentence[] = []
  for await (const sentence of readSentences([path])) sentences.push(sentence)
  return sentences
}

async function roundTrip(file: string, dev: Sentence[], format: ExportFormat, folder: string) {
  const [there, back] = [join(folder, `dev-${format}`), join(folder, `dev-${format}-back`)]
  await convert({ inputs: [file], format, out: there, overwrite: true, strict: true })
  await convert({ inputs: [there], format: 'wfb', out: back, overwrite: true, strict: true })
  const essence = ({ tokens, mentions }: Sentence) =>
    JSON.stringify([tokens, mentions.map(({ start, end, labels }) => [start, end, labels.toSorted()])])
  const returned = new Set((await readAll(back)).map(essence))
  const same = dev.filter((sentence) => returned.has(essence(sentence)))
  const mentionsIn = (sentences: Sentence[]) => sentences.flatMap(({ mentions }) => mentions).length
  return {
    sameSentences: `${same.length} of ${dev.length}`,
    sameMentions: `${mentionsIn(same)} of ${mentionsIn(dev)}`,
    sameBytes: readFileSync(back).equals(readFileSync(file)),
  }
}

async function timed(dev: Sentence[], format: ExportFormat, folder: string) {
  const path = join(folder, 'large')
  const began = performance.now()
  const many = Array.from({ length: LARGE }, (_, index) => dev[index % dev.length]!)
  await writeSentences(path, many, format, { overwrite: true })
  const wrote = performance.now()
  let mentions = 0
  for await (const sentence of readSentences([path])) mentions += sentence.mentions.length
  return { write: (wrote - began) / 1000, read: (performance.now() - wrote) / 1000, mentions }
}

/** What each of the other tools' files gives, and its complaints. */
async function samples(folder: string) {
  const results: Record<string, string[]> = {}
  for (const file of await inputFiles([folder])) {
    const { formats, records, mentions, problems } = await convert({ inputs: [file], format: 'handbox' })
    results[relative(folder, file)] = [
      `${formats}: ${records} records, ${mentions} mentions`,
      ...problems.map(({ file, line, outcome, reason }) => `${basename(file)}, line ${line}: ${outcome}: ${reason}`),
    ]
  }
  return results
}

function balance(dev: Sentence[]) {
  const splits = chooseSplits(dev, DEFAULT_SHARES)
  const labelsIn = (sentences: Sentence[]) =>
    sentences.flatMap(({ mentions }) => mentions.flatMap(({ labels }) => labels))
  const parts = SPLITS.map((split) => dev.filter((_, index) => splits[index] === split))
  const all = labelsIn(dev)
  const common = [...new Set(all)].filter((label) => all.filter((other) => other === label).length >= 5)
  const sets = parts.map((part) => new Set(labelsIn(part)))
  return {
    sentences: parts.map((part) => part.length),
    typesWithFiveMentions: common.length,
    ofThoseInEverySplit: common.filter((label) => sets.every((set) => set.has(label))).length,
  }
}
