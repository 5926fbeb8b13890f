import { expect, it } from 'vitest'
import { isScoreUndefined } from '@shared/metrics/measure'

it.each([
  [3, 2, []],
  [3, 0, ['precision']],
  [0, 2, ['recall']],
  [0, 0, ['precision', 'recall', 'f1']],
])('with %i gold and %i predicted mentions, the undefined scores are %j', (gold, predicted, expected) => {
  const names = ['precision', 'recall', 'f1'] as const
  expect(names.filter((name) => isScoreUndefined({ sentences: 1, gold, predicted }, name))).toEqual(expected)
})
