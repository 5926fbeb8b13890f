import { setTimeout as pause } from 'node:timers/promises'
import type { Status } from '@shared/annotation'
import { annotateApi } from '@shared/api/annotate'
import { writeNote } from '../../support/edits'
import type { Served } from '../../support/serve'

/** The project must have this many sentences, with ids from 1. */
export const ANNOTATED = 60

/** Writes rising numbers as notes, sentence after sentence, and remembers which the engine acknowledged. */
export class Annotator {
  acknowledged = 0
  longestMs = 0
  private sent = 0
  private readonly latest = new Map<number, number>()

  constructor(
    private readonly pauseMs: number,
    private readonly status?: Status,
  ) {}

  /** Only an edit that was on its way when `signal` was aborted may fail. */
  async edit(call: Served['call'], signal: AbortSignal): Promise<void> {
    try {
      for (; !signal.aborted; await pause(this.pauseMs)) {
        const [id, began] = [(this.sent++ % ANNOTATED) + 1, performance.now()]
        await writeNote(call, id, String(this.sent), 'one', this.status)
        this.latest.set(id, this.sent)
        this.acknowledged++
        this.longestMs = Math.max(this.longestMs, performance.now() - began)
      }
    } catch (error) {
      if (!signal.aborted) throw error
    }
  }

  /** A higher number is an edit that was committed just before a kill took its answer. */
  async countLost(call: Served['call']): Promise<number> {
    const tasks = await call(annotateApi.read, { annotator: 'one', ids: [...this.latest.keys()] })
    const notes = new Map(tasks.map(({ sentence, annotation }) => [sentence.id, annotation?.mentions[0]?.note]))
    return [...this.latest].filter(([id, number]) => !(Number(notes.get(id)) >= number)).length
  }
}
