import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { describe, expect, it } from 'vitest'
import { selectSentences } from '@main/project/export'
import { annotateApi } from '@shared/api/annotate'
import { exchangeApi, type ImportRequest } from '@shared/api/exchange'
import { EXPORT_FORMATS } from '@shared/formats'
import type { Sentence } from '@shared/sentence'
import { readSentences } from '@main/formats/read'
import buildProject from '@main/jobs/build'
import { finishedIds } from '@main/project/finished'
import { goldSentences, readGold } from '@main/project/gold'
import { undo } from '@main/project/history'
import { applyImport, previewImport } from '@main/project/import'
import { listLayers, readAnnotation, saveAnnotation } from '@main/project/layers'
import { setSplit } from '@main/project/pool'
import type { Project } from '@main/project/project'
import { readImport } from '@main/project/read-import'
import { sources } from '@main/project/sources'
import { assignSplits, splitShares } from '@main/project/splits'
import { readSuggestions } from '@main/project/suggestions'
import { trainingFilesIn, writeTrainingFiles } from '@main/project/training-files'
import { collect, mentionsOf } from '../formats/support'
import { testEngine } from '../support/project'
import { jsonLines, scratch } from '../support/scratch'
import { addGold } from '../support/trained-project'

type Options = Omit<ImportRequest, 'path'>

const about = (name: string, labels = ['/person'], fileid = name): Sentence => ({
  fileid,
  tokens: [name, 'was', 'here'],
  mentions: [{ start: 0, end: 1, labels }],
})
const people = (count: number) => Array.from({ length: count }, (_, index) => about(`P${index}`))
const fileOf = (content: string | object[]) =>
  join(scratch({ in: typeof content === 'string' ? content : jsonLines(content) }), 'in')

async function importPath(
  project: Project,
  path: string,
  options: Options = {},
  run: typeof applyImport | typeof previewImport = applyImport,
) {
  const request = { path, ...options }
  return run(project, await readImport(request, {}), request)
}
async function trainingFilesOf(project: Project) {
  const folder = scratch()
  await writeTrainingFiles(project, folder)
  return trainingFilesIn(folder)
}
const gold = ({ db }: Project) => goldSentences(db, finishedIds(db))
const pool = ({ db }: Project) => db.all<{ article: string; split: string }>('SELECT article, split FROM sentences')

describe('an import', () => {
  it("names a new type that differs from one of the project's only in letter case", async () => {
    const { project } = await testEngine()
    const file = fileOf([about('Ada', ['/Person']), about('Rex', ['/Animal']), about('Tib', ['/animal'])])
    const { notices } = await importPath(project, file, {}, previewImport)
    expect(notices.map(({ text }) => text.split(' differ ')[0])).toEqual([
      '“/Animal” and “/animal”',
      '“/Person” and “/person”',
    ])
  })

  it('previews without changing anything, adds unknown types, and is undone in one step', async () => {
    const { project } = await testEngine()
    const file = fileOf([about('Ada', ['/person/countess']), { mentions: [] }, about('Rex', ['PET'])])
    const preview = await importPath(project, file, { layer: 'me' }, previewImport)
    expect(preview).toMatchObject({
      skipped: 1,
      newTypes: ['/person/countess', 'PET'],
      sentences: { total: 2, fresh: 2 },
    })
    expect(pool(project)).toEqual([])

    expect(await importPath(project, file, { layer: 'me' })).toEqual(preview)
    expect(gold(project).flatMap(mentionsOf)).toEqual(['Ada=/person,/person/countess', 'Rex=PET'])
    undo(project.db, 'me')
    expect([pool(project), project.hierarchy.get('PET')]).toEqual([[], undefined])
  })

  it("makes no duplicates, and keeps the layer's version unless told otherwise", async () => {
    const { project } = await testEngine()
    await importPath(project, fileOf([about('Ada'), about('Rex')]), { layer: 'me' })
    const changed = fileOf([about('Ada'), about('Rex', ['/animal']), about('Ada')])
    expect((await importPath(project, changed, { layer: 'me' })).sentences).toMatchObject({
      total: 2,
      fresh: 0,
      differing: 1,
    })
    expect(gold(project).flatMap(mentionsOf)).toEqual(['Ada=/person', 'Rex=/person'])
    await importPath(project, changed, { layer: 'me', replace: true })
    expect(gold(project).flatMap(mentionsOf)).toEqual(['Ada=/person', 'Rex=/animal'])
  })

  it("makes no gold of suggestions, of a model's mentions, of bare text or of untyped spans", async () => {
    const { project } = await testEngine()
    await importPath(project, fileOf([about('Ada')]))
    const predicted = { ...about('Rex'), mentions: [{ start: 0, end: 1, labels: ['/animal'], origin: 'model' }] }
    await importPath(project, fileOf([predicted, { text: 'Only text.' }, about('Eve', [])]), { layer: 'me' })
    expect(gold(project)).toEqual([])
    expect([1, 2].flatMap((id) => mentionsOf(readSuggestions(project.db, id).import!))).toEqual([
      'Ada=/person',
      'Rex=/animal',
    ])
    expect(listLayers(project.db)).toMatchObject([{ name: 'me', done: 0, inProgress: 1 }])
  })

  it.each([
    ['Handbox lines', (name: string, mentions: object[]) => ({ tokens: [name], mentions })],
    [
      'Label Studio',
      (text: string, [found]: object[]) => ({
        data: { text },
        predictions: [{ result: found ? [{ value: { start: 0, end: 3, labels: ['/animal'] } }] : [] }],
      }),
    ],
  ])('makes no gold of the sentences in which a model found nothing, in %s', async (_, record) => {
    const { project } = await testEngine()
    const found = { start: 0, end: 1, labels: ['/animal'], origin: 'model' }
    await importPath(project, fileOf([record('Rex', [found]), record('Eve', [])]), { layer: 'me' })
    expect([pool(project).length, gold(project)]).toEqual([2, []])
  })

  it('keeps which spans a colleague accepted from suggestions', async () => {
    const [{ project, call }, { project: other }] = [await testEngine(), await testEngine()]
    await importPath(project, fileOf([about('Ada')]))
    const mentions = [{ start: 0, end: 1, labels: ['/person'], accepted: 'model' as const, retyped: true as const }]
    saveAnnotation(project.db, 1, 'me', { ...about('Ada'), mentions, status: 'done' })
    const folder = scratch()
    await call(exchangeApi.export, { content: { kind: 'layer', layer: 'me' }, format: 'handbox', folder, name: 'me' })
    await importPath(other, join(folder, 'me'), { layer: 'colleague' })
    expect(gold(other)[0]!.mentions).toEqual(mentions)
  })

  it("lays a colleague's work over the same sentences, whatever their tokens", async () => {
    const { project } = await testEngine()
    await importPath(
      project,
      fileOf([{ tokens: ['Ada', 'left.'], mentions: [{ start: 0, end: 1, labels: ['/person'] }] }]),
      { layer: 'me' },
    )
    await importPath(
      project,
      fileOf([
        {
          text: 'Ada left. Rex stayed.',
          label: [
            [0, 3, '/person'],
            [10, 13, '/animal'],
          ],
        },
      ]),
      { layer: 'other' },
    )
    expect(pool(project)).toHaveLength(2)
    expect(mentionsOf(readAnnotation(project.db, 1, 'other')!)).toEqual(['Ada=/person'])
    expect(gold(project)).toHaveLength(2)
  })

  it('takes each text file of a folder for an article, and each paragraph of a lone file', async () => {
    const { project } = await testEngine()
    await importPath(
      project,
      join(scratch({ 'news/a.txt': 'One came.\nTwo came.', 'news/b.txt': 'Three came.' }), 'news'),
    )
    await importPath(project, fileOf('Four came. Five came.\nSix came.'))
    expect(pool(project).map(({ article }) => article)).toEqual(['news/a', 'news/a', 'news/b', 'in#1', 'in#1', 'in#2'])
  })

  it('puts sentences in the split asked for, but never moves one', async () => {
    const { project } = await testEngine()
    await importPath(project, fileOf([about('Ada')]), { layer: 'me', split: 'test' })
    const summary = await importPath(project, fileOf([about('Ada'), about('Rex')]), { layer: 'me', split: 'train' })
    expect([summary.sentences.splitElsewhere, pool(project).map(({ split }) => split)]).toEqual([1, ['test', 'train']])
  })
})

describe('splits', () => {
  it.each([
    ['wiki-dev.jsonl', 'dev'],
    ['eng.testb', 'test'],
    ['latest.jsonl', null],
  ])('follow the name of an imported %s, but not for bare text', async (name, split) => {
    const { project } = await testEngine()
    await importPath(project, join(scratch({ [name]: jsonLines([about('Ada'), { text: 'Only text.' }]) }), name))
    expect(pool(project).map((row) => row.split)).toEqual([split, null])
  })

  it('stay as they were given, and later sentences follow their article', async () => {
    const { project, call } = await testEngine()
    await importPath(project, fileOf(people(20)), { layer: 'me' })
    const before = await assignSplits(project)
    const { fileid } = before.find(({ split }) => split === 'test')!
    await call(exchangeApi.setShares, { train: 100, dev: 0, test: 0 })
    await importPath(project, fileOf([about('Late', ['/person'], fileid), about('Other')]), { layer: 'me' })
    expect((await assignSplits(project)).map(({ split }) => split)).toEqual([
      ...before.map(({ split }) => split),
      'test',
      'train',
    ])
  })

  it('are given in batches, and never overrule one that was given meanwhile', async () => {
    const { project } = await testEngine()
    const ids = addGold(project, people(1100), 'train')
    setSplit(project.db, ids, null)
    project.settings.set(splitShares, { train: 100, dev: 0, test: 0 })
    const assigning = assignSplits(project)
    while (!pool(project)[0]!.split) await setImmediate()
    setSplit(project.db, [1100], 'test')
    const expected = [...Array(1099).fill('train'), 'test']
    expect((await assigning).map(({ split }) => split)).toEqual(expected)
    expect(pool(project).map(({ split }) => split)).toEqual(expected)
  })

  it('keep dev and test out of training, annotated or not', async () => {
    const { project } = await testEngine()
    await importPath(project, fileOf(people(200)), { layer: 'me' })
    await importPath(project, fileOf('Unread text.'), { split: 'test' })
    const files = await trainingFilesOf(project)
    const names = async (paths: string[]) => (await collect(readSentences(paths))).map(({ tokens }) => tokens[0])
    const [train, dev, excluded] = [await names(files.gold), await names([files.dev!]), await names(files.exclude)]
    expect([train.length, dev.length, excluded.length]).toEqual([140, 30, 61])
    expect(excluded).toEqual(expect.arrayContaining([...dev, 'Unread']))
    expect(train.filter((name) => excluded.includes(name))).toEqual([])
  })

  it('keep the silver of a test article out of training', async () => {
    const { project } = await testEngine()
    const road = (town: string) => `The long road finally came to [[${town}]] in the spring of that year.`
    const files = scratch({
      'pages/North.md': `${road('Oslo')} ${road('Riga')}`,
      'pages/South.md': road('Lima'),
      'kb.csv': 'title,types\nOslo,/location\nRiga,/location\nLima,/location',
    })
    project.settings.set(sources, { corpus: [join(files, 'pages')], kb: [join(files, 'kb.csv')], typeMap: '' })
    await buildProject({ folder: project.info.folder, poolOnly: false }, {})
    setSplit(project.db, [1], 'test')
    const { exclude } = await trainingFilesOf(project)
    expect((await collect(readSentences(exclude))).map(({ tokens }) => tokens[6])).toEqual(['Oslo', 'Riga'])
  })
})

describe('an export', () => {
  it('reads a large gold in parts, and has the edits that were made in between', async () => {
    const { project } = await testEngine()
    addGold(project, people(1100), 'train')
    const reading = readGold(project.db)
    saveAnnotation(project.db, 1, 'one', { ...about('P0'), status: 'flagged' })
    saveAnnotation(project.db, 2, 'one', { ...about('P1', ['/animal']), status: 'done' })
    const read = await reading
    expect([read.length, mentionsOf(read[0]!)]).toEqual([1099, ['P1=/animal']])
    expect(read).toEqual(gold(project))
    const layer = await selectSentences(project, { kind: 'layer', layer: 'one' })
    expect(layer.map(mentionsOf)).toEqual(read.map(mentionsOf))
  })

  it('writes only finished gold, and replaces a file only when told to', async () => {
    const { project, call } = await testEngine()
    const request = { content: { kind: 'gold' }, format: 'wfb', folder: scratch(), name: 'gold.jsonl' } as const
    await expect(call(exchangeApi.export, request)).rejects.toThrow(/nothing to export/)
    await expect(call(exchangeApi.export, { ...request, content: { kind: 'gold-set' } })).rejects.toThrow(/nothing to/)
    await importPath(project, fileOf([about('Ada'), about('Eve', [])]), { layer: 'me' })
    const file = join(request.folder, request.name)
    expect(await call(exchangeApi.export, request)).toEqual({ written: [file] })
    expect((await collect(readSentences([file]))).flatMap(mentionsOf)).toEqual(['Ada=/person'])
    expect(await call(exchangeApi.export, { ...request, format: 'conll' })).toEqual({ exists: file })
    await call(exchangeApi.export, { ...request, format: 'conll', overwrite: true })
    expect(readFileSync(file, 'utf8')).toMatch(/^Ada\tB-/)
  })

  it.each(EXPORT_FORMATS)('of a gold set in %s comes back into another project with its splits', async (format) => {
    const [{ project, call }, { project: other }] = [await testEngine(), await testEngine()]
    await importPath(project, fileOf(people(10)), { layer: 'me' })
    const request = { content: { kind: 'gold-set' }, format, folder: scratch(), name: 'set' } as const
    await call(exchangeApi.export, request)
    expect(await call(exchangeApi.export, { ...request, overwrite: true })).toHaveProperty('written')
    await importPath(other, join(request.folder, 'set'), { layer: 'me' })
    const splitsOf = (of: Project) =>
      gold(of)
        .map((sentence) => `${mentionsOf(sentence)} ${sentence.split}`)
        .sort()
    expect(splitsOf(other)).toEqual(splitsOf(project))
    expect(new Set(gold(other).map(({ split }) => split)).size).toBe(3)
  })

  it('of a gold set has a card with counts, coverage, agreement and the share accepted', async () => {
    const { project, call } = await testEngine()
    await importPath(project, fileOf(people(21)), { layer: 'me' })
    await importPath(project, fileOf([about('P0'), about('P1', ['/animal'])]), { layer: '<b>other' })
    const accepted = { start: 0, end: 1, labels: ['/person'], accepted: 'model' as const }
    saveAnnotation(project.db, 3, 'me', { ...about('P2'), mentions: [accepted], status: 'done' })
    await call(annotateApi.setGuidelines, { before: '', text: 'Leave out “the”.' })
    const folder = scratch()
    await call(exchangeApi.export, { content: { kind: 'gold-set' }, format: 'wfb', folder, name: 'set' })

    const read = (name: string) => readFileSync(join(folder, 'set', name), 'utf8')
    expect(readdirSync(join(folder, 'set')).sort()).toEqual([
      'README.md',
      'dev.jsonl',
      'handbox-card.json',
      'test.jsonl',
      'train.jsonl',
      'types.tsv',
    ])
    expect(JSON.parse(read('handbox-card.json'))).toMatchObject({
      splits: { train: { sentences: 14 }, dev: { sentences: 3 }, test: { sentences: 3 } },
      coverage: { target: 10, types: 118, used: 1, atTarget: 1 },
      provenance: { drawn: 19, model: 1 },
      agreement: [{ sentences: 2, boundaryF1: 100, typeAgreement: 50 }],
      disputed: 1,
    })
    expect(read('README.md')).toContain('## Guidelines\n\nLeave out “the”.')
    expect(read('README.md')).toContain('| Accepted from a model | 1 | 5.0% |')
    expect(read('README.md')).toContain('| \\<b\\>other | 2 |')
  })
})
