import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { writeFileAtomic } from '@main/files/atomic'
import buildProject from '@main/jobs/build'
import importJob from '@main/jobs/import'
import { findImportedSilver } from '@main/project/article-links'
import { beginRun, begunFolder, resumeRun } from '@main/project/begun-run'
import { readGold } from '@main/project/gold'
import { undo } from '@main/project/history'
import { saveAnnotation } from '@main/project/layers'
import { readSentence } from '@main/project/pool'
import type { Project } from '@main/project/project'
import { exposedTo, readRun, recordRun, runFolder } from '@main/project/runs'
import { sources } from '@main/project/sources'
import { assignSplits, splitShares } from '@main/project/splits'
import { trainingFilesIn, writeTrainingFiles } from '@main/project/training-files'
import { readTrainingData } from '@main/training/data'
import { exchangeApi, type ExportSelection, type ImportRequest, type ImportSummary } from '@shared/api/exchange'
import { trainApi, TrainSettings } from '@shared/api/train'
import { seededRandom } from '@shared/random'
import { testEngine } from '../support/project'
import { jsonLines, scratch } from '../support/scratch'
import {
  countNames,
  createBratPair,
  createRoadGold,
  createSentence,
  createSentences,
  formatConll,
  ROAD_CORPUS,
} from './support'

/** Imports the one file of `files`, or else their directory, as gold. */
async function importFiles(project: Project, files: Record<string, string>, options: Partial<ImportRequest> = {}) {
  const names = Object.keys(files)
  const request = { path: join(scratch(files), names.length === 1 ? names[0] : ''), layer: 'me', ...options }
  return (await importJob({ folder: project.info.folder, request, isPreview: false }, {})) as ImportSummary
}

async function countSplits(project: Project) {
  const bySplit = Object.groupBy(await assignSplits(project), ({ split }) => split)
  return Object.fromEntries(Object.entries(bySplit).map(([split, sentences]) => [split, countNames(sentences)]))
}

async function readProjectData(project: Project) {
  const directory = scratch()
  await writeTrainingFiles(project, directory)
  return readTrainingData({ ...trainingFilesIn(directory), out: '' }, seededRandom(1))
}

const listArticles = async ({ db }: Project) => (await readGold(db)).map(({ fileid }) => fileid)
const assignAllToTrain = ({ settings }: Project) => settings.set(splitShares, { train: 100, dev: 0, test: 0 })
const [train, dev, test] = [createSentences('Tara', 16), createSentences('Dov', 2), createSentences('Tess', 2)]

describe('an imported split', () => {
  it.each([
    ['eng.train', 'eng.testa', 'eng.testb'],
    ['training/a.conll', 'val/a.conll', 'TestData/a.conll'],
  ])('stays as published in %s, %s and %s, and overlaps stay held out', async (...names) => {
    const { project } = await testEngine()
    const contents = [[...train, dev[0], test[0]], dev, test].map(formatConll)
    const summary = await importFiles(project, Object.fromEntries(names.map((name, at) => [name, contents[at]])))
    expect(summary).toMatchObject({
      splits: { train: 16, dev: 2, test: 2, unassigned: 0 },
      sentences: { overlapping: 2, moved: 0 },
    })
    expect(await countSplits(project)).toEqual({ train: { Tara: 16 }, dev: { Dov: 2 }, test: { Tess: 2 } })
    // A small dev split is stopped on, so that no gold is held out twice.
    const data = await readProjectData(project)
    expect([countNames(data.gold), countNames(data.dev)]).toEqual([{ Tara: 16 }, { Dov: 2 }])
  })

  it("follows each record's own field, unless the request leaves it unassigned", async () => {
    const records = ['train', 'validation', 'test', 'test'].map((split, at) => ({ ...train[at], split }))
    const splitsAfter = async (options = {}) =>
      (await importFiles((await testEngine()).project, { 'all.jsonl': jsonLines(records) }, options)).splits
    expect(await splitsAfter()).toEqual({ train: 1, dev: 1, test: 2, unassigned: 0 })
    expect(await splitsAfter({ split: 'unassigned' })).toEqual({ train: 0, dev: 0, test: 0, unassigned: 4 })
  })

  it('keeps the annotation that the held-out split has', async () => {
    const { project } = await testEngine()
    const unannotated = { ...dev[0], mentions: [] }
    await importFiles(project, { 'train.jsonl': jsonLines([unannotated]), 'valid.jsonl': jsonLines([dev[0]]) })
    expect(await readGold(project.db)).toMatchObject([{ split: 'dev', mentions: dev[0].mentions }])
  })

  describe.each(['NFC', 'NFD'])('that repeats a sentence in %s', (form) => {
    const trainFile = { 'train.conll': formatConll([...train, createSentence('José')]) }
    const testFile = { 'test.conll': formatConll([createSentence('José'.normalize(form))]) }

    it('holds it out when test comes first', async () => {
      const { project } = await testEngine()
      await importFiles(project, testFile)
      expect((await importFiles(project, trainFile)).sentences).toMatchObject({ overlapping: 1, moved: 0 })
      expect((await countSplits(project)).train).toEqual({ Tara: 16 })
    })

    it('holds it out when train comes first, until the import is undone', async () => {
      const { project } = await testEngine()
      await importFiles(project, trainFile)
      expect((await importFiles(project, testFile)).sentences).toMatchObject({ overlapping: 1, moved: 1 })
      expect((await countSplits(project)).train).toEqual({ Tara: 16 })
      undo(project.db, 'me')
      expect(await countSplits(project)).toEqual({ train: { Tara: 16, José: 1 } })
    })

    it('takes along an unassigned twin and its article', async () => {
      const { project } = await testEngine()
      assignAllToTrain(project)
      await importFiles(project, { 'all.jsonl': jsonLines(createSentences('José', 3, 'José Varn')) })
      await importFiles(project, testFile)
      expect(Object.keys(await countSplits(project))).toEqual(['test'])
    })
  })

  it('takes along the rest of an article that is imported later', async () => {
    const { project } = await testEngine()
    assignAllToTrain(project)
    await importFiles(project, { 'test.conll': formatConll([createSentence('Mira')]) })
    await importFiles(project, { 'all.jsonl': jsonLines([...createSentences('Mira', 3, 'Mira Toll'), ...train]) })
    expect(await countSplits(project)).toEqual({ train: { Tara: 16 }, test: { Mira: 3 } })
  })

  it.each([
    ['all.jsonl', { Tara: 16 }],
    ['train.jsonl', { Tara: 16, Mira: 2 }],
  ])('keeps its article out of the training on %s, unless that is a published split', async (name, expected) => {
    const { project } = await testEngine()
    const [first, ...rest] = createSentences('Mira', 3, 'Mira Toll')
    assignAllToTrain(project)
    await importFiles(project, { [name]: jsonLines([...rest, ...train]) })
    await assignSplits(project)
    await importFiles(project, { 'dev.jsonl': jsonLines([first]) })
    expect(countNames((await readProjectData(project)).gold)).toEqual(expected)
  })
})

it('an import counts an overlap once, however it is spelled, and no mention of a repeated sentence', async () => {
  const { project } = await testEngine()
  const { sentences, mentions } = await importFiles(project, {
    'train.conll': formatConll([...train, train[0], createSentence('TESS')]),
    'test.conll': formatConll(test),
  })
  expect([sentences.overlapping, sentences.total, mentions]).toEqual([1, 19, 19])
})

it('a CoNLL file under a single -DOCSTART- is divided by the shares', async () => {
  const { project } = await testEngine()
  await importFiles(project, { 'project.conll': `-DOCSTART-\tO\n\n${formatConll(createSentences('Tara', 20))}` })
  expect(await countSplits(project)).toEqual({ train: { Tara: 14 }, dev: { Tara: 3 }, test: { Tara: 3 } })
})

it('a resumed training leaves out what has been held out since it began', async () => {
  const { project, call } = await testEngine()
  await importFiles(project, { 'train.conll': formatConll([...train, ...test]), 'dev.conll': formatConll(dev) })
  const { id } = await beginRun(project, { settings: TrainSettings.parse({}) })
  await writeFileAtomic(`${runFolder(project, id)}.handbox-checkpoint/checkpoint.json`, '{}')
  await importFiles(project, { 'test.conll': formatConll(test) })
  expect(await call(trainApi.status)).toMatchObject({ interrupted: true, heldOutSince: 2 })

  const { exposure } = await resumeRun(project)
  const { gold } = await readTrainingData({ ...trainingFilesIn(begunFolder(project)), out: '' }, seededRandom(1))
  expect([countNames(gold), exposure.gold.length, exposure.heldOut.length]).toEqual([{ Tara: 16 }, 16, 4])
})

it('an export of all the gold as one file says that it does not mark the held-out sentences', async () => {
  const { project, call } = await testEngine()
  await importFiles(project, { 'train.conll': formatConll(train), 'test.conll': formatConll(test) })
  const listLosses = async (content: ExportSelection['content']) =>
    (await call(exchangeApi.previewExport, { content, format: 'handbox' })).losses
  expect(await listLosses({ kind: 'gold' })).toMatchObject([{ what: expect.stringContaining('held out'), count: 2 }])
  expect([await listLosses({ kind: 'gold', split: 'test' }), await listLosses({ kind: 'gold-set' })]).toEqual([[], []])
})

it('an imported sentence that the silver has too counts as trained on by an earlier model', async () => {
  const { project } = await testEngine()
  const root = scratch(ROAD_CORPUS)
  project.settings.set(sources, { corpus: [join(root, 'pages')], kb: [join(root, 'kb.csv')], typeMap: '' })
  await buildProject({ folder: project.info.folder, poolOnly: false }, {})
  const summary: any = { sentences: { silver: 4 } }
  const exposure = { gold: [], heldOut: [] }
  recordRun(project, { id: 1, scoredOnGold: false, settings: TrainSettings.parse({}), summary, exposure })
  await importFiles(project, { 'test.jsonl': jsonLines([createRoadGold('OSLO'), createRoadGold('Kyiv')]) })

  const gold = await readGold(project.db)
  const exposed = exposedTo(project, readRun(project, 1), gold, await findImportedSilver(project, gold))
  expect(exposed).toMatchObject([{ source: 'imported', tokens: createRoadGold('OSLO').tokens }])
})

describe('two files of one name', () => {
  const createDocument = (name: string, count = 2) => ({
    text: createSentences(name, count)
      .map(({ tokens }) => `${tokens.join(' ')}.`)
      .join(' '),
    label: [[0, name.length, '/person']],
  })

  it.each([
    ['documents', (name: string, count: number) => jsonLines([createDocument(name, count)]), 'all.jsonl#1'],
    ['numbered articles', (name: string, count: number) => jsonLines(createSentences(name, count, '0')), '0'],
  ])('with %s share no article, but a longer copy of one does', async (_, format, id) => {
    const { project } = await testEngine()
    assignAllToTrain(project)
    await importFiles(project, { 'all.jsonl': format('Tess', 2) }, { split: 'test' })
    await importFiles(project, { 'all.jsonl': format('Tara', 2) })
    await importFiles(project, { 'all.jsonl': format('Tara', 3) })
    await importFiles(project, { 'all.jsonl': format('Tess', 3) })
    const copy = `${id} (2)`
    expect(await listArticles(project)).toEqual([id, id, copy, copy, copy, id])
    expect(await countSplits(project)).toEqual({ train: { Tara: 3 }, test: { Tess: 3 } })
  })

  it('share no article within one import', async () => {
    const { project } = await testEngine()
    await importFiles(project, { ...createBratPair('a/report', 'Mira'), ...createBratPair('b/report', 'Jon') })
    expect(await listArticles(project)).toEqual(['report', 'report (2)'])
  })

  it('share an article whose sentences they number in turn', async () => {
    const { project } = await testEngine()
    for (const sentence of createSentences('Mira', 2, '12'))
      await importFiles(project, { 'all.jsonl': jsonLines([sentence]) })
    expect(await listArticles(project)).toEqual(['12', '12'])
  })
})

describe.each([
  ['a kept sentence without an id', createRoadGold('Oslo')],
  ['a rejected sentence with another id', createRoadGold('Zork Vale and Riga', '7')],
  ['a sentence in other letter case', createRoadGold('OSLO')],
])("the build's article of %s", (_, heldOut) => {
  it.each(['before', 'after'])('stays out when the gold came %s the build', async (order) => {
    const { project } = await testEngine()
    const root = scratch(ROAD_CORPUS)
    project.settings.set(sources, { corpus: [join(root, 'pages')], kb: [join(root, 'kb.csv')], typeMap: '' })
    const steps = [
      () => importFiles(project, { 'dev.jsonl': jsonLines([heldOut]) }),
      () => buildProject({ folder: project.info.folder, poolOnly: false }, {}),
    ]
    for (const step of order === 'before' ? steps : steps.toReversed()) await step()
    const { silver, dev: slice } = await readProjectData(project)
    expect([...silver, ...slice].map(({ tokens }) => tokens[6]).sort()).toEqual(['Lima', 'Rome'])

    assignAllToTrain(project)
    const { id } = project.db.get<{ id: number }>(`SELECT id FROM sentences WHERE tokens LIKE '%Bern%'`)
    saveAnnotation(project.db, id, 'me', { ...readSentence(project.db, id), status: 'done' })
    expect(Object.keys(await countSplits(project))).toEqual(['dev'])
  })
})
