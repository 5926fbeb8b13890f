// The four kinds of work that the kills benchmark interrupts, and how each one's result is judged.
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { samplePaths } from '@main/files/sample'
import { WORK } from '@main/hands/work-folder'
import { readModel } from '@main/model/folder'
import { saveAnnotation } from '@main/project/layers'
import { addSentences, setSplit } from '@main/project/pool'
import { Project } from '@main/project/project'
import { sources } from '@main/project/sources'
import { hasCheckpoint } from '@main/training/checkpoints'
import type { Status } from '@shared/annotation'
import { annotateApi } from '@shared/api/annotate'
import { dataApi } from '@shared/api/data'
import { exchangeApi } from '@shared/api/exchange'
import type { Unfinished } from '@shared/api/jobs'
import { trainApi } from '@shared/api/train'
import { jobEnded, numberedSentences } from '../../support/edits'
import type { Served } from '../../support/serve'
import { tinyEncoder } from '../../support/tiny-encoder'
import { toySentences } from '../../support/toy-data'
import { ANNOTATED } from './annotator'

type WentOn = (server: Served) => Promise<boolean>

export interface Trial {
  name: string
  env?: Record<string, string>
  /** Of the sentences that are edited meanwhile. */
  status?: Status
  prepare(project: string): Promise<void>
  /** Starts or resumes the job, and resolves when it is done. */
  job?(server: Served): Promise<unknown>
  /** If a killed job has left some work: the test, for when the job is done, of whether it went on from there. */
  checkpoint?(project: string, offered: Unfinished[]): WentOn | undefined
  isRight?(server: Served, project: string): Promise<boolean>
}

const withSentences = (furnish?: (project: Project) => void) => async (folder: string) => {
  const project = await Project.create(folder)
  addSentences(project.db, numberedSentences(ANNOTATED, 'Letter'), 'imported')
  furnish?.(project)
  project.close()
}

export const editing = (): Trial => ({ name: 'editing', prepare: withSentences() })

export function importing(folder: string, count: number): Trial {
  const request = { path: join(folder, `${count}.jsonl`), layer: 'two' }
  writeFileSync(
    request.path,
    numberedSentences(count)
      .map((sentence) => JSON.stringify(sentence) + '\n')
      .join(''),
  )
  let added = 0
  return {
    name: 'import',
    prepare: withSentences(),
    async job({ call }) {
      added = (await call(exchangeApi.import, request))?.sentences.fresh
      await jobEnded(call, 'import')
    },
    // Sentences that were saved before the kill count as already there.
    checkpoint(_, offered) {
      const stopped = offered.find((job) => job.name === 'import')
      return stopped?.saved ? async () => added <= count - stopped.saved : undefined
    },
    async isRight({ call }) {
      const { sentences, layers } = await call(annotateApi.overview)
      return sentences === ANNOTATED + count && layers.find(({ name }) => name === 'two')?.done === count
    },
  }
}

export function building(): Trial {
  const { corpus, kb, typeMap } = samplePaths()
  let expected: string | undefined
  return {
    name: 'build',
    prepare: withSentences(({ settings }) => settings.set(sources, { corpus: [corpus], kb: [kb], typeMap })),
    job: ({ call }) => call(dataApi.build).then(() => jobEnded(call, 'build')),
    checkpoint(project) {
      const work = join(project, 'silver', WORK)
      const results = existsSync(work)
        ? readdirSync(work).filter((name) => /^(read|kb|merged)-\w+\.json$/.test(name))
        : []
      const times = () => results.map((name) => statSync(join(work, name)).mtimeMs).join()
      const before = times()
      return before ? async () => times() === before : undefined
    },
    async isRight({ call }, project) {
      const { pooled } = await call(dataApi.status)
      const { sentences } = await call(annotateApi.overview)
      const made = [pooled, sentences, readFileSync(join(project, 'silver', 'sentences.jsonl'), 'utf8')].join()
      return Boolean(pooled) && made === (expected ??= made)
    },
  }
}

export async function training(): Promise<Trial> {
  const latestRun = async ({ call }: Served) => (await call(trainApi.status)).runs[0]
  const gold = toySentences(40)
  return {
    name: 'training',
    // So the gold changes under the training.
    status: 'done',
    env: { HANDBOX_ENCODER: await tinyEncoder(), HANDBOX_CHECKPOINT_SECONDS: '0.2' },
    prepare: withSentences(({ db }) =>
      db.transaction(() => {
        const ids = addSentences(db, gold, 'imported')
        ids.forEach((id, index) => saveAnnotation(db, id, 'two', { ...gold[index], status: 'done' }))
        setSplit(db, ids, 'train')
      }),
    ),
    async job(server) {
      // The kill may have come just after the end.
      if (await latestRun(server)) return
      await server.call(trainApi.resume)
      await jobEnded(server.call, 'train')
    },
    checkpoint: (project) =>
      hasCheckpoint(join(project, 'models', '1'))
        ? async (server) => (await latestRun(server)).summary.resumedAt !== undefined
        : undefined,
    async isRight(server) {
      const { weights } = await readModel((await latestRun(server)).folder)
      return Object.values(weights).every(({ data }) => data.every(Number.isFinite))
    },
  }
}
