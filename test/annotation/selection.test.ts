import { expect, test } from 'vitest'
import { extendSelection, jumpRange, jumpTarget, moveCaret, moveEdge, neighbour, spanOf } from '@shared/selection'

const span = (start: number, end: number) => ({ start, end })

test('the caret leaves a selection by its side and stays in the sentence', () => {
  expect(spanOf(moveCaret({ anchor: 3, head: 1 }, 1, 9))).toEqual(span(4, 5))
  expect(spanOf(moveCaret({ anchor: 0, head: 2 }, -1, 9))).toEqual(span(0, 1))
  expect(spanOf(moveCaret(undefined, -1, 9))).toEqual(span(8, 9))
  expect(spanOf(extendSelection({ anchor: 3, head: 3 }, -1, 9))).toEqual(span(2, 4))
  expect(moveEdge(span(2, 3), 'end', -1, 9)).toEqual(span(2, 3))
  expect(moveEdge(span(7, 9), 'end', 1, 9)).toEqual(span(7, 9))
})

test('stepping reaches every span, nested ones too, and goes round', () => {
  const spans = [span(0, 3), span(0, 1), span(2, 3), span(5, 7)]
  expect(spans.map((from) => neighbour(spans, from, 1))).toEqual([...spans.slice(1), spans[0]])
  expect(spans.map((from) => neighbour(spans, from, -1))).toEqual([spans[3], ...spans.slice(0, 3)])
  expect(neighbour(spans, span(5, 6), 1)).toEqual(span(5, 7))
})

test('a jump key means the first token in range that bears it', () => {
  expect(jumpTarget('b', jumpRange(0, 80))).toBe(1)
  expect(jumpTarget('b', jumpRange(34, 80))).toBe(37)
  expect(jumpTarget('z', jumpRange(0, 5))).toBeUndefined()
})
