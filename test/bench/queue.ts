// How soon the coverage queue fills the types, and how quickly it answers on a large project.
import { mkdtemp, readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { loadHierarchy } from '@main/formats/hierarchy'
import { readSentences } from '@main/formats/read'
import { saveAnnotation } from '@main/project/layers'
import { readSentence } from '@main/project/pool'
import { Project } from '@main/project/project'
import { readSuggestions, setSuggestions } from '@main/project/suggestions'
import { fillPool } from '@main/queue/fill-pool'
import { poolEntries } from '@main/queue/pool-index'
import { nextSentences } from '@main/queue/queue'
import type { QueueOrder } from '@shared/api/queue'
import { BUILD_FILES } from '@shared/build'
import { seededRandom, shuffled } from '@shared/random'
import type { Sentence } from '@shared/sentence'

const GOAL = { types: 80, mentions: 10 }
const SENTENCES_A_REQUEST = 20

export default async function queueBenchmark({ data, work }: { data: string; work: string }) {
  const silver = join(work, 'silver')
  const folder = await mkdtemp(join(work, 'queue-'))
  const project = await Project.create(folder)
  try {
    const report = JSON.parse(await readFile(join(silver, BUILD_FILES.report), 'utf8'))
    const [pooled, fillMs] = await timed(() => fillPool(project, { folder: silver, report }))
    const [, indexMs] = await timed(() => poolEntries(project.db))

    const inRandomOrder = await nextSentences(project, { layer: 'bench', order: 'random', limit: pooled, skip: [] })
    const randomFromPool = sentencesToGoal(inRandomOrder.map(({ id }) => silverOf(project, id)))
    const kept: Sentence[] = []
    for await (const sentence of readSentences([join(silver, BUILD_FILES.sentences)])) kept.push(sentence)
    const randomFromSilver = median([1, 2, 3, 4, 5].map((seed) => sentencesToGoal(shuffled(kept, seededRandom(seed)))))

    const { chosen, milliseconds } = await annotateByCoverage(project)
    const needed = chosen.slice(0, sentencesToGoal(chosen))
    return {
      pool: { sentences: pooled, secondsToFill: Math.round(fillMs / 100) / 10, msToIndex: indexMs },
      sentencesNeeded: { coverage: sentencesToGoal(chosen), randomFromPool, randomFromSilver },
      chosen: {
        articles: new Set(needed.map(({ fileid }) => fileid)).size,
        rejected: needed.filter(({ source }) => source === 'rejected').length,
      },
      msARequest: { coverage: median(milliseconds), withUfetTypes: await timeWithManyTypes(project, data) },
    }
  } finally {
    project.close()
    await rm(folder, { recursive: true, force: true })
  }
}

function silverOf({ db }: Project, id: number) {
  return { ...readSentence(db, id), ...readSuggestions(db, id).hands! }
}

/** Infinity if the sentences never reach the goal. */
function sentencesToGoal(sentences: Sentence[]): number {
  const counts = new Map<string, number>()
  let covered = 0
  for (const [index, { mentions }] of sentences.entries()) {
    for (const label of mentions.flatMap(({ labels }) => labels)) {
      counts.set(label, (counts.get(label) ?? 0) + 1)
      if (counts.get(label) === GOAL.mentions && ++covered === GOAL.types) return index + 1
    }
  }
  return Infinity
}

/** An annotator who accepts every silver label, until the goal is reached or the queue has no more gaps to fill. */
async function annotateByCoverage(project: Project) {
  const chosen: ReturnType<typeof silverOf>[] = []
  const milliseconds: number[] = []
  while (sentencesToGoal(chosen) === Infinity) {
    const [queued, took] = await request(project, 'coverage')
    if (!queued.some(({ wanted }) => wanted.length > 0)) break
    milliseconds.push(took)
    for (const { id } of queued) {
      const sentence = silverOf(project, id)
      saveAnnotation(project.db, id, 'bench', { ...sentence, status: 'done' })
      chosen.push(sentence)
    }
  }
  return { chosen, milliseconds }
}

/** The same pool with UFET's 10,331 types, five of them drawn for each mention, common ones more often. */
async function timeWithManyTypes(project: Project, data: string) {
  project.setHierarchy(await loadHierarchy(join(data, 'ufet', 'types.txt')))
  const { labels } = project.hierarchy
  const random = seededRandom(1)
  const draw = () => [...new Set(Array.from({ length: 5 }, () => labels[Math.floor(labels.length ** random()) - 1]!))]
  const relabelled = (await poolEntries(project.db)).map(({ id }): [number, Sentence] => {
    const { tokens, mentions } = silverOf(project, id)
    return [id, { tokens, mentions: mentions.map((mention) => ({ ...mention, labels: draw() })) }]
  })
  setSuggestions(project.db, 'hands', relabelled)
  await poolEntries(project.db)
  const medians: Record<string, number> = {}
  for (const order of ['coverage', 'uncertainty', 'random', 'sequence'] as const) {
    const milliseconds: number[] = []
    while (milliseconds.length < 5) milliseconds.push((await request(project, order))[1])
    medians[order] = median(milliseconds)
  }
  return medians
}

function request(project: Project, order: QueueOrder) {
  return timed(() => nextSentences(project, { layer: 'bench', order, limit: SENTENCES_A_REQUEST, skip: [] }))
}

async function timed<Result>(work: () => Promise<Result>): Promise<[Result, number]> {
  const began = performance.now()
  return [await work(), Math.round(performance.now() - began)]
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!
