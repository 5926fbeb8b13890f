// How long type changes and agreement take on a large project.
import { mkdtemp, readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { loadHierarchy } from '@main/formats/hierarchy'
import { undo } from '@main/project/history'
import { saveAnnotation } from '@main/project/layers'
import { Project } from '@main/project/project'
import { readSuggestions } from '@main/project/suggestions'
import { teamOverview } from '@main/project/team'
import { changeTypes, previewTypeChange, type TypeChange } from '@main/project/type-changes'
import { fillPool } from '@main/queue/fill-pool'
import { BUILD_FILES } from '@shared/build'

const SHARED_SENTENCES = 5000

export default async function typesBenchmark({ data, work }: { data: string; work: string }) {
  const silver = join(work, 'silver')
  const folder = await mkdtemp(join(work, 'types-'))
  const project = await Project.create(folder)
  const { db } = project
  try {
    const report = JSON.parse(await readFile(join(silver, BUILD_FILES.report), 'utf8'))
    const pooled = await fillPool(project, { folder: silver, report })
    annotateTwice(project)

    const measure = (change: TypeChange) => ({
      msToCount: msFor(() => previewTypeChange(project, change)),
      spans: previewTypeChange(project, change).spans,
      msToApply: msFor(() => changeTypes(project, change)),
      msToUndo: msFor(() => undo(db, '')),
    })
    const ufet = await loadHierarchy(join(data, 'ufet', 'types.txt'))
    const agreementBegan = performance.now()
    await teamOverview(db)
    const msForAgreement = Math.round(performance.now() - agreementBegan)
    const figures = {
      sentences: { pooled, annotatedTwice: SHARED_SENTENCES },
      msForAgreement,
      renameAuthor: measure({ kind: 'rename', label: '/person/author', name: 'writer' }),
      renameLocation: measure({ kind: 'rename', label: '/location', name: 'place' }),
      loadUfet: measure({ kind: 'load', loaded: ufet, name: 'UFET' }),
    }
    changeTypes(project, { kind: 'load', loaded: ufet, name: 'UFET' })
    return { ...figures, defineAmongUfet: measure({ kind: 'define', label: 'person', definition: 'A human.' }) }
  } finally {
    project.close()
    await rm(folder, { recursive: true, force: true })
  }
}

/** One layer has the silver mentions; the other lacks the first of them in every third sentence. */
function annotateTwice({ db }: Project) {
  const query = `SELECT sentence_id AS id FROM suggestions WHERE mentions != '[]' LIMIT ${SHARED_SENTENCES}`
  db.transaction(() => {
    for (const [index, { id }] of db.all<{ id: number }>(query).entries()) {
      const done = { ...readSuggestions(db, id).hands!, status: 'done' as const }
      saveAnnotation(db, id, 'one', done)
      saveAnnotation(db, id, 'two', { ...done, mentions: done.mentions.slice(index % 3 === 0 ? 1 : 0) })
    }
  })
}

function msFor(work: () => unknown): number {
  const began = performance.now()
  work()
  return Math.round(performance.now() - began)
}
