import { expect, test } from 'vitest'
import { describeSentenceUse } from '@shared/training-text'

test.each([
  [3614, 'It learned from a sample of 3,614 out of 9,000 silver and 40 gold sentences.'],
  [9040, 'It learned from 9,000 silver and 40 gold sentences.'],
])('a training that saw %i sentences claims no more', (seen, expected) => {
  const sentences = { silver: 9000, gold: 40, dev: 10, excluded: 0, seen }
  expect(describeSentenceUse({ sentences, best: {} } as never)).toContain(expected)
})
