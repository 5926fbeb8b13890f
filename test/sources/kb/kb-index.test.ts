import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { packagePath } from '@main/files/package-path'
import { loadHierarchy } from '@main/formats/hierarchy'
import { addRedirects, buildKbIndex } from '@main/sources/kb/build-index'
import { KbIndex } from '@main/sources/kb/kb-index'
import { readTypeMap } from '@main/sources/kb/type-map'
import { normaliseTitle } from '@main/sources/titles'
import { jsonLines, scratch } from '../../support/scratch'
import { fileWith, indexed } from '../../support/sources'

const CITY = ['/location', '/location/city']

test('several knowledge bases merge by title', async () => {
  const kb = await indexed({
    a: jsonLines([{ title: 'mira_Toll', types: ['Q5'], aliases: ['Mira'], redirects: ['M. Toll'] }]),
    b: 'title,types,aliases\nMira Toll,dbo:Engineer|odd,Toll|Mira\nTollism,Q12909644,',
  })
  expect(kb.lookUp('M. Toll')).toEqual({
    title: 'Mira Toll',
    known: true,
    types: ['Q5', 'dbo:Engineer', 'odd'],
    labels: ['/person', '/person/engineer'],
    ideology: false,
    aliases: ['Mira', 'Toll'],
    redirects: ['M. Toll'],
  })
  expect(kb.lookUp('Tollism')).toMatchObject({ ideology: true, labels: [] })
  expect(kb.lookUp('Nobody')).toMatchObject({ title: 'Nobody', known: false, labels: [] })
  expect(kb).toMatchObject({ entries: 2, redirects: 1, warnings: [] })
  expect(kb.unmappedTypes).toContainEqual({ type: 'odd', entries: 1 })
})

test('redirects are followed to the end, and loops and titles with entries are left alone', async () => {
  const kb = await indexed({
    a: 'title,types\nArle,city\nDrummer,person',
    b: 'from,to\nB,Arle\nMoved,Old\nDrummer,Arle',
  })
  const pairs = [
    ['A', 'B'],
    ['Z', 'A'],
    ['Moved', 'Arle'],
    ['X', 'Y'],
    ['Y', 'W'],
    ['W', 'X'],
  ] as const
  await addRedirects(
    kb.out,
    pairs.map(([from, to]) => ({ from, to })),
  )
  expect(kb.lookUp('Z')).toMatchObject({ title: 'Arle', redirects: ['A', 'B', 'Moved', 'Z'] })
  expect(kb.labels('Drummer')).toEqual(['/person'])
  expect(kb.lookUp('X').title).toBe('X')
})

test('any text is stored as text', async () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom("'); DROP TABLE entities; --", '1e3', 'null', '[1]', '\ud800x', '\\ud800'),
  )
  const titles = [...new Set((await fc.sample(text, 300)).map(normaliseTitle))].filter(
    (title) => title && title === normaliseTitle(title),
  )
  const kb = await indexed({
    kb: jsonLines(titles.map((title) => ({ title, types: ['city', title], aliases: [title] }))),
  })
  const index = new KbIndex(kb.out)
  for (const title of titles.map((text) => text.toWellFormed()))
    expect(index.lookUp(title)).toMatchObject({ title, labels: CITY, aliases: [title] })
  index.close()
})

test('an index whose build failed cannot be opened', async () => {
  const out = join(scratch(), 'kb.db')
  const kb = [fileWith('{"title":"A","types":[]}\n{"title":"B","types":"city"}')]
  await expect(buildKbIndex({ kb, hierarchy: await loadHierarchy('figer'), out })).rejects.toThrow(
    /line 2: "types" is not a list/,
  )
  expect(() => new KbIndex(out)).toThrow('this index is unfinished')
})

describe('type maps', () => {
  const kb = 'title,types\nArle,/geo/town\nMira,Q5'

  test.each([
    '/geo/town\t/location/city',
    '\ufeff# Ours\r\n\r\n/geo/town\t/Location/City\ta note\r\n',
    'Our map;\nKB type;Label\n"/geo/town"; city ;\n;\n',
    '/geo/town,/location,/location/city',
    '/location/city\t/geo/town',
    '/geo/town.\t/location/city',
    '/Geo/TOWN\t/location/city',
    'Our map, second draft\n\nMade by A. Toll\t\n/geo/town\t/location/city',
    'Our map,\n/geo/town,/location/city',
    'Label,KB type\n/location/city,/geo/town',
    '<http://rdf.freebase.com/ns/geo.town>\t/location|/location/city',
  ])('%j is read, beside the built-in map for Wikidata', async (map) => {
    const { labels, warnings } = await indexed({ kb, map })
    expect([labels('Arle'), labels('Mira'), warnings]).toEqual([CITY, ['/person'], []])
  })

  test("a user's map of Wikidata replaces the built-in one", async () => {
    expect((await indexed({ kb, map: 'Q515\t/location/city' })).labels('Mira')).toEqual([])
  })

  test('a label that is not a type falls back on its parent, with a warning', async () => {
    const { labels, warnings } = await indexed({ kb, map: '/geo/town\t/location/twon' })
    expect([labels('Arle'), warnings]).toEqual([['/location'], [expect.stringContaining('/location/twon')]])
  })

  test('letter case drops no type, class or id, and splits none in the report', async () => {
    const kb = jsonLines([
      { title: 'Arle', types: ['Hamlet', 'Quay'] },
      { title: 'Oune', types: ['q515', 'DBO:town', 'quay'] },
      { type: 'hamlet', parents: ['TOWN'] },
    ])
    const { labels, unmappedTypes } = await indexed({ kb, map: 'town\t/location/city' })
    expect([labels('Arle'), labels('Oune'), unmappedTypes]).toEqual([CITY, CITY, [{ type: 'Quay', entries: 2 }]])
  })

  test('types that the map or a saved hierarchy tells apart by letter case stay apart', async () => {
    const kb = 'title,types\nA,Turkey\nB,turkey'
    const mapped = await indexed({ kb, map: 'Turkey\t/location\nturkey\t/food' })
    expect([mapped.labels('A'), mapped.labels('B')]).toEqual([['/location'], ['/food']])
    const unmapped = await indexed({ kb, types: 'Turkey\t\nturkey\t\n' })
    expect([unmapped.labels('A'), unmapped.labels('B')]).toEqual([['Turkey'], ['turkey']])
  })

  test('faults are named', async () => {
    await expect(indexed({ kb, map: 'b /person\na\t/person' })).rejects.toThrow(/map, line 1: Each row of a type map/)
    await expect(indexed({ kb, map: 'a\t/person\nb /person' })).rejects.toThrow(/map, line 2: Each row of a type map/)
    expect((await indexed({ kb: 'title,types\nArle,/geo/town' })).warnings).toEqual([
      expect.stringMatching(/No type .*\/geo\/town.*Give a type map/),
    ])
  })

  test('types of a graph such as TypeNet need no map, and give every ancestor', async () => {
    const types =
      "/geo/town -> Synset('town.n.01')\n/geo/town -> Synset('seat.n.05')\nSynset('town.n.01') -> Synset('area.n.01')"
    expect((await indexed({ kb, types })).labels('Arle')).toEqual([
      '/geo/town',
      "Synset('area.n.01')",
      "Synset('seat.n.05')",
      "Synset('town.n.01')",
    ])
  })

  test('the built-in maps use only the 118 labels, and Wikidata’s reaches them all', async () => {
    const { labels } = await loadHierarchy('figer')
    const used = async (name: string) =>
      new Set([...(await readTypeMap(packagePath('resources/type-maps', name))).values()].flat())
    expect(await used('wikidata.tsv')).toEqual(new Set(labels))
    expect([...(await used('dbpedia.tsv'))].filter((label) => !labels.includes(label))).toEqual([])
  })
})
