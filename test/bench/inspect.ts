// Text to painted spans on the Inspect screen once warm, and key to paint on the Annotate screen while a training runs.
import { mkdtemp, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type { Page } from 'playwright-core'
import { readSentences } from '@main/formats/read'
import { saveAnnotation } from '@main/project/layers'
import { addSentences, setSplit } from '@main/project/pool'
import { Project } from '@main/project/project'
import { setSuggestions } from '@main/project/suggestions'
import { jobsApi } from '@shared/api/jobs'
import { trainApi } from '@shared/api/train'
import { typeName } from '@shared/hierarchy'
import { type Sentence, sentenceKey } from '@shared/sentence'
import { DEFAULT_ENCODER } from '@shared/training'
import { launchBrowser } from '../support/browser'
import { serve, type Served } from '../support/serve'
import { startAnnotating } from '../support/start-annotating'
import { adoptModel } from '../support/trained-project'
import { timeKeys, WATCH_KEYS } from './latency'

const SENTENCES = { pooled: 5000, finished: 2000, warmUp: 10, timed: 100 }

export default async function inspect({ work, model }: { work: string; model: string }) {
  const folder = await mkdtemp(join(work, 'inspect-'))
  const { texts, queries } = await fill(folder, join(work, 'silver'), model)
  const [browser, server] = await Promise.all([launchBrowser(), serve({ project: folder })])
  try {
    const page = await browser.newPage({ viewport: { width: 1360, height: 860 } })
    await page.goto(`${server.url}#/inspect`)
    await page.locator('.mention').first().waitFor()
    const textToSpansMs = await timeSentences(page, texts)

    await server.call(trainApi.setSettings, { effort: 'standard', encoder: DEFAULT_ENCODER })
    await server.call(trainApi.start)
    await page.getByRole('link', { name: 'Annotate' }).click()
    await startAnnotating(page, 'bench')
    while ((await trainingStage(server)) !== 'Training') await setTimeout(200)
    await page.evaluate(WATCH_KEYS)
    await page.keyboard.press('ArrowRight')
    const picker = await timeKeys(
      page,
      [...queries.flatMap((name) => [...name, 'Escape']).slice(0, 150), 'Escape'],
      100,
    )
    const acceptAndNext = await timeKeys(page, Array(60).fill('Enter'), 250)
    await trainingStage(server)
    return { textToSpansMs, keyToPaintWhileTrainingMs: { picker, acceptAndNext } }
  } finally {
    await Promise.all([browser.close(), server.stop()])
    await rm(folder, { recursive: true, force: true })
  }
}

async function trainingStage(server: Served): Promise<string> {
  const job = (await server.call(jobsApi.list)).find(({ name }) => name === 'train')!
  if (job.state !== 'running') throw new Error(`The training ended too soon. ${job.error ?? ''}`)
  return job.progress.stage
}

/** A project with the model as its first run, and silver sentences, some of them finished so as to be trained on. */
async function fill(folder: string, silver: string, model: string) {
  const distinct = new Map<string, Sentence>()
  for await (const sentence of readSentences([silver]))
    if (distinct.set(sentenceKey(sentence.tokens), sentence).size === SENTENCES.pooled) break
  const sentences = [...distinct.values()]
  const project = await Project.create(folder)
  const { db, hierarchy } = project
  const ids = addSentences(db, sentences, 'silver')
  const finished = ids.slice(0, SENTENCES.finished)
  db.transaction(() => {
    setSuggestions(
      db,
      'hands',
      ids.map((id, at) => [id, sentences[at]!]),
    )
    finished.forEach((id, at) => saveAnnotation(db, id, 'bench', { ...sentences[at]!, status: 'done' }))
    setSplit(db, finished, 'train')
  })
  await adoptModel(project, model)
  project.close()
  const texts = sentences.slice(-SENTENCES.warmUp - SENTENCES.timed).map(({ tokens }) => tokens.join(' '))
  return { texts, queries: hierarchy.labels.map(typeName).filter((name) => /^[a-z]+$/.test(name)) }
}

/** From the input event to just after the first frame that shows the model's answer. The wait for a frame counts. */
const pasteAndWait = (text: string) => `new Promise((resolve) => {
  const began = performance.now()
  new MutationObserver((_, observer) => {
    observer.disconnect()
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel()
      port1.onmessage = () => resolve(performance.now() - began)
      port2.postMessage(0)
    })
  }).observe(document.querySelector('.sentences'), { subtree: true, childList: true, characterData: true })
  const field = document.querySelector('textarea')
  field.value = ${JSON.stringify(text)}
  field.dispatchEvent(new Event('input'))
})`

async function timeSentences(page: Page, texts: string[]) {
  const took: number[] = []
  for (const text of texts) {
    took.push(await page.evaluate<number>(pasteAndWait(text)))
    await setTimeout(120)
  }
  const timed = took.slice(SENTENCES.warmUp).sort((a, b) => a - b)
  const percentile = (share: number) => timed[Math.ceil(share * timed.length) - 1]
  return { sentences: timed.length, median: percentile(0.5), p95: percentile(0.95) }
}
