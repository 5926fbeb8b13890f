// A model that was trained before the project's types changed.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import ort from 'onnxruntime-node'
import { expect, test } from 'vitest'
import analyseRun from '@main/jobs/analyse'
import exportRun from '@main/jobs/export-model'
import { typesApi } from '@shared/api/types'
import { FORMAT_1 } from '../support/format-1'
import { testEngine } from '../support/project'
import { scratch } from '../support/scratch'
import { toySentences } from '../support/toy-data'
import { addGold, adoptModel } from '../support/trained-project'

async function createProjectWithModel() {
  const { project, call } = await testEngine()
  const run = await adoptModel(project, join(FORMAT_1, 'project/models/1'))
  return { project, call, run, folder: project.info.folder }
}

test('an ONNX export has the current types, and a merged type has the higher of its two probabilities', async () => {
  const { call, run, folder } = await createProjectWithModel()
  const pooled = new ort.Tensor(
    Float32Array.from({ length: 64 }, (_, index) => Math.sin(index)),
    [2, 32],
  )
  async function exportAndRun() {
    const out = join(scratch(), 'onnx')
    await exportRun({ folder, run, out })
    const { types } = JSON.parse(readFileSync(join(out, 'labels.json'), 'utf8'))
    const { probabilities } = await (await ort.InferenceSession.create(join(out, 'typer.onnx'))).run({ pooled })
    expect(probabilities.dims).toEqual([2, types.length])
    const labels = types.map(({ label }) => label)
    expect(labels).toEqual(expect.arrayContaining(types.flatMap(({ parents }) => parents)))
    return Object.fromEntries(labels.map((label, index) => [label, probabilities.data[types.length + index]]))
  }

  const before = await exportAndRun()
  await call(typesApi.change, { kind: 'rename', label: '/location/city', name: 'town' })
  await call(typesApi.change, { kind: 'merge', label: '/person/actor', into: '/person/author' })
  await call(typesApi.change, { kind: 'delete', label: '/food' })
  await call(typesApi.change, { kind: 'add', name: 'condition', definition: '' })
  await call(typesApi.change, { kind: 'move', label: '/disease', parents: ['/condition'] })

  const { '/location/city': city, '/person/actor': actor, '/food': food, '/disease': disease, ...unchanged } = before
  expect([city, actor, food, disease]).not.toContain(undefined)
  expect(actor).not.toBe(before['/person/author'])
  expect(await exportAndRun()).toEqual({
    ...unchanged,
    '/location/town': city,
    '/person/author': Math.max(actor, before['/person/author']),
    '/condition': disease,
    '/condition/disease': disease,
  })
})

test('a merge, or a new parent, does not turn correct predictions into errors or doubts', async () => {
  const { project, call, run, folder } = await createProjectWithModel()
  const sentences = toySentences(30, 2).filter(({ mentions }) =>
    mentions.every(({ labels }) => labels[0] !== '/animal'),
  )
  addGold(project, sentences, 'dev')
  async function getFigures() {
    const { result } = await analyseRun({ folder, run, split: 'dev', goldSpans: true, patch: '' }, {})
    return { strictF1: result.scores.strict.f1, doubtCount: result.doubtCount }
  }
  const before = await getFigures()
  expect(before.strictF1).toBeGreaterThan(50)
  await call(typesApi.change, { kind: 'merge', label: '/person/author', into: '/person/actor' })
  await call(typesApi.change, { kind: 'add', name: 'thing', definition: '' })
  await call(typesApi.change, { kind: 'move', label: '/location', parents: ['/thing'] })
  expect(await getFigures()).toEqual(before)
})
