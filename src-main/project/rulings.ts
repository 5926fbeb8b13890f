// A ruling decides the gold whatever happens to the versions that it was made on, so Team has to show what happened.
import { ADJUDICATED, type Annotation } from '@shared/annotation'
import type { Database } from './database'
import { type Finished, finishedAmong } from './finished'
import { saveAnnotation } from './layers'
import { setting, Settings } from './settings'

type SavedVersion = [layer: string, savedAt: number]

/** The finished versions that a ruling was made on. Its name holds the ruling's time, so it stays valid across an undo. */
const rulingBasis = (sentenceId: number, savedAt: number) =>
  setting<SavedVersion[] | null>(`ruling.basis.${sentenceId}.${savedAt}`, null)

function splitLayers({ layers }: Finished) {
  const ruling = layers.find(({ layer }) => layer === ADJUDICATED)
  return {
    ruling,
    versions: layers.filter((row) => row !== ruling).map((row): SavedVersion => [row.layer, row.saved_at]),
  }
}

/** Call it inside a `step`, so that it can be undone. */
export function saveRuling(db: Database, sentenceId: number, ruling: Annotation): void {
  saveAnnotation(db, sentenceId, ADJUDICATED, ruling)
  recordBasis(db, finishedAmong(db, [sentenceId])[0]!)
}

/** Records that the sentence's ruling was made on its present versions. */
export function recordBasis(db: Database, finished: Finished): void {
  const { ruling, versions } = splitLayers(finished)
  if (ruling) new Settings(db).set(rulingBasis(finished.pooled.id, ruling.saved_at), versions)
}

/** One message for each change to the finished versions since the sentence's ruling; none if it has no ruling. */
export function listChangesSinceRuling(db: Database, finished: Finished): string[] {
  const { ruling, versions } = splitLayers(finished)
  if (!ruling) return []
  const basis = new Settings(db).get(rulingBasis(finished.pooled.id, ruling.saved_at))
  const describeEdit = ([layer]: SavedVersion) => `The version of ${layer} is not the one that was ruled on.`
  if (!basis) {
    // An older project records no basis, but a dispute takes two versions.
    const edits = versions.filter(([, savedAt]) => savedAt > ruling.saved_at).map(describeEdit)
    return versions.length < 2 ? [...edits, 'Fewer than two finished versions stand behind this ruling.'] : edits
  }
  const [before, now] = [new Map(basis), new Map(versions)]
  return [
    ...versions.filter(([layer, savedAt]) => before.get(layer) !== savedAt).map(describeEdit),
    ...basis.filter(([layer]) => !now.has(layer)).map(([layer]) => `The version of ${layer} was removed or reopened.`),
  ]
}

/** The ids of the sentences that have a ruling and that `layer` has finished. */
export function findRuledIds(db: Database, layer: string): number[] {
  const sql = `SELECT sentence_id AS id FROM annotations ruling JOIN annotations own USING (sentence_id)
    WHERE ruling.layer = ? AND own.layer = ? AND own.status = 'done'`
  return db.all<{ id: number }>(sql, ADJUDICATED, layer).map(({ id }) => id)
}

/** Call it inside a `step`, so that it can be undone. */
export function deleteRulings(db: Database, sentenceIds: number[]): void {
  const sql = 'DELETE FROM annotations WHERE layer = ? AND sentence_id IN (SELECT value FROM json_each(?))'
  db.run(sql, ADJUDICATED, JSON.stringify(sentenceIds))
}
