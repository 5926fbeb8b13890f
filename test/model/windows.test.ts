import { Tokenizer } from '@huggingface/tokenizers'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { letterCase } from '@main/model/letter-case'
import { packRows } from '@main/model/packing'
import { windowsOf } from '@main/model/windows'
import { WordPieces } from '@main/model/word-pieces'
import { seededRandom } from '@shared/random'
import { TINY_TOKENIZER } from '../support/tiny-encoder'

const tokenizer = new WordPieces(TINY_TOKENIZER)
const words = fc.array(fc.oneof(fc.stringMatching(/^[a-z]{1,40}$/), fc.string({ unit: 'binary' })), {
  maxLength: 300,
  size: 'max',
})

test('every word of any text is owned by exactly one window, which holds it and fits', async () => {
  await fc.assert(
    fc.property(words, fc.constantFrom(64, 128), (tokens, limit) => {
      const owned = windowsOf(tokens, tokenizer, limit).flatMap(({ start, end, own, length, words }) => {
        expect(length).toBeLessThanOrEqual(limit)
        expect(start <= own.start && own.end <= end).toBe(true)
        expect(words.every(({ pieces }) => pieces.length > 0)).toBe(true)
        return [...tokens.keys()].slice(own.start, own.end)
      })
      expect(owned).toEqual([...tokens.keys()])
    }),
  )
})

test('packing loses no window, overfills no row and leaves little padding', () => {
  const random = seededRandom(1)
  const windows = Array.from({ length: 2000 }, (_, id) => ({ id, length: Math.floor(6 + 22 * (random() + random())) }))
  const rows = packRows(windows as any[], 64)
  const filled = rows.map((row) => row.reduce((sum, { length }) => sum + length, 0))
  expect(rows.flat().sort((a, b) => a.id - b.id)).toEqual(windows)
  expect(Math.max(...filled)).toBe(64)
  expect(filled.reduce((a, b) => a + b) / (64 * rows.length)).toBeGreaterThan(0.95)
})

test.each([true, false])("a word has its tokenizer's pieces, with lowercase %s", async (lowercase) => {
  const definition = { ...TINY_TOKENIZER, normalizer: { ...TINY_TOKENIZER.normalizer, lowercase } }
  const [ours, theirs] = [new WordPieces(definition), new Tokenizer(definition, {})]
  await fc.assert(
    fc.property(fc.stringMatching(/^[a-cA-Cé1]{1,4}$/), (word) => {
      expect(ours.word(word).pieces).toEqual(theirs.encode(word, { add_special_tokens: false }).ids)
    }),
  )
})

test('letter case survives an uncased vocabulary', () => {
  expect(tokenizer.word('Paris').pieces).toEqual(tokenizer.word('paris').pieces)
  expect(['paris', 'U.S.', 'Émile', 'iPhone', '1984', ','].map(letterCase)).toEqual([0, 1, 2, 3, 4, 5])
})

test('typographic and Penn spellings of a mark are one word', () => {
  for (const quote of ['“', '”', '``', "''"]) expect(tokenizer.word(quote)).toEqual(tokenizer.word('"'))
  expect(tokenizer.word('’s')).toEqual(tokenizer.word("'s"))
})
