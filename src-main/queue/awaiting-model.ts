import type { Project } from '@main/project/project'
import type { QueueOrder } from '@shared/api/queue'
import { poolEntries } from './pool-index'
import { nextSentences } from './queue'

const SOON_BY_ORDER = 200

/** The sentences that the model has not seen, with those that an annotator is about to meet set apart. */
export async function awaitingModel(project: Project): Promise<{ soon: number[]; later: number[] }> {
  const waiting = (await poolEntries(project.db)).filter(({ retired, doubt }) => !retired && doubt === undefined)
  const next = new Set<number>()
  const layers = project.db.all<{ layer: string }>('SELECT DISTINCT layer FROM annotations').map(({ layer }) => layer)
  for (const layer of [...layers, '']) {
    for (const order of ['coverage', 'random', 'sequence'] satisfies QueueOrder[]) {
      for (const { id } of await nextSentences(project, { layer, order, limit: SOON_BY_ORDER, skip: [] })) next.add(id)
    }
  }
  const ids = waiting.sort((a, b) => a.lot - b.lot).map(({ id }) => id)
  const isWaiting = new Set(ids)
  return { soon: [...next].filter((id) => isWaiting.has(id)), later: ids.filter((id) => !next.has(id)) }
}
