import { computed, onScopeDispose, shallowReactive, watch } from 'vue'
import type { Annotation } from '@shared/annotation'
import { annotateApi, editApplied, type Task } from '@shared/api/annotate'
import { historyMoved } from '@shared/api/history'
import { hierarchyChanged } from '@shared/api/project'
import { poolChanged } from '@shared/api/queue'
import { call, connected, onEvent } from '../shell/engine'
import { clashes, committed, madeHere, waiting } from '../store/outbox'

const HELD = 100

/** The sentences near the annotator's place, as the engine has them, with unsent edits laid over them. */
export function useTasks(annotator: string) {
  /** `null` for a sentence that has left the project. */
  const held = shallowReactive(new Map<number, Task | null>())
  /** When each sentence was last asked for or committed, so that a slow answer cannot replace a newer one. */
  const asOf = new Map<number, number>()
  let clock = 0

  async function load(ids: number[]): Promise<void> {
    if (ids.length === 0) return
    const asked = ++clock
    const tasks = new Map((await call(annotateApi.read, { annotator, ids })).map((task) => [task.sentence.id, task]))
    for (const id of ids) {
      const task = tasks.get(id) ?? null
      if ((asOf.get(id) ?? 0) < asked) {
        held.set(id, task)
        asOf.set(id, asked)
      } else if (!held.has(id)) await load([id])
    }
  }

  /** Makes sure of these sentences, and lets the oldest of the others go. */
  function keep(ids: number[]): Promise<void> {
    for (const id of held.keys()) if (held.size > HELD && !ids.includes(id)) held.delete(id)
    return load(ids.filter((id) => !held.has(id)))
  }

  const unsent = computed(() => {
    const changes = waiting.value.flatMap((edit) => (edit.annotator === annotator ? edit.changes : []))
    return new Map<number, Annotation>(changes.map(({ sentenceId, after }) => [sentenceId, after]))
  })

  const { off } = committed.on((edit, annotations) => {
    if (edit.annotator !== annotator) return
    for (const [id, annotation] of annotations) {
      const task = held.get(id)
      if (task) held.set(id, { ...task, annotation })
      asOf.set(id, ++clock)
    }
  })
  onScopeDispose(off)

  const reload = () => load([...held.keys()])
  for (const event of [historyMoved, hierarchyChanged, poolChanged]) onEvent(event, reload)
  onEvent(editApplied, (edit) => {
    if (edit.annotator === annotator && !madeHere.has(edit.id)) void load(edit.sentenceIds.filter((id) => held.has(id)))
  })
  watch([connected, () => clashes.value.length], () => connected.value && reload())

  return { held, unsent, keep }
}
