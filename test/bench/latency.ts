// Key to paint on the Annotate screen, and the time to open the project, with UFET's types and 100,000 sentences.
import { mkdtemp, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type { Page } from 'playwright-core'
import { loadHierarchy } from '@main/formats/hierarchy'
import { readSentences } from '@main/formats/read'
import { saveAnnotation } from '@main/project/layers'
import { addSentences } from '@main/project/pool'
import { Project } from '@main/project/project'
import { setSuggestions } from '@main/project/suggestions'
import { storeSummaries } from '@main/queue/summary'
import { chunks } from '@shared/chunks'
import { typeName } from '@shared/hierarchy'
import { seededRandom, shuffled } from '@shared/random'
import { sentenceKey, type Sentence } from '@shared/sentence'
import { launchBrowser } from '../support/browser'
import { serve } from '../support/serve'

const SENTENCES = 100_000
const FINISHED = 1000
const KEYS_A_KIND = 200
/** A quick typist's ten keys a second, and four sentences a second, which is faster than anyone reads. */
const PAUSE_MS = { typing: 100, moving: 250 }

export default async function latency({ data, work }: { data: string; work: string }) {
  const folder = await mkdtemp(join(work, 'latency-'))
  const { types, sentences, secondsToFill, queries } = await fill(folder, data, join(work, 'silver'))
  const browser = await launchBrowser()
  let server = await serve({ project: folder })
  try {
    const context = await browser.newContext({ viewport: { width: 1360, height: 860 } })
    let page = await context.newPage()
    const open = async (then: () => Promise<unknown>) => {
      await page.close()
      await server.stop()
      page = await context.newPage()
      const began = performance.now()
      server = await serve({ project: folder, port: server.port })
      await page.goto(`${server.url}#/annotate`, { waitUntil: 'commit' })
      await then()
      await page.evaluate(shown('[data-sentence] [data-token]'))
      return (performance.now() - began) / 1000
    }
    // The first time there is no place to go back to, so the queue has to read the whole pool.
    const firstTime = await open(async () => {
      await page.evaluate(shown('[aria-label="Your name"]:focus'))
      await page.keyboard.insertText('bench')
      await page.keyboard.press('Enter')
    })
    await setTimeout(500)
    const again = await open(async () => {})
    await setTimeout(3000)

    await page.evaluate(WATCH_KEYS)
    await page.keyboard.press('ArrowRight')
    const typed = queries.flatMap((query) => [...query, 'Escape']).slice(0, KEYS_A_KIND)
    const picker = await timeKeys(page, [...typed, 'Escape'], PAUSE_MS.typing)
    const acceptAndNext = await timeKeys(page, Array(KEYS_A_KIND / 2).fill('Enter'), PAUSE_MS.moving)
    const browsing = ['PageUp', 'PageDown'].flatMap((key) => Array(KEYS_A_KIND / 4).fill(key))
    const backAndForth = await timeKeys(page, browsing, PAUSE_MS.typing)
    return {
      types,
      sentences,
      secondsToFill,
      secondsToOpen: { firstTime, again },
      keyToPaintMs: { picker, acceptAndNext, backAndForth },
    }
  } finally {
    await Promise.all([browser.close(), server.stop()])
    await rm(folder, { recursive: true, force: true })
  }
}

/** Silver sentences, their types put into UFET's words, with a gold set's worth already annotated. */
async function fill(folder: string, data: string, silver: string) {
  const project = await Project.create(folder)
  const hierarchy = await loadHierarchy(join(data, 'ufet/types.txt'))
  project.setHierarchy(hierarchy)
  const inUfet = (labels: string[]) => {
    const known = labels.map((label) => label.split('/').at(-1)!).filter((name) => hierarchy.get(name))
    return known.length > 0 ? [...new Set(known)] : ['entity']
  }
  const distinct = new Map<string, Sentence>()
  for await (const sentence of readSentences([silver])) {
    const mentions = sentence.mentions.map((mention) => ({ ...mention, labels: inUfet(mention.labels) }))
    if (distinct.set(sentenceKey(sentence.tokens), { ...sentence, mentions }).size === SENTENCES) break
  }
  const sentences = [...distinct.values()]
  const { db } = project
  const began = performance.now()
  const ids = addSentences(db, sentences, 'silver')
  setSuggestions(
    db,
    'hands',
    ids.map((id, index) => [id, sentences[index]!]),
  )
  // As a build and an import do.
  for (const batch of chunks(ids, 5000)) storeSummaries(db, batch)
  const secondsToFill = (performance.now() - began) / 1000
  db.transaction(() => {
    for (const [index, id] of ids.slice(0, FINISHED).entries())
      saveAnnotation(db, id, 'bench', { ...sentences[index]!, status: 'done' })
  })
  project.close()
  // Every other name has two letters swapped, since forgiving that is the slowest part of a search.
  const names = shuffled(
    hierarchy.labels.map(typeName).filter((name) => /^[a-z ]+$/.test(name)),
    seededRandom(1),
  )
  const queries = names
    .slice(0, KEYS_A_KIND)
    .map((name, index) => (index % 2 ? name.replace(/^(..)(.)(.)/, '$1$3$2') : name))
  return { types: hierarchy.entries.length, sentences: ids.length, secondsToFill, queries }
}

/** Looks in every frame, where Playwright's own waiting sleeps for up to half a second. */
const shown = (selector: string) => `(async () => {
  do await new Promise(requestAnimationFrame)
  while (!document.querySelector('${selector}'))
})()`

/** From the key event's own time to just after the first frame that shows its result. The wait for a frame counts. */
export const WATCH_KEYS = `
  window.took = []
  const sentence = () => document.querySelector('[data-sentence]')?.dataset.sentence
  let shown = sentence()
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => {
    const seen = sentence()
    const { port1, port2 } = new MessageChannel()
    port1.onmessage = () => resolve(seen)
    port2.postMessage(0)
  }))
  addEventListener('keydown', ({ key, timeStamp }) => took.push((async () => {
    const before = shown
    do shown = await painted()
    while (/^(Enter|Page)/.test(key) && (!shown || shown === before) && performance.now() - timeStamp < 5000)
    return performance.now() - timeStamp
  })()), { capture: true })`

export async function timeKeys(page: Page, keys: string[], pauseMs: number) {
  await page.evaluate('took.length = 0')
  for (const key of keys) {
    await page.keyboard.press(key)
    await setTimeout(pauseMs)
  }
  const took = (await page.evaluate<number[]>('Promise.all(took)')).sort((a, b) => a - b)
  const percentile = (share: number) => took[Math.ceil(share * took.length) - 1]
  return { keys: took.length, median: percentile(0.5), p99: percentile(0.99) }
}
