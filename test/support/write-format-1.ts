// npm run build && npx tsx test/support/write-format-1.ts
// Writes the fixtures of format 1. Once that format is released they are never written again: a change needs a migration.
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { restore } from '@main/project/backups'
import { Database } from '@main/project/database'
import { PROJECT_FORMAT } from '@main/project/migrations'
import { annotateApi } from '@shared/api/annotate'
import { backupsApi } from '@shared/api/backups'
import { dataApi } from '@shared/api/data'
import { exchangeApi } from '@shared/api/exchange'
import { reviewApi } from '@shared/api/review'
import { trainApi } from '@shared/api/train'
import { jobEnded, writeNote } from './edits'
import { FORMAT_1, modelAnswers, projectContents } from './format-1'
import { serve } from './serve'
import { tinyEncoder } from './tiny-encoder'
import { toySentences } from './toy-data'

if (PROJECT_FORMAT !== 1) throw new Error('This Handbox no longer writes format 1.')

const PAGE =
  'The long road finally came to [[Oslo]] in the spring. It had left [[Paris]] a year before, and Oslo was glad.'

const work = mkdtempSync(join(tmpdir(), 'handbox-fixture-'))
const [project, encoder] = [join(work, 'project'), await tinyEncoder()]
const { call, stop } = await serve({ project, env: { HANDBOX_ENCODER: encoder } })
try {
  mkdirSync(join(project, 'sources'))
  writeFileSync(join(project, 'sources', 'Journey.md'), PAGE)
  writeFileSync(join(project, 'sources', 'kb.csv'), 'title,types\nOslo,/location/city\nParis,/location/city\n')
  writeFileSync(join(work, 'gold.json'), JSON.stringify(toySentences(40)))

  await call(dataApi.saveSources, { corpus: ['sources/Journey.md'], kb: ['sources/kb.csv'], typeMap: '' })
  await call(reviewApi.decide, { kind: 'link', name: 'Paris', entity: 'Paris', verdict: { labels: ['/location'] } })
  await call(dataApi.build)
  await jobEnded(call, 'build')
  await call(exchangeApi.import, { path: join(work, 'gold.json'), layer: 'two', split: 'train' })
  await call(annotateApi.setGuidelines, { before: '', text: 'Mark every town.' })
  await call(trainApi.start)
  await jobEnded(call, 'train')
  await jobEnded(call, 'predict')
  for (const note of ['first', 'second']) await writeNote(call, 1, note)

  // A restored backup is the project without its locks and working files.
  const copy = await restore((await call(backupsApi.make, { parent: work }))!, work)
  forgetEncoderPath(copy)
  const contents = { project: await projectContents(call), model: await modelAnswers(copy) }
  rmSync(FORMAT_1, { recursive: true, force: true })
  cpSync(copy, join(FORMAT_1, 'project'), { recursive: true, filter: (path) => !/-(wal|shm)$/.test(path) })
  cpSync(join(project, 'handbox.json'), join(FORMAT_1, 'project', 'handbox.json'))
  writeFileSync(join(FORMAT_1, 'contents.json'), JSON.stringify(contents) + '\n')
} finally {
  await stop()
  rmSync(work, { recursive: true })
}

/** The encoder's temporary folder is no part of the format. */
function forgetEncoderPath(folder: string): void {
  const [from, to] = [JSON.stringify(encoder), '"tiny-encoder"']
  for (const name of ['handbox-model.json', 'training.json']) {
    const file = join(folder, 'models', '1', name)
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll(from, to))
  }
  const db = new Database(join(folder, 'project.db'))
  for (const { name } of db.all<{ name: string }>(
    `SELECT name FROM pragma_table_info('training_runs') WHERE type = 'TEXT'`,
  ))
    db.run(`UPDATE training_runs SET ${name} = replace(${name}, ?, ?)`, from, to)
  db.exec('VACUUM')
  db.close()
}
