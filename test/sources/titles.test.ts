import { expect, test } from 'vitest'
import { normaliseTarget, normaliseTitle } from '@main/sources/titles'

test.each([
  ['  new__york city ', 'New york city'],
  ['Caf%C3%A9_noir', 'Café noir'],
  ['e\u0301cole\u200e', 'École'],
  ['100% Wool', '100% Wool'],
  ['50%ab', '50%ab'],
  ['ß', 'ß'],
  ['Song #9', 'Song #9'],
])('the title %j is %j', (written, title) => expect(normaliseTitle(written)).toBe(title))

test.each([
  ['paris#History', 'Paris'],
  ['C# (language)', 'C# (language)'],
  ['2001: A Year', '2001: A Year'],
  ['#Notes', undefined],
  ['https://example.org/Paris', undefined],
  ['wikt:river', undefined],
])('the target %j is %j', (written, title) => expect(normaliseTarget(written)).toBe(title))
