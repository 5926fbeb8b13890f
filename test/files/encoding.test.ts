import { gzipSync } from 'node:zlib'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { readHead } from '@main/files/bytes'
import { transcodeToUtf8 } from '@main/files/encoding'
import { readLines, readText } from '@main/files/lines'
import { collect, fileWith } from '../support/sources'

/** The bytes at which Windows-1252 differs from Latin-1, for the characters used here. */
const WINDOWS_1252: Record<string, number> = { '€': 0x80, Š: 0x8a, '’': 0x92, '“': 0x93, '”': 0x94, '–': 0x96, œ: 0x9c }
const ENCODERS = {
  'UTF-8': (text: string) => Buffer.from(text),
  'UTF-8 with a byte-order mark': (text: string) => Buffer.from(`\ufeff${text}`),
  'UTF-16LE': (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16BE': (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'Windows-1252': (text: string) =>
    Buffer.from(Array.from(text, (letter) => WINDOWS_1252[letter] ?? letter.charCodeAt(0))),
}
const READ_CHUNK_BYTES = 1 << 18

async function transcodeInChunks(bytes: Buffer, chunkSize: number): Promise<string> {
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkSize) }, (_, index) =>
    bytes.subarray(index * chunkSize, (index + 1) * chunkSize),
  )
  return Buffer.concat(await collect(transcodeToUtf8(chunks))).toString()
}

describe.each(Object.entries(ENCODERS))('a file in %s', (_, encode) => {
  test.each(['José', 'é', 'Straße\n', 'BMW,“Müller” – €5\r\nŠkoda,l’œuvre\r\n', 'ID3\tSão Paulo\n'])(
    'gives %j to every reader',
    async (text) => {
      const file = fileWith(encode(text))
      expect(await readText(file)).toBe(text)
      expect(await readHead(file)).toBe(text)
      expect((await collect(readLines(file))).map((line) => line.text)).toEqual(text.trimEnd().split('\r\n'))
      expect(await readText(fileWith(gzipSync(encode(text))))).toBe(text)
    },
  )

  test.each([READ_CHUNK_BYTES - 1, 3 * READ_CHUNK_BYTES])('keeps one accent after %i ASCII bytes', async (length) => {
    const text = await readText(fileWith(encode(`${'a'.repeat(length)}é\n`)))
    expect([text.length, text.slice(-3)]).toEqual([length + 2, 'aé\n'])
  })
})

test('valid UTF-8 is never changed, whatever its script and its chunks', async () => {
  const prefix = fc.constantFrom('', 'a', '<meta charset="windows-1252">', 'Москва', '東京', '+AGE-', '\x1b$B')
  await fc.assert(
    fc.property(prefix, fc.string({ unit: 'binary' }), fc.integer({ min: 1, max: 50 }), async (start, rest, size) => {
      expect(await transcodeInChunks(Buffer.from(start + rest), size)).toBe(start + rest)
    }),
  )
})

test('UTF-16 survives chunks that end inside a character', async () => {
  const text = '東京 👍🏽 Москва\n'.repeat(200)
  for (const size of [1, 3, 1025]) expect(await transcodeInChunks(ENCODERS['UTF-16LE'](text), size)).toBe(text)
})
