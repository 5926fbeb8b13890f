import { readFileSync, symlinkSync } from 'node:fs'
import { join, relative } from 'node:path'
import { gzipSync } from 'node:zlib'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { asOwnStream, cutIntoPieces, joinPieces } from '@main/files/bzip2/pieces'
import { lineBatches, MAX_LINE_BYTES, readJsonLines, readLines, readText } from '@main/files/lines'
import { listFiles } from '@main/files/list-files'
import { packagePath } from '@main/files/package-path'
import { scratch } from '../support/scratch'
import { collect, fileWith } from '../support/sources'

async function* inChunks(bytes: Buffer, size: number) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size)
}

describe('lines', () => {
  test('are the same wherever the chunks are cut, with either ending and a byte-order mark', async () => {
    const line = fc.string({ unit: 'grapheme' })
    await fc.assert(
      fc.property(
        fc.array(line, { minLength: 1 }),
        fc.constantFrom('\n', '\r\n'),
        fc.integer({ min: 1, max: 9 }),
        async (lines, ending, size) => {
          const bytes = Buffer.from('\ufeff' + lines.map((text) => text + ending).join(''))
          const read = (await collect(lineBatches(inChunks(bytes, size), 'f'))).flat()
          expect(read).toEqual(lines.map((text, at) => ({ text, file: 'f', line: at + 1 })))
        },
      ),
    )
  })

  test('a carriage return alone ends lines only in a file without line feeds', async () => {
    const readTexts = async (content: string) => (await collect(readLines(fileWith(content)))).map(({ text }) => text)
    expect(await readTexts('a\r\rb\r')).toEqual(['a', '', 'b'])
    expect(await readTexts('a\rb\nc')).toEqual(['a\rb', 'c'])
  })

  test('gzip is recognised whatever the name, and JSON lines keep their numbers', async () => {
    const records = await collect(readJsonLines(fileWith(gzipSync('1\n\n{"a":2}'), 'plain.txt')))
    expect(records).toMatchObject([
      { value: 1, line: 1 },
      { value: { a: 2 }, line: 3 },
    ])
  })

  test.each([
    ['1\n{oops\n', /line 2: this is not valid JSON/],
    [Buffer.from('"caf\xc3\xa9"\n"caf\xe9"\n', 'latin1'), /line 2: this is not UTF-8/],
    [gzipSync('1234567\n'.repeat(100_000)).subarray(0, -20), /line \d{5,}: the archive is cut short/],
    [gzipSync(Buffer.alloc(MAX_LINE_BYTES + 1, 'a'), { level: 1 }), /line 1: the line is over 64 MB/],
  ])('bad input %# is refused with its place', async (content, message) => {
    await expect(collect(readJsonLines(fileWith(content)))).rejects.toThrow(message)
  })
})

describe('bzip2', () => {
  // Seven blocks of this text, from bzip2 -1.
  const packed = readFileSync(packagePath('test/fixtures/counting.bz2'))
  const content = Array.from({ length: 40_000 }, (_, n) => `line ${n % 97} of many\n`).join('')

  test('several streams of several blocks unpack in order', async () => {
    expect((await readText(fileWith(Buffer.concat([packed, packed])))) === content + content).toBe(true)
  })

  test('the blocks are found wherever the chunks are cut, and a cut can be undone', async () => {
    const streams = async (size: number) =>
      (await collect(cutIntoPieces(inChunks(packed, size)))).filter((piece) => piece.isBlock).map(asOwnStream)
    const whole = await streams(packed.length)
    expect(whole).toHaveLength(7)
    for (const size of [1, 7, 100]) expect(await streams(size)).toEqual(whole)

    const block = (await collect(cutIntoPieces(inChunks(packed, 1000))))[1]!
    const head = { ...block, bytes: block.bytes.subarray(0, 21), bits: 8 * 20 + 3 - block.offset }
    const tail = { isBlock: true, bytes: block.bytes.subarray(20), offset: 3, bits: block.bits - head.bits }
    expect(asOwnStream(joinPieces(head, tail))).toEqual(whole[1])
  })

  const flipped = (bytes: Buffer, at: number) => Buffer.from(bytes).fill(bytes[at]! ^ 0xff, at, at + 1)
  test.each([
    ['cut in a block', packed.subarray(0, -100)],
    ['cut in its last checksum', packed.subarray(0, -2)],
    ['with a damaged block', flipped(packed, packed.length - 100)],
    ['with a damaged marker', Buffer.concat([packed, flipped(packed, 5)])],
  ])('an archive %s gives what comes before, then an error', async (_, bytes) => {
    let lines = 0
    const read = async () => {
      for await (const line of readLines(fileWith(bytes))) lines = line.line
    }
    await expect(read()).rejects.toThrow(/line \d+: the archive is cut short or damaged/)
    expect(lines).toBeGreaterThan(30_000)
  })
})

test('folders are listed in order, each file once, without hidden ones', async () => {
  const folder = scratch({ 'b.md': 'b', 'a/z.md': 'z', '.git/x': '', 'a/.DS_Store': '' })
  symlinkSync(folder, join(folder, 'a', 'loop'), 'junction')
  const files = await listFiles([folder, join(folder, 'b.md')])
  expect(files.map(({ path }) => relative(folder, path))).toEqual([join('a', 'z.md'), 'b.md'])
  await expect(listFiles([scratch()])).rejects.toThrow('this folder is empty')
})
