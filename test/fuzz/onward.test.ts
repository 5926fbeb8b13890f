// What a reader lets through must not break the steps that come after it.
import { cpSync, readFileSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect } from 'vitest'
import { packagePath } from '@main/files/package-path'
import { readSentences } from '@main/formats/read'
import { writeSentences } from '@main/formats/write'
import { Recogniser } from '@main/inference/recogniser'
import buildProject from '@main/jobs/build'
import { selectSentences } from '@main/project/export'
import { applyImport } from '@main/project/import'
import { Project } from '@main/project/project'
import { readImport } from '@main/project/read-import'
import { sources } from '@main/project/sources'
import { readCoverage } from '@main/queue/queue'
import { EXPORT_FORMATS } from '@shared/formats'
import { sentenceKey } from '@shared/sentence'
import { runs } from '../support/runs'
import { jsonLines, scratch } from '../support/scratch'
import { collect } from '../support/sources'
import { fuzzEach } from './fuzz'
import { ANNOTATIONS } from './samples'

async function inNewProject<Result>(work: (project: Project) => Promise<Result>): Promise<Result> {
  const project = await Project.create(scratch())
  try {
    const result = await work(project)
    // Every stored value must be readable.
    for (const { name } of project.db.all<{ name: string }>(`SELECT name FROM sqlite_schema WHERE type = 'table'`))
      project.db.all(`SELECT * FROM "${name}"`)
    return result
  } finally {
    project.close()
    rmSync(project.info.folder, { recursive: true })
  }
}

/** From here on there is nothing left for the user to mend. */
const unexpected = (cause: Error): never => {
  throw new Error(cause.message, { cause })
}

const { handbox, doccano, conll } = ANNOTATIONS
fuzzEach(
  'import and export',
  { handbox, doccano, conll },
  async (path) => {
    const request = { path, layer: 'one' }
    const read = await readImport(request, {})
    return inNewProject(async (project) => {
      await applyImport(project, read, request)
      await readCoverage(project)
      const sentences = await selectSentences(project, { kind: 'layer', layer: 'one' })
      if (sentences.length === 0) return 0
      for (const format of EXPORT_FORMATS.filter((format) => format !== 'ufet')) {
        const { paths } = await writeSentences(project.path(format), sentences, format).catch(unexpected)
        const back = await collect(readSentences([paths[0]])).catch(unexpected)
        // UTF-8 cannot hold half a character, and CoNLL writes a space in a token as an underscore.
        const words = (some: typeof back) =>
          some.map(({ tokens }) =>
            sentenceKey(tokens)
              .replace(/\p{Cs}/gu, '\ufffd')
              .replaceAll('_', ''),
          )
        expect(words(back), format).toEqual(words(sentences))
      }
      return sentences.length
    })
  },
  runs(10),
)

const text =
  'The long road of the poet finally came to Oslo, and she stayed in Oslo for the rest of a life that was long.'
const SOURCES = {
  corpus: jsonLines([{ title: 'Ada Reed', text, links: [{ start: 42, end: 46, target: 'Oslo' }] }]),
  kb: jsonLines([
    { title: 'Ada Reed', types: ['/person'], aliases: ['Reed'], redirects: ['Ada'] },
    { title: 'Oslo', types: ['/location/city'] },
  ]),
}
const sound = scratch(SOURCES)
fuzzEach(
  'build',
  SOURCES,
  (file) =>
    inNewProject(async (project) => {
      const [corpus, kb] = ['corpus', 'kb'].map((name) => [name === basename(file) ? file : join(sound, name)])
      project.settings.set(sources, { corpus, kb, typeMap: '' })
      await buildProject({ folder: project.info.folder, poolOnly: false }, {})
      return project.db.all('SELECT id FROM sentences').length
    }),
  runs(10),
)

const MODEL = packagePath('test/fixtures/format-1/project/models/1')
const oneLine = (name: string) => [name, JSON.stringify(JSON.parse(readFileSync(join(MODEL, name), 'utf8')))]
fuzzEach(
  'model',
  Object.fromEntries(['handbox-model.json', 'tokenizer.json'].map(oneLine)),
  async (file) => {
    const folder = join(file, '..')
    cpSync(MODEL, folder, { recursive: true, force: false })
    const recogniser = await Recogniser.load(folder)
    const sentence = { tokens: text.split(' '), mentions: [{ start: 4, end: 6, labels: [] }] }
    try {
      await recogniser.predict([sentence])
      return (await recogniser.predict([sentence], { goldSpans: true }))[0].mentions[0].labels.length
    } finally {
      await recogniser.release()
    }
  },
  runs(10),
)
