import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { readGlove } from '@main/model/lstm/glove'
import { rowsOf } from '@main/runtime/nd-array'
import { runs } from '../support/runs'
import { scratch } from '../support/scratch'

async function read(content: string | Buffer, wanted = ['the'], limit?) {
  const { words, table } = await readGlove(join(scratch({ 'vectors.txt': content }), 'vectors.txt'), wanted, {}, limit)
  const [unknown, ...rows] = rowsOf(table).map((row) => [...row])
  expect(unknown.every((value) => value === 0)).toBe(true)
  return words.map((word, at) => [word, rows[at]])
}

test('any vectors are read back, however the file is spelled', async () => {
  const word = fc.string({ unit: fc.constantFrom(...'ab1.,"#é日😀'), minLength: 1, maxLength: 4 })
  const number = fc.float({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0)
  const entries = fc.integer({ min: 2, max: 6 }).chain((width) =>
    fc.uniqueArray(fc.tuple(word, fc.array(number, { minLength: width, maxLength: width })), {
      minLength: 1,
      selector: ([one]) => one,
    }),
  )
  const style = fc.record({
    gap: fc.constantFrom(' ', '\t', '  '),
    end: fc.constantFrom('\n', '\r\n', ' \n', '\n\n'),
    mark: fc.constantFrom('', '\ufeff'),
    header: fc.boolean(),
    zipped: fc.boolean(),
  })
  await fc.assert(
    fc.property(entries, style, async (vectors, { gap, end, mark, header, zipped }) => {
      const lines = [...(header ? [[vectors.length, vectors[0][1].length]] : []), ...vectors.map((one) => one.flat())]
      const text = mark + lines.map((line) => line.join(gap)).join(end)
      expect(await read(zipped ? gzipSync(text) : text, [vectors[0][0]])).toEqual(vectors)
    }),
    runs(60),
  )
})

test('of a large file it keeps the first words and the wanted ones, each in its first spelling', async () => {
  const text = 'The 1 1\nthe 2 2\n. . . 3 3\nof 4 4\nrare 5 5\nOtter 6 6\n'
  expect(await read(text, ['otter', 'heron'], { words: 2, numbers: 100 })).toEqual([
    ['the', [1, 1]],
    ['of', [4, 4]],
    ['otter', [6, 6]],
  ])
})

test.each([
  ['the 1 2\nof 1', /2.*there are 1 numbers here.*calls for 2/],
  ['the 1 2\nof 1 2 3', /there are 3 numbers/],
  ['the 0,5 2', /"0,5" is not a number/],
  ['the 1 nan', /"nan" is not a number/],
  ['the,1,2', /not a word vector/],
  ['the 1 2\rof 3\r', /line 2: there are 1 numbers/],
  ['\n', /no word vectors/],
  ['der 1 2', /no word of the training data/],
  ['PK\x03\x04', /zip archive/],
])('%j is refused with its cause', async (text, cause) => {
  await expect(read(text)).rejects.toThrow(cause)
})
