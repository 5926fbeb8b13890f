import { watchDebounced, whenever } from '@vueuse/core'
import { computed, ref, shallowRef, watch } from 'vue'
import { historyMoved } from '@shared/api/history'
import { poolChanged, queueApi, type Queued } from '@shared/api/queue'
import type { Selection } from '@shared/selection'
import { showError } from '../components/toast'
import { call, connected, onEvent } from '../shell/engine'
import { project } from '../shell/project'
import { local } from '../store/local'
import { outboxLoaded } from '../store/outbox'
import { preferences } from '../store/preferences'
import { useTasks } from './use-tasks'

/** How many sentences are held on either side, so that moving never waits for the engine. */
const REACH = 12
/** Housekeeping waits until a key's result is on the screen. */
const AFTER_PAINT = { debounce: 20, maxWait: 100 }
const TRAIL_KEPT = 2000
/** So many sentences that were passed over stay out of the queue, while it has others. */
const PASSED_KEPT = 200

export type Place = ReturnType<typeof usePlace>

/** Which sentence is open: the trail of those visited, and after it the queue. */
export function usePlace(annotator: string) {
  const { held, unsent, keep } = useTasks(annotator)
  const trail = shallowRef<number[]>([])
  /** An index into the trail, or its length while the queue has nothing to offer. */
  const at = ref(0)
  const selection = shallowRef<Selection>()
  const upcoming = shallowRef<Queued[]>([])
  const exhausted = ref(false)
  const wanted = new Map<number, string[]>()
  const key: [string, string] = [project.value!.key, annotator]

  const id = computed(() => trail.value[at.value])
  const task = computed(() => (id.value === undefined ? undefined : held.get(id.value)))
  const annotation = computed(() => unsent.value.get(id.value!) ?? task.value?.annotation ?? null)

  function go(index: number): void {
    at.value = index
    selection.value = undefined
    takeFromQueue()
    if (id.value === undefined) exhausted.value = false
  }

  function takeFromQueue(): void {
    const [first, ...rest] = upcoming.value
    if (id.value !== undefined || !first) return
    wanted.set(first.id, first.wanted)
    upcoming.value = rest
    trail.value = [...trail.value.slice(1 - TRAIL_KEPT), first.id]
    at.value = trail.value.length - 1
  }

  /** Shows any sentence, and afterwards carries on from where the annotator was. */
  function open(sentenceId: number): void {
    if (sentenceId === id.value) return
    upcoming.value = upcoming.value.filter((queued) => queued.id !== sentenceId)
    const beside = [at.value - 1, at.value + 1].find((index) => trail.value[index] === sentenceId)
    if (beside === undefined) trail.value = trail.value.toSpliced(at.value, 0, sentenceId)
    go(beside ?? at.value)
  }

  /** Grows whenever the queue's earlier answers stop counting. */
  let round = 0
  let asking = -1

  const idle = () => id.value === undefined && unsent.value.size === 0

  async function refill(): Promise<void> {
    if (asking === round || upcoming.value.length > REACH / 2 || (exhausted.value && id.value !== undefined)) return
    const asked = (asking = round)
    try {
      const ask = (skip: number[]) =>
        call(queueApi.next, { layer: annotator, order: preferences.order, limit: REACH / 2, skip })
      const inHand = [...unsent.value.keys(), ...upcoming.value.map((queued) => queued.id)]
      let more = await ask([...trail.value.slice(-PASSED_KEPT), ...inHand])
      // At the very end, the sentences that were left unfinished come round again.
      if (more.length === 0 && id.value === undefined) more = await ask([...unsent.value.keys()])
      if (asked !== round) return
      more = more.filter((queued) => queued.id !== id.value)
      if (more.length > 0) upcoming.value = [...upcoming.value, ...more]
      // An edit on its way may yet leave its sentence unfinished, and so in the queue.
      exhausted.value = more.length === 0 && (id.value !== undefined || inHand.length === 0)
      takeFromQueue()
    } finally {
      if (asking === asked) asking = -1
    }
    if (idle() && !exhausted.value) await refill()
  }

  function prefetch(): void {
    if (!connected.value) return
    const near = trail.value.slice(Math.max(0, at.value - REACH), at.value + REACH)
    Promise.all([keep([...near, ...upcoming.value.map((queued) => queued.id)]), refill()]).catch(showError)
  }

  function askAgain(): void {
    round++
    exhausted.value = false
    upcoming.value = []
  }

  // A sentence whose import was undone drops out of the trail.
  whenever(
    () => task.value === null,
    () => {
      const gone = (one: number) => held.get(one) === null
      const index = at.value - trail.value.slice(0, at.value).filter(gone).length
      trail.value = trail.value.filter((one) => !gone(one))
      upcoming.value = upcoming.value.filter((queued) => !gone(queued.id))
      go(index)
    },
  )

  // Losing the place costs a few keys; the outbox is what warns of failing storage.
  const remember = () =>
    local.places.put({ trail: trail.value, at: at.value, selection: selection.value }, key).catch(() => {})

  const restored = ref(false)
  const ready = Promise.all([local.places.get(key).catch(() => undefined), outboxLoaded]).then(([saved]) => {
    if (saved) [trail.value, at.value, selection.value] = [saved.trail, saved.at, saved.selection]
    restored.value = true
  })
  watchDebounced([restored, connected, trail, at, upcoming, idle], () => restored.value && prefetch(), AFTER_PAINT)
  watchDebounced([trail, at, selection], remember, AFTER_PAINT)
  watch(() => preferences.order, askAgain)
  for (const event of [poolChanged, historyMoved]) onEvent(event, askAgain)

  return {
    ready,
    id,
    task,
    annotation,
    selection,
    finished: computed(() => id.value === undefined && exhausted.value),
    hasPrevious: computed(() => at.value > 0),
    wanted: computed(() => wanted.get(id.value!) ?? []),
    open,
    next: () => go(Math.min(at.value + 1, trail.value.length)),
    previous: () => at.value > 0 && go(at.value - 1),
  }
}
