import { createEventHook, until, useEventListener, useTimeoutFn, whenever } from '@vueuse/core'
import { computed, ref, shallowReactive, shallowRef } from 'vue'
import type { Annotation } from '@shared/annotation'
import { annotateApi } from '@shared/api/annotate'
import { keyStem } from '@shared/api/project'
import type { Edit, EditResult } from '@shared/edit'
import { afterPaint } from '../components/after-paint'
import { messageOf } from '../components/toast'
import { call, connected, EngineError } from '../shell/engine'
import { project } from '../shell/project'
import { local, type OutboxEntry } from './local'

const RETRY_MS = 2000

/** Edits that the engine has not committed, oldest first: this window's, and any that another left behind. */
const entries = shallowRef<OutboxEntry[]>([])
export const waiting = computed(() => entries.value.filter(({ clash }) => !clash).map(({ edit }) => edit))
export const clashes = computed(() => entries.value.filter(({ clash }) => clash))

/** Edits that never reached this project where it lay before. They may be meant for a copy that is still there. */
export const stranded = shallowRef<OutboxEntry[]>([])

/** The ids of edits that are on no disk yet. Nothing is shown as saved while there is one. */
export const volatile = shallowReactive(new Set<string>())
export const browserFailure = ref('')
export const engineFailure = ref<EngineError>()

/** Fires with the sentences as they now stand, just before an edit leaves the outbox. */
export const committed = createEventHook<[edit: Edit, annotations: [number, Annotation | null][]]>()

/** The ids of this window's edits, whose outcome it learns from `committed`. */
export const madeHere = new Set<string>()

let lastWrite: Promise<unknown> = Promise.resolve()

/** Reads and writes take turns, so that a read of the outbox never misses or revives an edit. */
function inTurn(work: () => Promise<unknown>): Promise<unknown> {
  return (lastWrite = lastWrite.then(work).catch((error) => (browserFailure.value = messageOf(error))))
}

const here = () => ({ project: project.value!.key, folder: project.value!.folder })
const stored = ({ id }: Edit) => local.outbox.where('edit.id').equals(id)

export function submit(edit: Omit<Edit, 'id'>): void {
  const entry = { ...here(), edit: { ...edit, id: crypto.randomUUID() } }
  entries.value = [...entries.value, entry]
  madeHere.add(entry.edit.id)
  volatile.add(entry.edit.id)
  // The write and the request would compete with the frame. Until they are done, the edit shows as not yet saved.
  const painted = afterPaint()
  void inTurn(async () => {
    await painted
    await local.outbox.add(entry)
    volatile.delete(entry.edit.id)
    browserFailure.value = ''
  }).then(send)
}

export function discard(edit: Edit): void {
  entries.value = entries.value.filter((entry) => entry.edit.id !== edit.id)
  volatile.delete(edit.id)
  void inTurn(() => stored(edit).delete())
}

function amend(edit: Edit, clash?: string): void {
  entries.value = entries.value.map((entry) => (entry.edit.id === edit.id ? { ...entry, edit, clash } : entry))
  void inTurn(() => stored(edit).modify({ edit, clash }))
}

export function insist(edit: Edit): void {
  amend({ ...edit, force: true })
  void send()
}

async function deliver(edit: Edit): Promise<EditResult> {
  try {
    return await call(annotateApi.edit, edit)
  } catch (error) {
    // Sending it again would not help, and would hold back every later edit.
    if (error instanceof EngineError && [400, 413].includes(error.status)) return { clash: error.message }
    throw error
  }
}

let sending = false
const retry = useTimeoutFn(send, RETRY_MS, { immediate: false })

/** Two windows may both send an edit. Each keeps the order, and the engine applies an id once. */
async function send(): Promise<void> {
  if (sending) return
  sending = true
  try {
    for (let edit; (edit = waiting.value[0]);) {
      const result = await deliver(edit)
      if ('clash' in result) amend(edit, result.clash)
      else {
        void committed.trigger(edit, result.annotations)
        discard(edit)
      }
    }
    engineFailure.value = undefined
  } catch (error) {
    engineFailure.value = error instanceof EngineError ? error : new EngineError(messageOf(error), 500)
    retry.start()
  } finally {
    sending = false
  }
}

/** Takes up what a page that was closed or killed had saved but not sent. */
async function adopt(): Promise<void> {
  const info = await until(project).toBeTruthy()
  await inTurn(async () => {
    const known = new Set(entries.value.map(({ edit }) => edit.id))
    const kept = await local.outbox.where('project').startsWith(keyStem(info)).toArray()
    entries.value = [
      ...kept.filter(({ project, edit }) => project === info.key && !known.has(edit.id)),
      ...entries.value,
    ]
    stranded.value = kept.filter(({ project }) => project !== info.key)
  })
  void send()
}

/** Sends the stranded edits to the project where it lies now, or drops them. */
export async function settleStranded(isWanted: boolean): Promise<void> {
  const chosen = local.outbox.where('project').anyOf(stranded.value.map(({ project }) => project))
  await inTurn(() => (isWanted ? chosen.modify(here()) : chosen.delete()))
  await adopt()
}

export const outboxLoaded = adopt()
whenever(connected, adopt)
useEventListener('focus', adopt)
useEventListener('beforeunload', (event) => volatile.size > 0 && event.preventDefault())

/** Resolves when the engine has every edit made so far. */
export async function delivered(): Promise<void> {
  await outboxLoaded
  await until(() => waiting.value.length === 0 || engineFailure.value).toBeTruthy()
  if (waiting.value.length > 0) throw engineFailure.value
}
