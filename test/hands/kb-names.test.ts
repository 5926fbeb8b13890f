import { expect, test } from 'vitest'
import { buildSilver } from '@main/hands/build'
import { PAPER_SETTINGS } from '@shared/build'
import { KB, linesOf, sourcesOf } from '../support/encyclopaedia'
import { jsonLines } from '../support/scratch'
import { fileWith } from '../support/sources'

const towns = Array.from({ length: 200 }, (_, index) => ({ title: `Town ${index}`, types: ['/location/city'] }))
const entries = [
  ...KB,
  ...towns,
  { title: 'Juno (spacecraft)', types: ['/product/spacecraft'] },
  { title: 'Juno (spacecraft)', types: ['/product/camera'] },
]

async function namesWith(options: object) {
  const sources = { ...sourcesOf({ Notes: 'She left [[Oslo]].' }), kb: [fileWith(jsonLines(entries), 'kb.jsonl')] }
  await buildSilver({ ...sources, ...options })
  const names = await linesOf(sources.out, 'names')
  return names.map(({ tokens, mentions }) => `${tokens.join(' ')}: ${mentions[0].labels.join(' ')}`)
}

test('every type gets names that the corpus never mentions, from all over the knowledge base, up to a limit', async () => {
  const decisions = [
    { kind: 'page', name: 'Otter', labels: ['/food'] },
    { kind: 'link', name: 'Norway', entity: 'Norway', verdict: { labels: ['/location'] } },
  ]
  const names = await namesWith({ settings: { namesPerType: 10 }, decisions })
  const cities = names.filter((name) => name.endsWith('/city'))
  expect(cities).toHaveLength(10)
  expect(cities.some((name) => /Town 1\d\d/.test(name))).toBe(true)
  expect(names.filter((name) => /^(Juno|Otter|Liberalism|Norway)/.test(name)).sort()).toEqual([
    'Juno: /product /product/camera /product/spacecraft',
    'Otter: /food',
  ])
})

test("the paper's settings and the naive baseline take none", async () => {
  for (const options of [{ settings: PAPER_SETTINGS }, { mode: 'naive' }]) expect(await namesWith(options)).toEqual([])
})
