import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { loadHierarchy, writeHierarchy } from '@main/formats/hierarchy'
import { UserError } from '@shared/errors'
import { Hierarchy, labelProblem, oneLine, typeName } from '@shared/hierarchy'
import { scratch } from '../support/scratch'

const load = (content: string | Uint8Array, name = 'types.txt', beside = {}) =>
  loadHierarchy(join(scratch({ [name]: content, ...beside }), name))
const outline = ({ entries }: Hierarchy) => entries.map(({ label, parents }) => [label, ...parents].join(' < '))

test('the built-in hierarchy has 118 types, each with a definition of its own', async () => {
  const types = await loadHierarchy('figer')
  expect(new Set(types.entries.map(({ definition }) => definition).filter(Boolean)).size).toBe(118)
  const children = (root: string) => types.childrenOf(`/${root}`).length
  const roots = ['art', 'building', 'event', 'location', 'organization', 'person', 'product']
  expect([types.entries.length, ...roots.map(children)]).toEqual([118, 5, 9, 7, 15, 14, 15, 13])
})

test.each([
  ['types.txt', '```text\nMy types\n/a\n/a/b\n```\n'],
  ['types.csv', '```csv\ntype,definition\n/a,\n/a/b,\n```\n'],
])('a code fence in %s is no type', async (name, content) => {
  expect(outline(await load(content, name))).toEqual(['/a', '/a/b < /a'])
})

test('paths imply their parents, listed or not', async () => {
  expect(outline(await load('/a/b/c\n/d/e\n/d\n/a/b/c'))).toEqual([
    '/a',
    '/a/b < /a',
    '/a/b/c < /a/b',
    '/d/e < /d',
    '/d',
  ])
})

test('a flat list keeps its order, and takes definitions from the file beside it', async () => {
  const types = await load('type\nzebra\nant\n', 'types.txt', {
    'types_definition.txt': 'ant <sep> small, busy\nx <sep> y',
  })
  expect(types.entries.map(({ label, definition }) => label + definition)).toEqual(['type', 'zebra', 'antsmall, busy'])
})

test('in a graph a type has several parents, and a label that looks like a path implies nothing', async () => {
  const types = await load(
    gzipSync("/x/poet -> Synset('writer.n.01')\n  Synset('writer.n.01') -> top\n/x/poet -> top\n/x/poet -> top\n"),
  )
  expect(outline(types)).toEqual(["/x/poet < Synset('writer.n.01') < top", "Synset('writer.n.01') < top", 'top'])
  expect(typeName(types.labels[1]!)).toBe('writer.n.01')
})

describe('files as people save them', () => {
  const expected = [
    { label: '/a', parents: [], definition: 'One, or "two"' },
    { label: '/a/b', parents: ['/a'], definition: '' },
  ]
  test.each([
    ['types.txt', '\ufeff# mine\r\n\r\n/a \t One, or "two"\r\n  /a/b\t\t\r\n'],
    ['types.tsv', 'My types\n\nType\tDefinition\n/a\tOne, or "two"\n/a/b\n'],
    ['types.csv', '/a,"One, or ""two"""\n/a/b,\n,\n'],
    ['types.txt', 'Description;Label;Owner\n"One, or ""two""";/a;me\n;/a/b;\n'],
    ['types.csv', 'type,parent,definition\n/a,,"One,\nor ""two"""\n/a/b,/a,\n'],
    ['types.csv', 'type,parent,definition\n# mine\n/a,,"One, or ""two"""\n/a/b,,\n'],
    ['types.txt', '/a\tOne, or "two"\r/a/b\r'],
    ['types.tsv', '"/a"\t"One, or ""two"""\n"/a/b"\t""\n'],
    ['types.csv.gz', gzipSync('/a,"One, or ""two"""\n/a/b\n')],
  ])('%s: %j', async (name, content) => expect((await load(content, name)).entries).toEqual(expected))

  test('several parents may be parted by semicolons', async () => {
    expect(outline(await load('type,parent\nsinger,artist;person\n', 'types.csv'))[0]).toBe('singer < artist < person')
  })

  test('a semicolon may be part of a name, and a # may begin another column', async () => {
    expect(outline(await load('id,type,parent\n#1,lab,R&amp;D\n#2,R&amp;D,\n# more\n', 'types.csv'))).toEqual([
      'lab < R&amp;D',
      'R&amp;D',
    ])
  })

  test('a lone header under a possible type is refused', async () => {
    await expect(load('animal\nType\nperson\n', 'types.csv')).rejects.toThrow('it is not clear what "Type" is')
  })
})

describe('a title', () => {
  const titles = ['My types', 'Survey 2031\nMade by A. Toll\n', '"Survey, second draft"', 'Survey 2031\nType']
  describe.each([
    ['types.txt', '/a\n/a/b\n'],
    ['types.txt', 'b -> a\nc -> a\n'],
    ['types.txt', 'a\nb\n'],
    ['types.tsv', 'Person\tA human\nPlace\tA spot\n'],
    ['types.csv', 'Person,A human\nPlace,A spot\n'],
    ['types.csv', 'type,parent\na,\nb,a\n'],
  ])('above %s of %j', (name, body) => {
    test.each(titles)('is skipped: %j', async (title) => {
      expect((await load(`${title}\n${body}`, name)).entries).toEqual((await load(body, name)).entries)
    })
  })

  test.each([
    'Work of art\nPerson\nPlace',
    'body part\nperson\nplace',
    'Person\nplace\tA spot\nfirm\tA business',
    'Living thing\ncat -> Living thing\ndog -> cat',
    '# Mine\nBlood types\nperson',
  ])('is not seen in %j', async (content) => {
    expect((await load(content)).labels[0]).toBe(content.replace('# Mine\n', '').split('\n')[0])
  })
})

describe('letter case', () => {
  test.each([
    ['type,parent\ntown,Place\nplace,\n', ['town < place', 'place']],
    ['type,parent\nplace,\ntown,Place.\nquay,ｐｌａｃｅ', ['place', 'town < place', 'quay < place']],
    ['Town -> place\ntown -> SEAT\nseat -> Place', ['Town < place < seat', 'place', 'seat < place']],
    [
      '/Person/artist\n/person\n/PERSON/Artist/poet',
      ['/person/artist < /person', '/person', '/person/artist/poet < /person/artist'],
    ],
    ['/person\tA human\n/Person/poet\tA writer', ['/person', '/person/poet < /person']],
    ['caf\u00e9\nperson\nPerson\nCafe\u0301', ['caf\u00e9', 'person']],
  ])('does not split a type in %j', async (content, expected) => expect(outline(await load(content))).toEqual(expected))

  test.each([
    ['Turkey,A country\nturkey,A bird\n', 'types.csv', ['Turkey', 'turkey']],
    ['/a\t\n/a/b\t\n/A\t\n/A/b\t\n', 'types.tsv', ['/a', '/a/b < /a', '/A', '/A/b < /A']],
  ])('separates the types that %j tells apart', async (content, name, expected) => {
    expect(outline(await load(content, name))).toEqual(expected)
  })

  test('follows the labels that are already in use', async () => {
    const file = join(scratch({ 'types.txt': '/Person/coach\n/a\n/A' }), 'types.txt')
    expect((await loadHierarchy(file, ['/person', '/a', '/A'])).labels).toEqual([
      '/person',
      '/person/coach',
      '/a',
      '/A',
    ])
  })
})

test.each([
  ['a -> b\nb -> c\nd -> a\nc -> a', /line 4: a type cannot be its own ancestor: a -> b -> c -> a/],
  ['a -> a', /line 1: a type cannot be its own ancestor: a -> a/],
  ['a -> b -> c', /line 1: there are several arrows/],
  ['/a\n/a//b', /line 2: a path needs a name after each slash/],
  ['person\n  artist', /line 2: this name is indented/],
  ['/a,A letter', /line 1: it is not clear where the type's name ends/],
  ['person\n/a\n', /line 1: "person" is not a path/],
  ['human\t/person', /line 1: \/person stands where a definition should/],
  ['a\tb\tc', /line 1: there are over two columns/],
  ['a\nb\tone\rc\r', /line 2: its lines end in a carriage return alone/],
  ['a\tone\na\ttwo', /line 2: a already has another definition/],
  ['{"tokens": [], "mentions": []}', /line 1: a type's name cannot begin with \{/],
  ['/a'.repeat(500), /line 1: a type's name may have at most 300/],
  ['\n# nothing\n', /there are no types here/],
])('complains of %j', (content, message) => expect(load(content)).rejects.toThrow(message))

test('what is written is read back the same', async () => {
  const file = join(scratch(), 'types.tsv')
  const words = fc.constantFrom('/a', '/a/b', '/c/d', 'a, b', 'type', 'name', 'x"y', '/A', '/A/b', 'Type', 'My types')
  const text = fc.oneof(words, fc.string({ unit: 'grapheme', maxLength: 6 }))
  const type = fc.record({
    label: text.filter((label) => !labelProblem(label)),
    definition: text.map(oneLine),
    above: fc.array(fc.nat(), { maxLength: 2 }),
  })
  await fc.assert(
    fc.property(fc.uniqueArray(type, { minLength: 1, selector: ({ label }) => label }), async (types) => {
      const entries = types.map(({ label, definition, above }, index) => {
        const parents = index === 0 ? [] : [...new Set(above.map((n) => types[n % index]!.label))]
        return { label, parents, definition }
      })
      await writeHierarchy(file, new Hierarchy(entries))
      expect((await loadHierarchy(file)).entries).toEqual(entries)
    }),
  )
})

test('any text gives a sound hierarchy or a message', async () => {
  const piece = fc.constantFrom('a', 'b', '/', ' ', '\t', '\n', '\n', ' -> ', '<sep>', ',', '"', 'type,parent\n')
  await fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 20 }), async (content) => {
      const result = await load(content).catch((error: unknown) => error)
      if (!(result instanceof Hierarchy)) return void expect(result).toBeInstanceOf(UserError)
      expect(result.entries.flatMap(({ parents }) => parents).filter((parent) => !result.get(parent))).toEqual([])
      expect(result.findCycle()).toBeUndefined()
    }),
  )
})

test('the limits hold for depth, for implied parents and for a row of separators', async () => {
  const chain = (types: number) => Array.from({ length: types - 1 }, (_, n) => `t${n + 1} -> t${n}\n`).join('')
  expect((await load(chain(200))).labels).toHaveLength(200)
  await expect(load(chain(201))).rejects.toThrow('t200 lies over 200 types deep')
  await expect(load(chain(20_000))).rejects.toThrow('over 200 types deep')
  const paths = Array.from({ length: 1500 }, (_, n) => `/${n}${'/a'.repeat(140)}\n`).join('')
  await expect(load(paths)).rejects.toThrow('the paths imply, there are over 200,000 types')
  await expect(load(`type,parent\na,\nb${','.repeat(2 ** 20)}\n`, 'types.csv')).rejects.toThrow(
    'line 3: the row is over 1 MB',
  )
})
