import { expect, test } from 'vitest'
import { openDraft } from '@shared/draft'
import { Hierarchy } from '@shared/hierarchy'
import { precedentsIn, TypeMemory } from '@shared/likely-types'
import { findInitialDigits, isAbbreviation, TypeSearch } from '@shared/type-search'
import { marked } from '../support/marked'

const definitions: Record<string, string> = { '/group/sports_team': 'A football or baseball club.' }
const labels = [
  '/person/artist',
  '/person/actor',
  '/art/music',
  '/group/music',
  '/group/sports_team',
  '/place/café',
  '/place/東京都',
]
const hierarchy = new Hierarchy(
  Hierarchy.fromLabels(labels).entries.map((entry) => ({ ...entry, definition: definitions[entry.label] ?? '' })),
)
const search = new TypeSearch(hierarchy)

test.each([
  ['art', '/art'],
  ['ARTI', '/person/artist'],
  ['team', '/group/sports_team'],
  ['st', '/group/sports_team'],
  ['/group/mus', '/group/music'],
  ['music art', '/art/music'],
  ['atcor', '/person/actor'],
  ['artsit', '/person/artist'],
  ['football', '/group/sports_team'],
  ['cafe', '/place/café'],
  ['京', '/place/東京都'],
  ['zzz', undefined],
  ['(.*', undefined],
])('%s finds %s first', (query, first) => {
  expect(search.find(query)[0]).toBe(first)
})

test('a likely type goes before other matches, but not before the exact name', () => {
  expect(search.find('a', ['/person/artist'])[0]).toBe('/person/artist')
  expect(search.find('art', ['/person/artist']).slice(0, 2)).toEqual(['/art', '/person/artist'])
  expect(search.find('music', ['/group/music'])[0]).toBe('/group/music')
})

test('likely types come from the same text, the link, the model and recent choices, in that order', () => {
  const earlier = marked('[QUEEN /person/actor,/person/artist] and [them /group] sang [it /art/music]')
  earlier.mentions[1]!.link = 'Queen (band)'
  const memory = new TypeMemory(hierarchy, precedentsIn(earlier.tokens, earlier.mentions))
  const [hands, model] = [marked('[Queen /group/music] won'), marked('[Queen /person] won')]
  hands.mentions[0]!.link = 'Queen (band)'
  model.mentions[0]!.scores = { '/person': 0.6, '/group/sports_team': 0.3, '/deleted': 0.2 }
  const likely = memory.likely(openDraft(model, null, { hands, model }, hierarchy), { start: 0, end: 1 })
  expect(likely.slice(0, 6).map(({ labels, reason }) => `${reason}: ${labels}`)).toEqual([
    'same text: /person/actor,/person/artist',
    'same link: /group',
    'model: /person',
    'linked: /group/music',
    'model: /group/sports_team',
    'recent: /art/music',
  ])
})

const withDigits = Hierarchy.fromLabels(['/covid19', '/b2c', '/type_2_diabetes', '/3d_model', '/arts,_crafts', '/city'])

test.each([
  ['covid', '1'],
  ['cvoid', '1'],
  ['b', '2'],
  ['diabetes', '2'],
  ['cit', ''],
  ['city ', '0123456789'],
  ['sars-', '0123456789'],
  ['h5n', '0123456789'],
  ['Arts', ','],
])('after %j, the characters %j continue a type name', (query, expected) => {
  expect([...new TypeSearch(withDigits).findContinuations(query)].join('')).toBe(expected)
})

test.each([
  ['ath', '/person/athlete', true],
  ['Sp te', '/organization/sports_team', true],
  ['co', '/location/country', false],
  ['person', '/person/athlete', false],
  ['caoch', '/person/coach', false],
])('whether %j abbreviates %s: %s', (query, label, expected) => {
  expect(isAbbreviation(query, label)).toBe(expected)
})

test('only a digit that begins a name is reserved in an empty search box', () => {
  expect([...findInitialDigits(withDigits)]).toEqual(['3'])
})

test.each(['covid19', 'covid 19', 'COVID-19'])('%j finds covid19', (query) => {
  expect(new TypeSearch(withDigits).find(query)).toEqual(['/covid19'])
})
