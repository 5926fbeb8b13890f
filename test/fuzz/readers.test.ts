// Whatever happens to a file, its reader gives something sound or a message for the user.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { loadPatch } from '@main/analysis/patch'
import { readText } from '@main/files/lines'
import { packagePath } from '@main/files/package-path'
import { loadHierarchy } from '@main/formats/hierarchy'
import { readDecisionFile } from '@main/hands/decision-file'
import { composed } from '@main/sources/corpus/composed'
import type { Fact } from '@main/sources/kb/facts'
import { readKb } from '@main/sources/kb/read-kb'
import { readTypeMap } from '@main/sources/kb/type-map'
import { labelProblem } from '@shared/hierarchy'
import type { Span } from '@shared/sentence'
import { readPath } from '../formats/support'
import { readCorpus } from '../support/reading'
import { runs } from '../support/runs'
import { scratch } from '../support/scratch'
import { collect, tar } from '../support/sources'
import { fuzz, fuzzEach } from './fuzz'
import { ANNOTATIONS, CORPORA, DECISIONS, HIERARCHIES, KNOWLEDGE_BASES, PATCH, TYPE_MAP } from './samples'

const misfits = (spans: Span[], length: number) =>
  spans.filter(({ start, end }) => !(Number.isInteger(start + end) && start >= 0 && start < end && end <= length))
const notText = (values: unknown[]) => values.filter((value) => typeof value !== 'string')

fuzzEach('annotations', ANNOTATIONS, async (file) => {
  const { sentences } = await readPath(file, { splitText: true })
  for (const { tokens, mentions, unknown = [], offsets } of sentences) {
    expect(misfits([...mentions, ...unknown], tokens.length)).toEqual([])
    expect(notText([...tokens, ...mentions.flatMap(({ labels }) => labels)])).toEqual([])
    expect(offsets ?? tokens).toHaveLength(tokens.length)
  }
  return sentences.length
})

fuzzEach('corpus', CORPORA, async (file) => {
  const documents = (await collect(readCorpus([file]))).filter((item) => item.kind === 'document')
  for (const { title, text, links } of documents.map(composed)) {
    expect(misfits(links, text.length)).toEqual([])
    expect(links.filter(({ start, target }, index) => !target || start < (links[index - 1]?.end ?? 0))).toEqual([])
    expect(title).not.toBe('')
  }
  return documents.length
})

fuzzEach('knowledge base', KNOWLEDGE_BASES, async (file) => {
  const facts: Fact[] = []
  await readKb([file], (fact) => void facts.push(fact), { isLabel: () => false })
  expect(notText(facts.flatMap((fact) => Object.values(fact).flat()))).toEqual([])
  return facts.length
})

fuzzEach('hierarchy', HIERARCHIES, async (file) => {
  const hierarchy = await loadHierarchy(file)
  expect(hierarchy.labels.filter(labelProblem)).toEqual([])
  expect(hierarchy.entries.flatMap(({ parents }) => parents).filter((parent) => !hierarchy.get(parent))).toEqual([])
  expect(hierarchy.findCycle()).toBeUndefined()
  return hierarchy.labels.length
})

test('two paths that ran together on one line are refused', async () => {
  const file = join(scratch({ 'types.txt': '/person\n/person/artist /place\n' }), 'types.txt')
  await expect(loadHierarchy(file)).rejects.toThrow('a space before a slash')
})

fuzzEach('type map', { map: TYPE_MAP }, async (file) => {
  const map = await readTypeMap(file)
  expect([...map.values()].flat()).not.toContain('')
  return map.size
})

fuzzEach('review decisions', { decisions: DECISIONS }, async (file) => (await readDecisionFile(file)).length)

fuzzEach('patch', { patch: PATCH }, async (file) => (await loadPatch(file)).gold.length)

const withByteChanged = (bytes: Buffer) =>
  fc
    .tuple(fc.nat(bytes.length - 1), fc.nat(255), fc.option(fc.nat(bytes.length), { nil: undefined, freq: 2 }))
    .map(([at, byte, length]) =>
      Buffer.from(bytes)
        .fill(byte, at, at + 1)
        .subarray(0, length),
    )

test('archive: bzip2', () => {
  const packed = readFileSync(packagePath('test/fixtures/multistream.xml.bz2'))
  // Each reading starts threads.
  const few = runs(8)
  return fuzz('dump', packed, async (file) => (await readText(file)).length, withByteChanged(packed), few)
})

test('archive: tar', async () => {
  const packed = await tar({ 'a/Ada.md': CORPORA['Ada.md'], [`${'long/'.repeat(60)}Tom.md`]: 'He left [[Oslo]].' })
  await fuzz('pages', packed, async (file) => (await collect(readCorpus([file]))).length, withByteChanged(packed))
})
