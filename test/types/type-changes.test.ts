import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { formatHierarchy } from '@main/formats/hierarchy'
import { hierarchyWithFormerTypes, labelTranslator, sentenceTranslator } from '@main/project/former-types'
import { undo } from '@main/project/history'
import { readAnnotation, saveAnnotation } from '@main/project/layers'
import { addSentences } from '@main/project/pool'
import { readSuggestions, setSuggestions } from '@main/project/suggestions'
import { changeTypes } from '@main/project/type-changes'
import { annotateApi } from '@shared/api/annotate'
import { historyApi } from '@shared/api/history'
import { queueApi } from '@shared/api/queue'
import { typesApi, type TypeRequest } from '@shared/api/types'
import { Hierarchy } from '@shared/hierarchy'
import { runs } from '../support/runs'
import { anyEdit, graph } from '../support/hierarchies'
import { marked } from '../support/marked'
import { testEngine } from '../support/project'
import { scratch } from '../support/scratch'

const sentence = marked('[Ada /person/coach] and [Bo /person/coach,/person/athlete] wore [red /color] .')

async function annotated() {
  const { project, call } = await testEngine()
  const { db } = project
  const [id] = addSentences(db, [sentence], 'silver') as [number]
  for (const layer of ['one', 'two']) saveAnnotation(db, id, layer, { ...sentence, status: 'done' })
  const scores = { '/person': 0.9, '/person/coach': 0.4, '/person/athlete': 0.3 }
  const predicted = {
    ...sentence,
    mentions: [{ start: 0, end: 1, labels: ['/person'], scores }, sentence.mentions[2]!],
  }
  setSuggestions(db, 'hands', [[id, sentence]])
  setSuggestions(db, 'model', [[id, predicted]])
  const suggestions = () => readSuggestions(db, id, sentenceTranslator(project))
  return {
    project,
    call,
    change: (request: TypeRequest) => call(typesApi.change, request),
    labels: (layer = 'one') => readAnnotation(db, id, layer)!.mentions.map(({ labels }) => labels.join(' ')),
    suggestions,
    state: () => [project.hierarchy.entries, readAnnotation(db, id, 'two'), suggestions()],
  }
}

test('a rename reaches every layer, suggestion and score', async () => {
  const { change, labels, suggestions } = await annotated()
  const impact = await change({ kind: 'rename', label: '/person', name: 'human' })
  expect(impact).toMatchObject({ changedTypes: 16, spans: 4, sentences: 1, removedSpans: 0 })
  expect(labels('two')).toEqual(['/human /human/coach', '/human /human/athlete /human/coach', '/color'])
  expect(suggestions().hands!.mentions[0]!.labels).toEqual(['/human', '/human/coach'])
  expect(suggestions().model!.mentions[0]!.scores).toEqual({
    '/human': 0.9,
    '/human/coach': 0.4,
    '/human/athlete': 0.3,
  })
})

test('a suggestion that arrived after a rename follows its undoing, in Annotate and in the queue', async () => {
  const { project, call, change } = await annotated()
  await change({ kind: 'rename', label: '/person', name: 'human' })
  const late = marked('[Cy /human/coach] won')
  const [id] = addSentences(project.db, [late], 'imported') as [number]
  setSuggestions(project.db, 'model', [[id, late]])
  const offered = async () => ({
    labels: (await call(annotateApi.read, { annotator: 'one', ids: [id] }))[0]!.suggestions.model!.mentions[0]!.labels,
    available: (await call(queueApi.coverage)).types.flatMap(({ label, available }) => (available ? label : [])),
  })
  const both = (labels: string[]) => ({ labels, available: labels })
  expect(await offered()).toEqual(both(['/human', '/human/coach']))
  await call(historyApi.undo, { annotator: '' })
  expect(await offered()).toEqual(both(['/person', '/person/coach']))
  expect(await change({ kind: 'merge', label: '/person/coach', into: '/person/actor' })).toMatchObject({
    suggestions: 1,
  })
  expect(await offered()).toEqual(both(['/person', '/person/actor']))
})

test('a move takes away the old parent unless another type still implies it', async () => {
  const { change, labels } = await annotated()
  await change({ kind: 'move', label: '/person/coach', parents: ['/title'] })
  expect(labels()).toEqual(['/title /title/coach', '/person /person/athlete /title /title/coach', '/color'])
})

test('a merge keeps the higher score, also where the type was only a candidate', async () => {
  const { change, labels, suggestions } = await annotated()
  await change({ kind: 'merge', label: '/person/coach', into: '/person/athlete' })
  expect(labels()).toEqual(['/person /person/athlete', '/person /person/athlete', '/color'])
  expect(suggestions().model!.mentions[0]!.scores).toEqual({ '/person': 0.9, '/person/athlete': 0.4 })
})

test('deleting falls back on the parent, and counts the spans that it removes', async () => {
  const { change, labels } = await annotated()
  expect(await change({ kind: 'delete', label: '/person/coach' })).toMatchObject({ spans: 4, removedSpans: 0 })
  expect(await change({ kind: 'delete', label: '/color' })).toMatchObject({ spans: 2, removedSpans: 2 })
  expect(labels()).toEqual(['/person', '/person /person/athlete'])
})

test.each<TypeRequest>([
  { kind: 'add', name: 'poet', parent: '/person', definition: 'Writes verse.' },
  { kind: 'define', label: '/color', definition: 'A hue.' },
  { kind: 'rename', label: '/person', name: 'human' },
  { kind: 'move', label: '/person/coach', parents: [] },
  { kind: 'merge', label: '/person', into: '/organization' },
  { kind: 'delete', label: '/color' },
  { kind: 'load', source: join(scratch({ 'types.txt': 'cat\ndog\n' }), 'types.txt') },
])('$kind is previewed without effect, and undone and redone in one step', async (request) => {
  const { call, change, state } = await annotated()
  const before = state()
  const preview = await call(typesApi.preview, request)
  expect(state()).toEqual(before)
  expect(await change(request)).toEqual(preview)
  const after = state()
  expect(after).not.toEqual(before)
  expect(await call(historyApi.undo, { annotator: 'one' })).toEqual({ label: preview.step })
  expect(state()).toEqual(before)
  await call(historyApi.redo, { annotator: 'one' })
  expect(state()).toEqual(after)
})

test('loading other types costs no annotation a type', async () => {
  const { project, change, labels } = await annotated()
  const before = labels()
  const source = join(scratch({ 'types.txt': 'cat\ndog\n' }), 'types.txt')
  expect(await change({ kind: 'load', source })).toMatchObject({ types: 6, addedTypes: 2, keptTypes: 4, spans: 0 })
  expect(labels()).toEqual(before)
  expect(project.hierarchy.labels.slice(0, 3)).toEqual(['cat', 'dog', '/person'])
})

test('a loaded type that differs from one in use only in letter case is that type', async () => {
  const { change, project } = await annotated()
  await change({ kind: 'load', source: join(scratch({ 'types.txt': '/Person/Coach\n' }), 'types.txt') })
  expect(project.hierarchy.labels.filter((label) => /coach$/i.test(label))).toEqual(['/person/coach'])
})

test('a type that a loaded file puts elsewhere gains its new parent, and spans keep the old one', async () => {
  const { project, change, labels } = await annotated()
  await change({ kind: 'load', source: join(scratch({ 'types.txt': '/person/coach -> staff\n' }), 'types.txt') })
  expect(labels()[0]).toBe('/person /person/coach staff')
  expect(labelTranslator(project)(['/person', '/person/coach'])).toEqual(['/person', '/person/coach', 'staff'])
})

test('usage counts the spans of all layers', async () => {
  const { call } = await annotated()
  const usage = Object.fromEntries(await call(typesApi.usage))
  expect(usage).toEqual({ '/person': 4, '/person/coach': 4, '/person/athlete': 2, '/color': 2 })
})

describe('labels from an earlier build or model', () => {
  test('follow a chain of changes, and lose the parent that they only implied', async () => {
    const { project, change } = await annotated()
    await change({ kind: 'rename', label: '/person/coach', name: 'trainer' })
    await change({ kind: 'move', label: '/person/trainer', parents: ['/title'] })
    await change({ kind: 'delete', label: '/color' })
    expect(sentenceTranslator(project)(sentence).mentions.map(({ labels }) => labels)).toEqual([
      ['/title', '/title/trainer'],
      ['/person', '/person/athlete', '/title', '/title/trainer'],
    ])
  })

  test('lose an old parent in a graph, where a move changes no label', async () => {
    const { project, change } = await annotated()
    project.setHierarchy(graph({ athlete: [], politician: [], senator: ['athlete'] }))
    await change({ kind: 'rename', label: 'athlete', name: 'player' })
    await change({ kind: 'move', label: 'senator', parents: ['politician'] })
    expect(labelTranslator(project)(['athlete', 'senator'])).toEqual(['politician', 'senator'])
  })

  test('go back to the old name when a rename is undone', async () => {
    const { project, change } = await annotated()
    await change({ kind: 'rename', label: '/person', name: 'human' })
    undo(project.db, '')
    expect(labelTranslator(project)(['/human', '/human/coach'])).toEqual(['/person', '/person/coach'])
  })

  test('fall back on a known ancestor, or leave the mention untyped', async () => {
    const { project } = await annotated()
    const foreign = sentenceTranslator(project)(marked('[Ada /person/spy] met [Bo /alien]'))
    expect(foreign.mentions.map(({ labels }) => labels)).toEqual([['/person'], []])
  })

  test('stay entities when a renamed type is not in a hierarchy loaded later', async () => {
    const { project, change } = await annotated()
    await change({ kind: 'rename', label: '/food', name: 'dish' })
    await change({ kind: 'load', source: join(scratch({ 'types.txt': 'cat\n' }), 'types.txt') })
    expect(sentenceTranslator(project)(marked('[tea /food]')).mentions).toEqual([{ start: 0, end: 1, labels: [] }])
  })

  test('mean the new type once a name is used again, which the preview says', async () => {
    const { project, change } = await annotated()
    await change({ kind: 'rename', label: '/color', name: 'colour' })
    const { reusedNames } = await change({ kind: 'add', name: 'color', definition: '' })
    expect(reusedNames).toEqual([{ label: '/color', meant: ['/colour'] }])
    expect(labelTranslator(project)(['/color'])).toEqual(['/color'])
  })

  test('are still known to a build, with the parents that they had', async () => {
    const { project, change } = await annotated()
    await change({ kind: 'rename', label: '/person', name: 'human' })
    expect(hierarchyWithFormerTypes(project).withAncestors(['/person/coach'])).toEqual(['/person', '/person/coach'])
  })
})

test('after any run of edits, spans and old labels hold only current types, and undoing restores all', async () => {
  const { project, state, labels } = await annotated()
  project.db.exec('PRAGMA synchronous = OFF')
  project.setHierarchy(Hierarchy.fromLabels(['/person/coach/x', '/person/athlete', '/color', '/title/coach']))
  const start = state()
  await fc.assert(
    fc.property(fc.array(anyEdit, { maxLength: 8, size: 'max' }), (edits) => {
      for (const makeEdit of edits) {
        const edit = makeEdit(project.hierarchy)
        if (edit) changeTypes(project, edit)
      }
      const { hierarchy } = project
      const old = sentence.mentions.map((mention) => labelTranslator(project)(mention.labels))
      for (const set of [...labels().map((joined) => joined.split(' ')), ...old])
        expect(set).toEqual(hierarchy.withAncestors(set.filter((label) => hierarchy.get(label))))
      expect(hierarchyWithFormerTypes(project).findCycle(), formatHierarchy(hierarchy)).toBeUndefined()
      while (undo(project.db, ''));
      expect(state()).toEqual(start)
    }),
    runs(40),
  )
})
