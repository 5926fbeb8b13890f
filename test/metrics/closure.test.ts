import { join } from 'node:path'
import { expect, test } from 'vitest'
import { evaluate } from '@main/formats/evaluate'
import { Hierarchy } from '@shared/hierarchy'
import { score } from '@shared/metrics'
import { handbox } from '../support/cli'
import { jsonLines, scratch } from '../support/scratch'

const createSentence = (...labels: string[]) => ({ tokens: ['Ines', 'sang'], mentions: [{ start: 0, end: 1, labels }] })
const EDGES = 'singer -> artist\nartist -> person\n'

test.each([
  ['leaf-only gold', ['/person/artist/singer'], ['/person', '/person/artist', '/person/artist/singer'], 100, 100],
  ['a leaf-only prediction', ['/person', '/person/artist'], ['/person/artist'], 100, 100],
  ['siblings, which share their parent', ['/person/artist'], ['/person/coach'], 0, 50],
  ['names that are not paths', ['person/artist'], ['person'], 0, 0],
])('scores %s over ancestors', (_, gold, predicted, strict, micro) => {
  const scores = score([createSentence(...gold)], [createSentence(...predicted)])
  expect([scores.strict.f1, scores.micro.f1]).toEqual([strict, micro])
})

test('the parents that a hierarchy declares replace those of a path', () => {
  const hierarchy = new Hierarchy([{ label: '/a/b', parents: ['/c'], definition: '' }])
  expect(score([createSentence('/a/b')], [createSentence('/a/b', '/c')], hierarchy).strict.f1).toBe(100)
})

test('evaluate --types gives ancestors to names, and prints counts and intervals', async () => {
  const directory = scratch({
    'gold.jsonl': jsonLines([createSentence('singer')]),
    'predicted.jsonl': jsonLines([createSentence('artist', 'person', 'singer')]),
    'edges.txt': EDGES,
  })
  const command = ['evaluate', '--gold', join(directory, 'gold.jsonl'), '--pred', join(directory, 'predicted.jsonl')]
  const types = ['--types', join(directory, 'edges.txt')]
  expect(JSON.parse((await handbox([...command, '--json'])).stdout).strict.f1).toBe(0)
  expect(JSON.parse((await handbox([...command, ...types, '--json'])).stdout).strict).toMatchObject({
    f1: 100,
    counts: { sentences: 1, gold: 1, predicted: 1 },
    intervals: { f1: { low: expect.closeTo(6, 0), high: 100 } },
  })
  const { stdout } = await handbox([...command, ...types])
  expect(stdout).toMatch(/^strict( +100\.00){3}( +[56]\.\d–100\.0){3}$/m)
  expect(stdout).toContain('too few sentences')
})

test("a gold export's own hierarchy is the default, and a type outside it is reported", async () => {
  const directory = scratch({
    'export/handbox-card.json': '{}',
    'export/types.tsv': EDGES,
    'export/dev.jsonl': jsonLines([createSentence('artist', 'person', 'singer'), createSentence('person')]),
    'predicted.jsonl': jsonLines([createSentence('singer'), createSentence('robot')]),
  })
  const { strict, warnings } = await evaluate({
    gold: join(directory, 'export/dev.jsonl'),
    predicted: join(directory, 'predicted.jsonl'),
  })
  expect(strict.f1).toBe(50)
  expect(warnings).toEqual([expect.stringMatching(/not in the hierarchy.*: robot\.$/)])
})

test('evaluate reads both files with the field mapping', async () => {
  const file = join(
    scratch({ 'tags.jsonl': jsonLines([{ tokens: ['Ines', 'sang'], ner_tags: [1, 0] }]) }),
    'tags.jsonl',
  )
  const { stdout } = await handbox(['evaluate', '--gold', file, '--pred', file, '--tag-names', 'O,B-PER', '--json'])
  expect(JSON.parse(stdout).strict).toMatchObject({ f1: 100, counts: { gold: 1, predicted: 1 } })
})
