import { gzipSync } from 'node:zlib'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import type { Fact } from '@main/sources/kb/facts'
import { readKb } from '@main/sources/kb/read-kb'
import { jsonLines } from '../../support/scratch'
import { fileWith, indexed } from '../../support/sources'
import { item, statement } from '../../support/wikidata'

const CITY = ['/location', '/location/city']

async function factsIn(content: string): Promise<Fact[]> {
  const facts: Fact[] = []
  await readKb([fileWith(content)], (fact) => facts.push(fact), { isLabel: () => false })
  return facts
}

describe('Wikidata', () => {
  const dump = (...items: object[]) => `[\n${items.map((one) => JSON.stringify(one)).join(',\n')}\n]\n`
  const mira = item('Q900', 'Mira Toll', { P31: ['Q5'], P106: ['Q901'] }, ['Mira'])

  test('a dump gives classes, occupations and aliases, through subclasses that come later or in a circle', async () => {
    const classes = [item('Q901', undefined, { P279: ['Q902'] }), item('Q902', undefined, { P279: ['Q901', 'Q81096'] })]
    const kb = await indexed({ dump: gzipSync(dump(mira, ...classes)) })
    expect(kb.lookUp('Mira Toll')).toMatchObject({
      labels: ['/person', '/person/engineer'],
      aliases: ['Mira Toll', 'Mira'],
    })
    expect(kb.entries).toBe(1)
  })

  const ended = { qualifiers: { P582: [{}] } }
  test.each([
    ['a deprecated class', { P31: ['Q515', statement('Q5', { rank: 'deprecated' })] }, CITY],
    ['a former class', { P31: ['Q515', statement('Q6256', ended)] }, CITY],
    ['only former classes', { P31: [statement('Q515', ended)] }, CITY],
    [
      'an old dump’s numbers',
      { P31: [{ mainsnak: { datavalue: { value: { 'numeric-id': 515 } } } }, { mainsnak: {} }] },
      CITY,
    ],
    ['a far class of another kind', { P31: ['Q910'] }, CITY],
    ['a far class that refines a near one', { P31: ['Q912'] }, CITY],
    ['a character’s occupation', { P31: ['Q95074'], P106: ['Q81096'] }, ['/fictional_character']],
    ['a kind of food', { P279: ['Q913'] }, ['/food']],
    ['a kind of city', { P279: ['Q515'] }, []],
    ['a taxon under the animals', { P31: ['Q16521'], P171: ['Q914'] }, ['/animal', '/living_thing']],
  ])('%s', async (_, claims, labels) => {
    const parents = {
      Q910: ['Q515', 'Q911'],
      Q911: ['Q43229'],
      Q912: ['Q56061', 'Q910'],
      Q913: ['Q2095'],
      Q914: ['Q729'],
    }
    const classes = Object.entries(parents).map(([id, P279]) => item(id, undefined, { P279 }))
    expect((await indexed({ dump: dump(item('Q900', 'It', claims), ...classes) })).labels('It')).toEqual(labels)
  })

  test.each([
    jsonLines([mira]),
    JSON.stringify(mira, null, 2),
    JSON.stringify([mira]),
    JSON.stringify({ entities: { Q900: mira } }),
  ])('other wrapping %# gives the same facts', async (content) =>
    expect(await factsIn(content)).toEqual(await factsIn(dump(mira))),
  )

  test('faults are named', async () => {
    await expect(factsIn(dump(mira).slice(0, -2))).rejects.toThrow(/line 2: the dump ends without its closing \]/)
    await expect(factsIn(dump(mira, { id: 'Q1', claims: { P31: 5 } }))).rejects.toThrow(/line 3: this is not an entity/)
  })
})

describe('triples', () => {
  const TYPE = '<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>'

  test('DBpedia gives types, redirects and subclasses', async () => {
    const page = (name: string) => `<http://dbpedia.org/resource/${name}>`
    const term = (name: string) => `<http://dbpedia.org/ontology/${name}>`
    const kb = await indexed({
      instances: `# started\n${page('Arl%C3%A9_(town)')} ${TYPE} ${term('Hamlet')} .\n${page('Arle__1')} ${TYPE} ${term('Person')} .`,
      redirects: `${page('Arl\\u00E9')} ${term('wikiPageRedirects')} ${page('Arlé_(town)')} <http://example.org/graph> .`,
      ontology: `${term('Hamlet')} <http://www.w3.org/2000/01/rdf-schema#subClassOf> ${term('Village')} .`,
    })
    expect(kb.lookUp('Arlé')).toMatchObject({ title: 'Arlé (town)', labels: CITY })
    expect(kb.entries).toBe(1)
  })

  test('Freebase is joined by id, also across files', async () => {
    const fb = (path: string) => `<http://rdf.freebase.com/${path}>`
    const triple = (id: string, property: string, object: string) =>
      `${fb(`ns/m.${id}`)}\t${fb(property)}\t${object}\t.\n`
    const kb = await indexed({
      facts:
        triple('01', 'ns/type.object.type', fb('ns/location.citytown')) +
        triple('02', 'ns/type.object.type', fb('ns/people.person')) +
        triple('01', 'ns/common.topic.alias', '"The \\"Quay\\""@en') +
        triple('01', 'ns/common.topic.alias', '"Le Quai"@fr') +
        triple('01', 'ns/type.object.key', '"/wikipedia/en/Arle_on_Senn"'),
      titles: triple('01', 'key/wikipedia.en_title', '"Arle$002C_Senn"'),
      map: '/location/citytown\t/location/city',
    })
    expect(kb.lookUp('Arle on Senn')).toMatchObject({ title: 'Arle, Senn', labels: CITY, aliases: ['The "Quay"'] })
    expect(kb.entries).toBe(1)
  })

  test('a broken line is named', async () => {
    await expect(factsIn(`<a:b> ${TYPE} <a:c> .\n<a:b> <a:`)).rejects.toThrow(/line 2: this is not a triple/)
  })
})

describe('tables', () => {
  test.each([
    'title,types,aliases\n"Arle, Senn",/location/city,"The ""Quay""|Arle"',
    '\ufeffsep=;\r\nOur places;;\r\n;;\r\n Title ; Type(s) ; Aliases \r\nArle, Senn;City;"The ""Quay""; Arle"\r\n;;\r\n',
    'id\tALIAS 1\tAlias 2\tName\tClass\n7\tThe "Quay"\tArle\tArle, Senn\tQ515 dbo:Town\t\t',
    'title,types,aliases\r"Arle, Senn","location, location/city","The ""Quay""\nArle"\r',
    '```csv\ntitle,types,aliases\n"Arle, Senn",/location/city,"The ""Quay""|Arle"\n```\n',
  ])('%j is read as a clean one is', async (table) => {
    const kb = await indexed({ table })
    expect(kb.lookUp('Arle, Senn')).toMatchObject({ labels: CITY, aliases: ['The "Quay"', 'Arle'] })
    expect(kb).toMatchObject({ entries: 1, warnings: [] })
  })

  test.each([
    'Arle, Old\tArle\n"A" side\tB',
    'Old names\nOf 2031\t\n\nArle, Old\tArle\n"A" side\tB',
    '~~~\nArle, Old\tArle\n"A" side\tB\n~~~',
    'Target;Source\nArle;Arle, Old\nB;"""A"" side"',
  ])('%j is a table of redirects', async (table) => {
    expect(await factsIn(table)).toEqual([
      { kind: 'redirect', from: 'Arle, Old', to: 'Arle' },
      { kind: 'redirect', from: '"A" side', to: 'B' },
    ])
  })

  test.each([
    ['title,types,aliases\nA,city,"x\ny"\n\nArle, Senn,city,z', /line 5: the row has 4 cells/],
    ['title,types\nA,city\n,city', /line 3: the row has no title/],
    ['title,types\nA,city\n"B,city\nC,city', /line 3: a quotation mark opens a cell/],
    ['title,types\n"B,city\n"C",city', /line 2: the title runs over several lines/],
    ['from,to\nA,B\nC', /line 3: a redirect is two cells/],
    ['Arle\tcity\nMira\tperson', /no row names the columns/],
    ['Q5\t/person\nQ515\t/location/city', /give it as the type map/],
    ['Some words, and more.', /the format is not known/],
    [Buffer.from('title\ttypes\n', 'utf16le'), /save it as CSV UTF-8/],
  ])('%j is refused', (table, message) => expect(indexed({ table })).rejects.toThrow(message))

  test('any cells that a spreadsheet quotes come back whole', async () => {
    const name = fc.stringMatching(/^[A-Z]([a-z,"' ]{0,8}[a-z"])?$/).filter((text) => !text.includes('  '))
    const rows = fc.array(fc.tuple(name, name), { minLength: 1 })
    await fc.assert(
      fc.property(rows, fc.constantFrom(',', ';', '\t'), async (cells, delimiter) => {
        const lines = [['title', 'aliases'], ...cells].map((row) =>
          row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(delimiter),
        )
        expect(await factsIn(lines.join('\r\n'))).toEqual(
          cells.map(([title, alias]) => ({ kind: 'entity', title, types: [], aliases: [alias] })),
        )
      }),
    )
  })
})
