import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { mentionPassage } from '@main/model/mention-input'
import { layOut } from '@main/model/packing'
import { WordPieces } from '@main/model/word-pieces'
import { TINY_TOKENIZER } from '../support/tiny-encoder'

const tokenizer = new WordPieces(TINY_TOKENIZER)
const pieceNames = new Map(Object.entries(TINY_TOKENIZER.model.vocab).map(([name, piece]) => [piece, name]))

function laidOut(input, text: string, span, maxLength = 64) {
  const passage = mentionPassage(input, { tokens: text.split(' '), span }, tokenizer, maxLength)
  const { inputs } = layOut([[passage]], passage.length, tokenizer)
  const pieces = [...inputs.pieces.data].map((piece) => pieceNames.get(piece))
  return {
    text: pieces.join(' '),
    segments: inputs.segments.data.join(''),
    focus: passage.focus.map(({ start, end }) => pieces.slice(start, end).join(' ')),
  }
}

test('the published input is the mention and then the sentence, read at the start mark', () => {
  expect(laidOut('mention-context', 'we go to Oslo', { start: 3, end: 4 })).toEqual({
    text: '[CLS] os ##lo [SEP] we go to os ##lo [SEP]',
    segments: '0000111111',
    focus: ['[CLS]'],
  })
})

test('a prompt follows the sentence, and is read at the mention and the mask', () => {
  expect(laidOut('prompt', 'we go to Oslo', { start: 3, end: 4 })).toMatchObject({
    text: '[CLS] we go to os ##lo os ##lo is a [MASK] . [SEP]',
    focus: ['os ##lo', '[MASK]'],
  })
})

test('a long sentence is cut evenly around the mention', () => {
  const { text } = laidOut('mention-context', 'a b c d e f g h i', { start: 4, end: 5 }, 9)
  expect(text).toBe('[CLS] e [SEP] c d e f g [SEP]')
})

test('any mention of any text fits, and has pieces to be read at', async () => {
  const words = fc.array(fc.stringMatching(/^[a-z]{1,40}$/), { minLength: 1, maxLength: 120, size: 'max' })
  await fc.assert(
    fc.property(words, fc.nat(), fc.nat(), fc.constantFrom('prompt', 'mention-context'), (tokens, a, b, input) => {
      const start = a % tokens.length
      const span = { start, end: start + 1 + (b % (tokens.length - start)) }
      const { length, focus } = mentionPassage(input, { tokens, span }, tokenizer, 64)
      expect(length).toBeLessThanOrEqual(64)
      for (const { start, end } of focus) expect(start < end && end <= length).toBe(true)
    }),
  )
})
