// Replays 1k-WFB-g dev on the Annotate screen as someone who knows every answer, and counts the keys.
// The replay sees only what the screen shows, uses no modifier key, and spells a type until it is in the list.
import { mkdtemp, rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { Page } from 'playwright-core'
import { readSentences } from '@main/formats/read'
import { finishedIds } from '@main/project/finished'
import { goldSentences } from '@main/project/gold'
import { addSentences } from '@main/project/pool'
import { Project } from '@main/project/project'
import { setSuggestions } from '@main/project/suggestions'
import { overlaps, sameLabels, sameMentions, sameSpan } from '@shared/annotation'
import { typeName, type Hierarchy } from '@shared/hierarchy'
import { JUMP_KEYS, jumpKey } from '@shared/selection'
import { compareSpans, type Mention, type Sentence, type Span } from '@shared/sentence'
import { launchBrowser } from '../support/browser'
import { handbox } from '../support/cli'
import { waitUntilReadable } from '../support/repeated-input'
import { serve } from '../support/serve'
import { startAnnotating } from '../support/start-annotating'

export default async function keystrokes({ data, work, model }: { data: string; work: string; model?: string }) {
  const [dev, out] = [join(data, 'gold/1k-wfb-g-dev.jsonl'), join(work, 'keystrokes-suggestions.jsonl')]
  const { status, stderr } = await handbox(['predict', '--model', model!, '--in', dev, '--out', out, '--force'])
  if (status !== 0) throw new Error(stderr)
  const [gold, predicted] = [await readAll(dev), await readAll(out)]

  const folder = await mkdtemp(join(work, 'keystrokes-'))
  const project = await Project.create(folder)
  const ids = addSentences(project.db, gold, 'imported')
  setSuggestions(
    project.db,
    'model',
    ids.map((id, index) => [id, predicted[index]!]),
  )
  const answers = new Map(ids.map((id, index) => [id, closed(gold[index]!, project.hierarchy)]))

  const [server, browser] = await Promise.all([serve({ project: folder }), launchBrowser()])
  try {
    const page = await browser.newPage()
    await page.goto(`${server.url}#/annotate?order=sequence`)
    await startAnnotating(page, 'replay')
    const replay = new Replay(page, project.hierarchy)
    for (let left = answers.size; left > 0; left--) await replay.annotate(answers)
    await page.getByText(`${answers.size} sentences finished`).waitFor()

    const stored = goldSentences(project.db, finishedIds(project.db))
    const wrong = stored.find(({ id, mentions }) => !sameMentions(mentions, answers.get(id)!))
    if (wrong) throw new Error(`The replay left sentence ${wrong.id} different from its gold.`)
    const mentions = stored.flatMap((sentence) => sentence.mentions)
    const total = Object.values(replay.keys).reduce((sum, count) => sum + count)
    return {
      sentences: stored.length,
      mentions: mentions.length,
      acceptedUnchanged: mentions.filter(({ accepted, retyped }) => accepted && !retyped).length,
      retyped: mentions.filter(({ retyped }) => retyped).length,
      drawnOrResized: mentions.filter(({ accepted }) => !accepted).length,
      keys: { total, ...replay.keys },
      keysAMention: total / mentions.length,
    }
  } finally {
    await Promise.all([browser.close(), server.stop()])
    project.close()
    await rm(folder, { recursive: true, force: true })
  }
}

async function readAll(file: string): Promise<Sentence[]> {
  const sentences: Sentence[] = []
  for await (const sentence of readSentences([file])) sentences.push(sentence)
  return sentences
}

function closed({ mentions }: Sentence, hierarchy: Hierarchy): Mention[] {
  return mentions.map((mention) => ({ ...mention, labels: hierarchy.withAncestors(mention.labels) }))
}

interface Screen {
  id: number
  spans: (Mention & { selected: boolean; suggested: boolean })[]
  /** The first rows of the type list. `key` is empty for a row without a number. */
  rows: { key: string; labels: string[] }[]
}

const READ_SCREEN = `(async () => {
  let card
  while (!(card = document.querySelector('[data-sentence]')) || document.querySelector('[role=listbox][aria-busy=true]'))
    await new Promise(requestAnimationFrame)
  return {
    id: Number(card.dataset.sentence),
    spans: [...card.querySelectorAll('.mention')].map(({ dataset, classList, lastElementChild }) => ({
      start: Number(dataset.start),
      end: Number(dataset.end),
      labels: lastElementChild.title.split('\\n'),
      selected: classList.contains('selected'),
      suggested: classList.contains('suggested'),
    })),
    rows: [...document.querySelectorAll('[data-labels]')].slice(0, 9).map((row) => ({
      key: row.querySelector('kbd').textContent,
      labels: row.dataset.labels.split(','),
    })),
  }
})()`

const JUMP_COST = 3

class Replay {
  readonly keys = { acceptAndNext: 0, moving: 0, jumping: 0, resizing: 0, deleting: 0, letters: 0, choosing: 0 }
  private lastKey = ''

  constructor(
    private readonly page: Page,
    private readonly hierarchy: Hierarchy,
  ) {}

  private read = () => this.page.evaluate<Screen>(READ_SCREEN)

  private async press(purpose: keyof Replay['keys'], keys: string[]) {
    // A choice or an Enter that repeats the previous key is ignored until the next item could have been read.
    if (keys[0] === this.lastKey && /^(Enter|\d)$/.test(this.lastKey)) await waitUntilReadable()
    for (const key of keys) await this.page.keyboard.press(key)
    this.lastKey = keys.at(-1) ?? this.lastKey
    this.keys[purpose] += keys.length
  }

  /** Mends the open sentence from left to right, and accepts it. */
  async annotate(answers: Map<number, Mention[]>) {
    for (let tries = 0; tries < 200; tries++) {
      const screen = await this.read()
      const gold = answers.get(screen.id)!
      const missing = gold.filter((mention) => !screen.spans.some((shown) => sameMentions([shown], [mention])))
      // A suggestion that overlaps a missing span goes away when that is drawn.
      const spurious = screen.spans.filter(
        (shown) =>
          !gold.some((one) => sameSpan(one, shown)) &&
          !(shown.suggested && missing.some((one) => overlaps(one, shown))),
      )
      const [first] = [...missing, ...spurious].sort(compareSpans)
      if (!first) return this.press('acceptAndNext', ['Enter'])
      if (missing.includes(first)) await this.supply(screen, first, gold)
      else await this.select(screen, first).then(() => this.press('deleting', ['Backspace']))
    }
    throw new Error('The replay is going round in circles.')
  }

  private async supply(screen: Screen, mention: Mention, gold: Mention[]) {
    const short = screen.spans.find(
      (shown) =>
        mention.start <= shown.start &&
        shown.end <= mention.end &&
        sameLabels(shown.labels, mention.labels) &&
        !gold.some((one) => sameSpan(one, shown)),
    )
    const growth = short && [...'['.repeat(short.start - mention.start), ...']'.repeat(mention.end - short.end)]
    if (growth && arrowsTo(screen, short)!.length + growth.length <= JUMP_COST + 1) {
      await this.select(screen, short)
      return this.press('resizing', growth)
    }
    await this.select(screen, mention)
    const wanted = this.hierarchy.mostSpecific(mention.labels)
    const key = findKey(await this.read(), wanted)
    if (key) return this.press('choosing', [key])
    for (const [index, label] of wanted.entries()) {
      // A choice moves on to the next suggestion, so a further type means going back and pressing the comma.
      if (index > 0) await this.select(await this.read(), mention).then(() => this.press('choosing', [',']))
      await this.choose(label)
    }
  }

  private async select(screen: Screen, span: Span) {
    const arrows = arrowsTo(screen, span)
    if (arrows && arrows.length <= JUMP_COST) return this.press('moving', arrows)
    const stops = '.'.repeat(1 + Math.floor(span.start / JUMP_KEYS.length))
    await this.press('jumping', [...stops, jumpKey(span.start), jumpKey(span.end - 1)])
  }

  private async choose(label: string) {
    for (const [typedCount, letter] of [...typeName(label), undefined].entries()) {
      const screen = await this.read()
      const isActive = typedCount > 0 && screen.rows[0] && sameLabels(screen.rows[0].labels, [label])
      const key = findKey(screen, [label]) ?? (isActive ? 'Enter' : undefined)
      if (key) return this.press('choosing', [key])
      if (letter) await this.press('letters', [letter])
    }
    throw new Error(`The picker did not offer ${label}.`)
  }
}

const findKey = ({ rows }: Screen, labels: string[]) =>
  rows.find((row) => row.key && sameLabels(row.labels, labels))?.key

function arrowsTo({ spans }: Screen, span: Span): string[] | undefined {
  const [from, to] = [spans.findIndex(({ selected }) => selected), spans.findIndex((shown) => sameSpan(shown, span))]
  if (to < 0) return undefined
  const down = (to - from + spans.length) % spans.length || (from < 0 ? spans.length : 0)
  const up = from < 0 ? Infinity : spans.length - down
  return down <= up ? Array(down).fill('ArrowDown') : Array(up).fill('ArrowUp')
}
