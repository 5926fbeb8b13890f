// How long a user waits for everything but training and prediction, on the command line and in the window.
import { mkdtemp, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { readSentences } from '@main/formats/read'
import { writeSentences } from '@main/formats/write'
import { Project } from '@main/project/project'
import { annotateApi } from '@shared/api/annotate'
import { dataApi } from '@shared/api/data'
import { exchangeApi } from '@shared/api/exchange'
import { inspectApi } from '@shared/api/inspect'
import { isActive, jobsApi } from '@shared/api/jobs'
import { queueApi } from '@shared/api/queue'
import { reviewApi } from '@shared/api/review'
import type { Sentence } from '@shared/sentence'
import { handbox } from '../support/cli'
import { serve, type Served } from '../support/serve'
import { adoptModel } from '../support/trained-project'

const SCALE = Number(process.env.WAITS_SCALE ?? 1)
const LARGE = { annotated: 20_000 * SCALE, analysed: 2000 * SCALE }
const SMALL_ANALYSED = 200
const PING_MS = 20

interface Inputs {
  corpus: string
  kb: string
  typeMap: string
  annotated: string
  /** Gold in the model's types. */
  analysed: string
}

interface Wait {
  seconds: number
  /** The longest that an edit would have waited meanwhile. */
  blockedMs?: number
}

type Waits = Record<string, Wait>

export default async function waits({ data, work, model }: { data: string; work: string; model: string }) {
  const folder = await mkdtemp(join(work, 'waits-'))
  try {
    const columns: Waits[] = []
    for (const inputs of await makeInputs(data, join(work, 'silver'), folder)) {
      const here = await mkdtemp(join(folder, 'size-'))
      columns.push({
        ...(await onCommandLine(inputs, here, model)),
        ...(await inWindow(inputs, here)),
        'Window|Analyze': await analysisInWindow(inputs.analysed, join(here, 'analysis'), model),
      })
    }
    const [small, large] = columns as [Waits, Waits]
    const table = tableOf(small, large)
    await writeFile(join(work, 'waits.md'), table)
    console.error(table)
    return { small, large }
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}

/** Small: a raw dump and CrossNER's music set. Large: the corpus of 2014, and silver sentences passed off as gold. */
async function makeInputs(data: string, silver: string, folder: string): Promise<Inputs[]> {
  const sentences: Sentence[] = []
  for await (const { mentions, ...sentence } of readSentences([join(silver, 'sentences.jsonl')])) {
    if (mentions.length === 0) continue
    sentences.push({ ...sentence, mentions: mentions.map(({ start, end, labels }) => ({ start, end, labels })) })
    if (sentences.length >= LARGE.annotated) break
  }
  const written = async (name: string, count: number) =>
    (await writeSentences(join(folder, name), sentences.slice(-count), 'wfb')).paths[0]!
  const knowledge = { kb: join(data, 'kb/kb.jsonl.gz'), typeMap: join(data, 'kb/type-map.tsv') }
  return [
    {
      ...knowledge,
      corpus: join(data, 'dumps/wikitext-pages.tar.gz'),
      annotated: join(data, 'other/crossner-music-dev.conll'),
      analysed: await written('few.jsonl', SMALL_ANALYSED),
    },
    {
      ...knowledge,
      corpus: join(data, 'wikipedia/tables-2014.jsonl.gz'),
      annotated: await written('annotated.jsonl', LARGE.annotated),
      analysed: await written('many.jsonl', LARGE.analysed),
    },
  ]
}

async function onCommandLine(inputs: Inputs, folder: string, model: string): Promise<Waits> {
  const { corpus, kb, typeMap, annotated, analysed } = inputs
  const converted = join(folder, 'converted.jsonl')
  const commands = {
    'Start-up (`--help`)': ['--help'],
    Build: ['build', '--corpus', corpus, '--kb', kb, '--type-map', typeMap, '--out', join(folder, 'silver')],
    'Convert to doccano': ['convert', '--in', annotated, '--to', 'doccano', '--out', converted],
    'Convert from doccano': ['convert', '--in', converted, '--to', 'conll', '--out', join(folder, 'back.conll')],
    Evaluate: ['evaluate', '--gold', annotated, '--pred', converted],
    Analyze: ['analyze', '--model', model, '--data', analysed],
  }
  const waits: Waits = {}
  for (const [name, args] of Object.entries(commands)) {
    const began = performance.now()
    const { status, stderr } = await handbox(args)
    if (status !== 0) throw new Error(`${name}: ${stderr}`)
    waits[`Command line|${name}`] = { seconds: (performance.now() - began) / 1000 }
  }
  return waits
}

async function inWindow(inputs: Inputs, folder: string): Promise<Waits> {
  const { corpus, kb, typeMap, annotated } = inputs
  const project = join(folder, 'project')
  const waits: Waits = {}
  let server = await serve({ project })
  const time = async (name: string, work: (call: Served['call']) => Promise<unknown>) => {
    waits[`Window|${name}`] = await watched(server, () => work(server.call))
  }
  const [layer, query] = ['bench', 'New York']
  const firstSentences = (call: Served['call']) => call(queueApi.next, { layer, order: 'coverage', limit: 20 })
  try {
    await server.call(dataApi.saveSources, { corpus: [corpus], kb: [kb], typeMap })
    await time('Build', (call) => call(dataApi.build).then(() => jobsEnded(server)))
    await time('Preview an import', (call) =>
      call(exchangeApi.previewImport, { path: annotated, layer }).then(() => jobsEnded(server)),
    )
    await time('Import as gold', (call) =>
      call(exchangeApi.import, { path: annotated, layer }).then(() => jobsEnded(server)),
    )

    await server.stop()
    const began = performance.now()
    server = await serve({ project })
    await firstSentences(server.call)
    waits['Window|Start-up, to the first sentences'] = { seconds: (performance.now() - began) / 1000 }

    await time('The next sentences', firstSentences)
    await time('Coverage', (call) => call(queueApi.coverage))
    for (const [name, query] of Object.entries({ 'a name': 'New York', '“the”': 'the' }))
      await time(`Search for ${name}`, (call) =>
        call(annotateApi.concordance, { annotator: layer, query, matchCase: false }),
      )
    await time('Search the review queue', (call) => call(reviewApi.queue, { query }))
    await time('Open Export', async (call) => {
      await call(exchangeApi.overview)
      await call(exchangeApi.previewExport, { content: { kind: 'gold-set' }, format: 'wfb' })
    })
    await time('Export a gold set', (call) =>
      call(exchangeApi.export, { content: { kind: 'gold-set' }, format: 'wfb', folder, name: 'gold' }),
    )
    return waits
  } finally {
    await server.stop()
  }
}

/** In a project that is given the model as if it had trained it. */
async function analysisInWindow(gold: string, folder: string, model: string): Promise<Wait> {
  const server = await serve({ project: folder })
  try {
    // Before there is a model, or it would start making suggestions.
    await server.call(exchangeApi.import, { path: gold, layer: 'bench', split: 'dev' })
    const project = await Project.open(folder)
    const run = await adoptModel(project, model)
    project.close()
    return await watched(server, async () => {
      const ask = () => server.call(inspectApi.analysis, { run, split: 'dev', goldSpans: false, patch: '' })
      while (!(await ask())) await jobsEnded(server)
    })
  } finally {
    await server.stop()
  }
}

/** Times `work`, while asking the engine something trivial again and again. */
async function watched({ call }: Served, work: () => Promise<unknown>): Promise<Wait> {
  let [isDone, blockedMs] = [false, 0]
  const began = performance.now()
  const working = work()
    .then(() => (performance.now() - began) / 1000)
    .finally(() => (isDone = true))
  const asking = async () => {
    while (!isDone) {
      const asked = performance.now()
      await call(jobsApi.list)
      blockedMs = Math.max(blockedMs, performance.now() - asked)
      await setTimeout(PING_MS)
    }
  }
  const [seconds] = await Promise.all([working, asking()])
  return { seconds, blockedMs }
}

async function jobsEnded({ call }: Served): Promise<void> {
  let jobs
  while ((jobs = await call(jobsApi.list)).some(isActive)) await setTimeout(PING_MS)
  const failed = jobs.find(({ state }) => state === 'failed')
  if (failed) throw new Error(`${failed.title}: ${failed.error}`)
}

function tableOf(small: Waits, large: Waits): string {
  const shown = ({ seconds }: Wait) => (seconds < 1 ? `${Math.round(1000 * seconds)} ms` : `${seconds.toFixed(1)} s`)
  const rows = Object.entries(large).map(([name, wait]) => [
    ...name.split('|'),
    shown(small[name]!),
    shown(wait),
    wait.blockedMs === undefined ? '' : `${Math.round(wait.blockedMs)} ms`,
  ])
  const header = ['Where', 'Wait', 'Small', 'Large', 'Longest that an edit waits, large']
  return [header, header.map(() => '-'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`).join('')
}
