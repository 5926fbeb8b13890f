import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Hierarchy } from '@shared/hierarchy'
import { editTypes, replaceTypes, type TypeEdit } from '@shared/type-edits'
import { anyEdit, graph } from '../support/hierarchies'

const paths = Hierarchy.fromLabels(['/person/artist/singer', '/person/coach', '/group/artist', '/color'])
const outline = ({ entries }: Hierarchy) => entries.map(({ label, parents }) => [label, ...parents].join(' < '))

describe('a hierarchy of paths', () => {
  test('puts a new type after its siblings, with underscores for spaces', () => {
    const { hierarchy } = editTypes(paths, { kind: 'add', parent: '/person', name: ' film  star ', definition: 'a\nb' })
    expect(hierarchy.entries[4]).toEqual({ label: '/person/film_star', parents: ['/person'], definition: 'a b' })
  })

  test('renames every path through a type', () => {
    const { successors } = editTypes(paths, { kind: 'rename', label: '/person/artist', name: 'performer' })
    expect(Object.fromEntries(successors)).toEqual({
      '/person/artist': ['/person/performer'],
      '/person/artist/singer': ['/person/performer/singer'],
    })
  })

  test('moves a type with its subtypes', () => {
    const { hierarchy } = editTypes(paths, { kind: 'move', label: '/person/artist', parents: [] })
    expect(outline(hierarchy).slice(-2)).toEqual(['/artist', '/artist/singer < /artist'])
  })

  test('merges subtypes that have the same name', () => {
    const { hierarchy } = editTypes(paths, { kind: 'merge', label: '/person', into: '/group' })
    expect(hierarchy.labels.sort()).toEqual([
      '/color',
      '/group',
      '/group/artist',
      '/group/artist/singer',
      '/group/coach',
    ])
  })

  test('lets a deleted type and its subtypes stand for the parent', () => {
    const { successors } = editTypes(paths, { kind: 'delete', label: '/person/artist' })
    expect([...successors.values()]).toEqual([['/person'], ['/person']])
  })

  test.each<[TypeEdit, string]>([
    [{ kind: 'rename', label: '/person/coach', name: 'artist' }, '/person/artist exists already'],
    [{ kind: 'rename', label: '/color', name: 'a/b' }, 'without a slash'],
    [{ kind: 'rename', label: '/color', name: '  ' }, 'needs a name'],
    [{ kind: 'move', label: '/person/artist', parents: ['/group'] }, '/group/artist exists already'],
    [{ kind: 'move', label: '/person', parents: ['/person/coach'] }, 'neither /person nor below it'],
    [{ kind: 'merge', label: '/color', into: '/color' }, 'neither /color nor below it'],
    [{ kind: 'delete', label: '/gone' }, 'no longer one of'],
  ])('refuses %j', (edit, message) => expect(() => editTypes(paths, edit)).toThrow(message))
})

describe('a graph', () => {
  const types = graph({
    person: [],
    artist: ['person'],
    worker: ['person'],
    singer: ['artist', 'worker'],
    poet: ['artist'],
  })

  test('keeps a label when its type moves', () => {
    const { hierarchy, successors } = editTypes(types, { kind: 'move', label: 'poet', parents: ['worker', 'artist'] })
    expect([hierarchy.parentsOf('poet'), successors.size]).toEqual([['worker', 'artist'], 0])
  })

  test('keeps a subtype that has another parent when one is deleted', () => {
    const { hierarchy } = editTypes(types, { kind: 'delete', label: 'artist' })
    expect(outline(hierarchy)).toEqual(['person', 'worker < person', 'singer < worker'])
  })

  test('does not list a parent twice after merging two parents', () => {
    const { hierarchy } = editTypes(types, { kind: 'merge', label: 'artist', into: 'worker' })
    expect(outline(hierarchy).slice(2)).toEqual(['singer < worker', 'poet < worker'])
  })
})

test('loading keeps the types in use, with their ancestors', () => {
  const { hierarchy } = replaceTypes(paths, graph({ thing: [] }), ['/person/coach'])
  expect(outline(hierarchy)).toEqual(['thing', '/person', '/person/coach < /person'])
})

test('any run of edits leaves distinct labels, known parents, no cycle and a successor for what is gone', async () => {
  await fc.assert(
    fc.property(fc.array(anyEdit, { maxLength: 12, size: 'max' }), (edits) => {
      let before = paths
      for (const makeEdit of edits) {
        const edit = makeEdit(before)
        if (!edit) continue
        const { hierarchy, successors } = editTypes(before, edit)
        expect(new Set(hierarchy.labels).size).toBe(hierarchy.entries.length)
        expect(hierarchy.findCycle()).toBeUndefined()
        const named = [...hierarchy.entries.flatMap(({ parents }) => parents), ...[...successors.values()].flat()]
        expect(named.filter((label) => !hierarchy.get(label))).toEqual([])
        expect(before.labels.filter((label) => !hierarchy.get(label) && !successors.has(label))).toEqual([])
        before = hierarchy
      }
    }),
  )
})
