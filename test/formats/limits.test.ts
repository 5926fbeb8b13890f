import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { MAX_RECORD_BYTES, MAX_RECORD_MENTIONS, MAX_RECORD_TOKENS } from '@main/formats/limits'
import { findLosses, writeSentences } from '@main/formats/write'
import { jsonLines, scratch } from '../support/scratch'
import { readContent } from './support'

const createSpans = (count: number, length = 1) =>
  Array.from({ length: count }, (_, start) => ({ start, end: start + length, labels: ['x'] }))
const createTokens = (count: number) => new Array<string>(count).fill('a')
const small = { tokens: ['kept'], mentions: [] }

describe('a record past a limit', () => {
  it.each([
    ['1,000 fields', () => ({ text: 'a', ...createTokens(1000) })],
    ['16 MB', () => ({ text: 'a'.repeat(MAX_RECORD_BYTES) })],
    ['500,000 tokens', () => ({ tokens: createTokens(MAX_RECORD_TOKENS + 1), mentions: [] })],
    ['500,000 tokens', () => ({ text: 'a '.repeat(MAX_RECORD_TOKENS + 1), label: [] })],
    ['100,000 mentions', () => ({ tokens: ['a'], mentions: createSpans(MAX_RECORD_MENTIONS + 1) })],
    ['100,000 mentions', () => ({ text: 'a', entities: createSpans(MAX_RECORD_MENTIONS + 1) })],
    ['characters in all its mentions', () => ({ tokens: createTokens(8000), mentions: createSpans(4000, 4000) })],
    ['characters in all its mentions', () => ({ text: 'a '.repeat(8000), entities: createSpans(4000, 8000) })],
  ])('of %s is refused, and the next is read', async (limit, createRecord) => {
    const { sentences, problems } = await readContent(jsonLines([createRecord(), small]))
    expect([sentences, problems]).toEqual([[small], [expect.stringContaining(limit)]])
  })

  it('is refused in a token table', async () => {
    const { sentences, problems } = await readContent(`${'a\tO\n'.repeat(MAX_RECORD_TOKENS + 9)}\nkept\tO\n`)
    expect([sentences, problems]).toEqual([[small], [expect.stringMatching(/^1 skipped: .*500,000 tokens/)]])
  })

  it('is refused in plain text and in CSV', async () => {
    const line = 'a '.repeat(MAX_RECORD_TOKENS + 1)
    await expect(readContent(`Hello there.\n${line}`)).rejects.toThrow(/line 2: .*500,000 tokens/)
    await expect(readContent(`text,label\na,[]\n${','.repeat(MAX_RECORD_BYTES * 1.1)}`)).rejects.toThrow(/16 MB/)
  })
})

it('refuses to repeat a long record for each of its mentions in UFET, also in a preview', async () => {
  const sentences = [{ tokens: createTokens(20_000), mentions: createSpans(20_000) }]
  const reason = /20,000 mentions in 20,000 tokens.*limit of 16 MB/
  await expect(findLosses(sentences, 'ufet')).rejects.toThrow(reason)
  await expect(writeSentences(join(scratch(), 'out'), sentences, 'ufet')).rejects.toThrow(reason)
})

it('refuses to write a record that would be too large to read back', async () => {
  const file = join(scratch(), 'out')
  const sentences = [{ tokens: createTokens(300_000), mentions: [] }]
  await expect(writeSentences(file, sentences, 'prodigy')).rejects.toThrow(/begins "a a .*more than 16 MB/)
  expect(existsSync(file)).toBe(false)
})

it('reports reserved words in a file from elsewhere', async () => {
  const { mentions, notices } = await readContent('a\tB-UNTYPED\n-DOCSTART-\tB-x\n\nb\tO\n-DOCSTART-\tO\nc\tO\n')
  expect(mentions).toEqual(['a=', '-DOCSTART-=x'])
  expect(notices).toEqual([
    'The label UNTYPED is read as no type',
    '-DOCSTART- inside a sentence is read as the start of a document',
  ])
})
