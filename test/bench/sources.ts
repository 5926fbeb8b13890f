// How fast and how cleanly the corpus readers work, and what a knowledge base costs to index.
import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { decodeXML } from 'entities'
import wtf from 'wtf_wikipedia'
import { readText } from '@main/files/lines'
import { packagePath } from '@main/files/package-path'
import { loadHierarchy } from '@main/formats/hierarchy'
import { Namespaces } from '@main/sources/corpus/namespaces'
import { wikitextItem } from '@main/sources/corpus/wikitext/wikitext'
import { buildKbIndex } from '@main/sources/kb/build-index'
import { classOf } from '@main/sources/kb/facts'
import { readCorpus, splitSentences } from '../support/reading'

const MARKUP = /\{\{|\}\}|\[\[|\]\]|\{\||\||<\/?[a-z!]|&#?\w+;|''|==|https?:\/\//
const COPIES = 10

/** The best of three runs. */
async function seconds(work: () => unknown): Promise<number> {
  let best = Infinity
  for (let run = 0; run < 3; run++) {
    const start = performance.now()
    await work()
    best = Math.min(best, (performance.now() - start) / 1000)
  }
  return best
}

async function texts(path: string): Promise<string[]> {
  const found: string[] = []
  for await (const item of readCorpus([path])) if (item.kind === 'document') found.push(item.text)
  return found
}

function markupIn(documents: string[]) {
  const sentences = documents.flatMap((text) => text.split('\n')).flatMap(splitSentences)
  return { sentences: sentences.length, withMarkup: sentences.filter(({ text }) => MARKUP.test(text)).length }
}

async function corpusFigures(data: string, work: string) {
  const dump = join(data, 'dumps/enwiki-pages-articles-shortened.xml.bz2')
  const xml = await readText(dump)
  const pages = Array.from(xml.matchAll(/<text[^>]*>([^<]*)<\/text>/g), ([, text]) => decodeXML(text))
  const megabytes = (text: string) => Buffer.byteLength(text) / 1e6
  const wikitextMB = megabytes(pages.join(''))
  const namespaces = new Namespaces()
  const peerText = (page: string) => wtf(page).text()
  const ours = wikitextMB / (await seconds(() => pages.map((page) => wikitextItem('Page', page, namespaces))))
  const peer = wikitextMB / (await seconds(() => pages.map(peerText)))

  const plain = join(work, 'dump.xml')
  writeFileSync(plain, xml)
  const streams = join(work, 'streams.bz2')
  writeFileSync(streams, Buffer.concat(Array(COPIES).fill(readFileSync(dump))))
  return {
    wikitextMBPerSecond: { handbox: ours, wtf_wikipedia: peer, ratio: ours / peer },
    markup: { handbox: markupIn(await texts(plain)), wtf_wikipedia: markupIn(pages.map(peerText)) },
    xmlMBPerSecond: {
      plain: megabytes(xml) / (await seconds(() => texts(plain))),
      bzip2: megabytes(xml) / (await seconds(() => texts(dump))),
      unpackingAlone: (COPIES * megabytes(xml)) / (await seconds(() => readText(streams))),
    },
  }
}

/** The built-in map's ids against an independent list of Wikidata's names for them. */
function checkWikidataMap(data: string) {
  const rows = (path: string) =>
    readFileSync(path, 'utf8')
      .trim()
      .split('\n')
      .map((line) => line.split('\t'))
  const names = new Map(rows(join(data, 'kb/wikidata-class-names.tsv')).map(([id, name]) => [id, name]))
  const map = rows(packagePath('resources/type-maps/wikidata.tsv')).filter(([type]) => !type.startsWith('#'))
  const ours = new Map(map.map(([type, , name]) => [classOf(type), name]))
  const listed = [...ours].filter(([id]) => names.has(id))
  const differing = listed.filter(([id, name]) => names.get(id)!.toLowerCase() !== name.toLowerCase())
  return {
    ids: ours.size,
    listed: listed.length,
    namedOtherwise: differing.map(([id, name]) => `${id} ${name}: ${names.get(id)}`),
  }
}

export default async function ({ data, work }: { data: string; work: string }) {
  const shared = {
    kb: [join(data, 'kb/kb.jsonl.gz')],
    typeMap: join(data, 'kb/type-map.tsv'),
    hierarchy: await loadHierarchy('figer'),
    out: join(work, 'kb.db'),
  }
  const largeKb = (entries: number) => {
    const args = ['--import', 'tsx', packagePath('test/bench/large-kb.ts'), work, String(entries)]
    return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }))
  }
  return {
    ...(await corpusFigures(data, work)),
    wikidataMap: checkWikidataMap(data),
    kbSeconds: await seconds(() => buildKbIndex(shared)),
    generatedKb: [1e6, 1e7].map(largeKb),
  }
}
