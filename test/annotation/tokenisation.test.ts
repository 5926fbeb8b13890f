import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { sentenceKey, type Sentence, type Span } from '@shared/sentence'
import { alignTokens, splitPoints, splitToken } from '@shared/tokenisation'

const letters = fc.array(fc.constantFrom('a', 'B', '-', 'e\u0301', '👍🏽', '👩‍👩‍👧', '🇳🇴', '東'), {
  minLength: 1,
  maxLength: 12,
})

/** The letters cut into tokens anywhere, with spans anywhere. */
function versionOf(all: string[]): fc.Arbitrary<Sentence> {
  const gaps = fc.array(fc.constantFrom('', '', ' ', '\r\n'), { minLength: all.length, maxLength: all.length })
  return fc.tuple(gaps, fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 3 })).map(([before, picks]) => {
    const text = all.map((letter, index) => before[index] + letter).join('')
    const words = [...text.matchAll(/\S+/g)]
    const mentions = picks.map((pick) => {
      const [first, last] = pick.map((place) => place % words.length).sort((a, b) => a - b)
      return { start: first!, end: last! + 1, labels: ['/x'] }
    })
    const offsets = words.map(({ index, 0: word }): [number, number] => [index, index + word.length])
    return { tokens: words.map(([word]) => word), text, offsets, mentions }
  })
}

const covered = ({ tokens, mentions }: Sentence) =>
  mentions.map(({ start, end }: Span) => [sentenceKey(tokens.slice(0, start)), sentenceKey(tokens.slice(start, end))])
const quoted = ({ text, offsets }: Sentence) => offsets!.map(([start, end]) => text!.slice(start, end))

test('aligning moves no span by a character, and keeps the offsets true', async () => {
  await fc.assert(
    fc.property(
      letters.chain((all) => fc.array(versionOf(all), { minLength: 2, maxLength: 3 })),
      (versions) => {
        const aligned = alignTokens(versions)
        expect(aligned.map(covered)).toEqual(versions.map(covered))
        for (const version of aligned) {
          expect(version.tokens).toEqual(aligned[0]!.tokens)
          expect(quoted(version)).toEqual(version.tokens)
        }
      },
    ),
  )
})

test('splitting a token at any place keeps every span and every character whole', async () => {
  await fc.assert(
    fc.property(letters.chain(versionOf), fc.nat(), fc.nat(), (sentence, pick, place) => {
      const index = pick % sentence.tokens.length
      const token = sentence.tokens[index]!
      const at = place % token.length
      const split = splitToken(sentence, index, at)
      expect(split.tokens).toHaveLength(sentence.tokens.length + Number(splitPoints(token).includes(at)))
      expect(covered(split)).toEqual(covered(sentence))
      expect(quoted(split)).toEqual(split.tokens)
    }),
  )
})

test('a token is split only between whole characters', () => {
  expect(splitPoints('👩‍👩‍👧e\u0301👍🏽')).toEqual([8, 10])
  expect(splitToken({ tokens: ['New York'], mentions: [] }, 0, 4).tokens).toEqual(['New', 'York'])
})
