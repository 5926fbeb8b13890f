import { setImmediate } from 'node:timers/promises'
import TinyQueue from 'tinyqueue'
import type { Project } from '@main/project/project'
import type { Coverage, Queued, QueueOrder, QueueRequest } from '@shared/api/queue'
import { chunks } from '@shared/chunks'
import { coverageOf, coverageTarget } from './coverage'
import { Gaps } from './gaps'
import { type Entry, poolEntries } from './pool-index'

const WEIGHED_AT_A_TIME = 20_000

export async function readCoverage(project: Project): Promise<Coverage> {
  return projectCoverage(project, await poolEntries(project.db))
}

function projectCoverage({ hierarchy, settings }: Project, entries: Entry[]): Coverage {
  return coverageOf(entries, hierarchy.labels, settings.get(coverageTarget))
}

/** The next sentences for an annotator, never one that they have finished, skipped or flagged. */
export async function nextSentences(project: Project, { layer, order, limit, skip }: QueueRequest): Promise<Queued[]> {
  const entries = await poolEntries(project.db)
  const held = new Set(skip)
  const isOpen = ({ statuses }: Entry) =>
    !statuses?.some(([name, status]) => name === layer && status !== 'in-progress')
  // A second opinion is wanted also on a sentence that the latest build lacks.
  const isOffered = ({ retired, statuses }: Entry) =>
    order === 'second' ? statuses?.some(([, status]) => status === 'done') : !retired
  const open = entries.filter((entry) => isOffered(entry) && !held.has(entry.id) && isOpen(entry))
  if (order !== 'coverage') return first(open, limit, comparer(order, entries)).map(({ id }) => ({ id, wanted: [] }))

  const gaps = new Gaps(projectCoverage(project, entries), entries)
  const drawn = new Map<Entry['article'], number>()
  for (const entry of entries) {
    const waiting = !entry.gold && held.has(entry.id) && isOpen(entry)
    if (waiting) gaps.plan(entry)
    if (waiting || entry.gold) drawn.set(entry.article, (drawn.get(entry.article) ?? 0) + 1)
  }
  const fresh = open.filter(({ gold }) => !gold)
  const queued = await fillGaps(fresh, limit, gaps, drawn)
  // What colleagues have made gold fills no gap, so it comes last.
  const others = queued.length < limit ? open.filter(({ gold }) => gold) : []
  return [...queued, ...first(others, limit - queued.length, byLot).map(({ id }) => ({ id, wanted: [] }))]
}

type Compare = (a: Entry, b: Entry) => number
const byLot: Compare = (a, b) => a.lot - b.lot

function comparer(order: Exclude<QueueOrder, 'coverage'>, entries: Entry[]): Compare {
  if (order === 'random' || order === 'second') return byLot
  if (order === 'uncertainty') return (a, b) => (b.doubt ?? 0) - (a.doubt ?? 0) || byLot(a, b)
  // Articles in the order in which they came, and within one, kept and rejected sentences back in their places.
  const start = new Map<Entry['article'], number>()
  for (const { article, id } of entries) start.set(article, Math.min(id, start.get(article) ?? id))
  return (a, b) =>
    start.get(a.article)! - start.get(b.article)! || a.paragraph - b.paragraph || a.position - b.position || a.id - b.id
}

function first(entries: Entry[], limit: number, compare: Compare): Entry[] {
  const heap = new TinyQueue(entries, compare)
  return Array.from({ length: Math.min(limit, heap.length) }, () => heap.pop()!)
}

/** Greedy choice in rounds: no article gives a second sentence while another has given none. */
async function fillGaps(
  open: Entry[],
  limit: number,
  gaps: Gaps,
  drawn: Map<Entry['article'], number>,
): Promise<Queued[]> {
  const drawnFrom = ({ article }: Entry) => drawn.get(article) ?? 0
  const queued: Queued[] = []
  const taken = new Set<Entry>()
  while (queued.length < limit && taken.size < open.length) {
    const left = taken.size > 0 ? open.filter((entry) => !taken.has(entry)) : open
    const articles = [...new Set(left.map(({ article }) => article))]
    // With only a few articles, such as one imported book, several rounds are drawn at once.
    const rounds = Math.max(1, Math.floor((limit - queued.length) / articles.length))
    const ceiling =
      articles.reduce<number>((least, article) => Math.min(least, drawn.get(article) ?? 0), Infinity) + rounds
    const heap = new TinyQueue<{ entry: Entry; gain: number }>([], (a, b) => b.gain - a.gain || byLot(a.entry, b.entry))
    for (const some of chunks(left, WEIGHED_AT_A_TIME)) {
      // Edits are answered in between.
      if (left.length > WEIGHED_AT_A_TIME) await setImmediate()
      for (const entry of some) if (drawnFrom(entry) < ceiling) heap.push({ entry, gain: gaps.gain(entry) })
    }
    while (queued.length < limit && heap.length > 0) {
      const { entry, gain: earlier } = heap.pop()!
      if (drawnFrom(entry) >= ceiling) continue
      const gain = gaps.gain(entry)
      if (gain < earlier) {
        heap.push({ entry, gain })
        continue
      }
      taken.add(entry)
      drawn.set(entry.article, drawnFrom(entry) + 1)
      queued.push({ id: entry.id, wanted: gaps.plan(entry) })
    }
  }
  return queued
}
