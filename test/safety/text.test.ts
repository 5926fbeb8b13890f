import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { loadHierarchy } from '@main/formats/hierarchy'
import buildProject from '@main/jobs/build'
import { applyImport } from '@main/project/import'
import { readImport } from '@main/project/read-import'
import { sources } from '@main/project/sources'
import { annotateApi } from '@shared/api/annotate'
import { exchangeApi } from '@shared/api/exchange'
import { reviewApi } from '@shared/api/review'
import { typesApi } from '@shared/api/types'
import { cellText, inertCell } from '@shared/cells'
import { Hierarchy } from '@shared/hierarchy'
import { AWKWARD } from '../support/awkward'
import { readNote, writeNote } from '../support/edits'
import { testEngine } from '../support/project'
import { jsonLines, scratch } from '../support/scratch'

/** A sentence for each awkward text, which is also its mention's type. */
async function awkwardProject() {
  const engine = await testEngine()
  const sentences = AWKWARD.map((text) => ({
    tokens: [text, 'Oslo'],
    mentions: [{ start: 0, end: 1, labels: [text] }],
  }))
  const request = { path: join(scratch({ 'a.jsonl': jsonLines(sentences) }), 'a.jsonl'), layer: '<b>|two' }
  await applyImport(engine.project, await readImport(request, {}), request)
  return engine
}

test('words, types, names and notes are stored and searched as they are', async () => {
  const { call, project } = await awkwardProject()
  const search = (query: string) => call(annotateApi.concordance, { annotator: 'one', query, matchCase: true })
  for (const [index, text] of AWKWARD.entries()) {
    await writeNote(call, index + 1, text, text)
    expect(await readNote(call, index + 1, text)).toBe(text)
    expect((await search(text)).found.map(({ sentence }) => sentence.tokens[0])).toEqual([text])
  }
  expect(project.hierarchy.labels).toEqual(expect.arrayContaining([...AWKWARD, '/person']))
  const syntax = fc.string({ unit: fc.constantFrom(...'"\'*^:(){}+-\\\0', ' ', 'AND', 'NEAR', 'Oslo'), minLength: 1 })
  await fc.assert(fc.property(syntax, async (query) => void (await search(`z${query}`))))
})

test('half a character in a type, a definition or a title leaves the project readable', async () => {
  const { call, project } = await testEngine()
  const cut = 'Cut \ud83d'
  const text = 'The long road finally came to Oslo in the spring of that year.'
  const files = scratch({
    'a.jsonl': jsonLines([
      { fileid: cut, tokens: [cut, 'x'], mentions: [{ start: 0, end: 1, labels: ['/person', `/${cut}`] }] },
    ]),
    'corpus.jsonl': jsonLines([{ title: cut, text, links: [{ start: 30, end: 34, target: 'Oslo' }] }]),
    'kb.csv': 'title,types\nOslo,/location',
  })
  const request = { path: join(files, 'a.jsonl'), layer: 'one' }
  await applyImport(project, await readImport(request, {}), request)
  await call(typesApi.change, { kind: 'define', label: '/person', definition: cut })
  project.settings.set(sources, { corpus: [join(files, 'corpus.jsonl')], kb: [join(files, 'kb.csv')], typeMap: '' })
  await buildProject({ folder: project.info.folder, poolOnly: false }, {})

  const [{ sentence, annotation }] = await call(annotateApi.read, { annotator: 'one', ids: [1] })
  expect([sentence.fileid, sentence.tokens[0], annotation.mentions[0].labels]).toEqual(['Cut \ufffd', cut, ['/person']])
  expect(project.hierarchy.get('/person').definition).toBe('Cut \ufffd')
  expect(JSON.stringify(await call(reviewApi.articles, { query: '' }))).toContain('Cut \ufffd')
})

test('an exported gold set has no formula in its table of types and no markup in its card', async () => {
  const { call, project } = await awkwardProject()
  const { entries } = project.hierarchy
  project.setHierarchy(new Hierarchy(entries.map((entry) => ({ ...entry, definition: '"=1+1"' }))))
  const folder = scratch()
  await call(exchangeApi.export, { content: { kind: 'gold-set' }, format: 'wfb', folder, name: 'gold' })
  const types = join(folder, 'gold', 'types.tsv')
  expect(readFileSync(types, 'utf8')).not.toMatch(/(^|\t)"?[=+@-]/m)
  expect((await loadHierarchy(types)).entries).toEqual(project.hierarchy.entries)
  const card = readFileSync(join(folder, 'gold', 'README.md'), 'utf8')
  expect(card).toContain('\\<b\\>\\|two')
  expect(card).not.toMatch(/[^\\]</)
})

test('any text comes back from its cell', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'\'"=+-@ a') })
  await fc.assert(fc.property(text, (given) => void expect(cellText(inertCell(given))).toBe(given)))
})
