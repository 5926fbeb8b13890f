import { until, useEventListener } from '@vueuse/core'
import { computed, nextTick, type Ref, ref, shallowReactive, watch } from 'vue'
import { reviewApi } from '@shared/api/review'
import type { Decision } from '@shared/decisions'
import { call } from '../shell/engine'
import { useLoaded } from '../shell/use-loaded'

/** Rises whenever the decisions may have changed. */
export const revision = ref(0)

let lastRequest: Promise<unknown> = Promise.resolve()

/** Sends changes to the decisions one at a time, so that the engine gets them in the order in which they were made. */
export function enqueueChange(send: () => Promise<unknown>): Promise<unknown> {
  const request = lastRequest.then(send).finally(() => revision.value++)
  lastRequest = request.catch(() => {})
  return request
}

export const waitForChanges = () => lastRequest

export const decide = (decision: Decision) => enqueueChange(() => call(reviewApi.decide, decision))

/**
 * The rows of a list from which a decision removes its row. The row goes at once, so the next key acts on the next
 * row however long the engine takes. It returns if the decision fails.
 */
export function useOpenRows<Row>(
  getRows: () => Row[] | undefined,
  loading: Ref<boolean>,
  getKey: (row: Row) => unknown,
) {
  const hiddenKeys = shallowReactive(new Set<unknown>())
  async function settleRow(row: Row, decision: Decision): Promise<void> {
    hiddenKeys.add(getKey(row))
    try {
      await decide(decision)
      await nextTick()
      await until(loading).toBe(false)
    } finally {
      hiddenKeys.delete(getKey(row))
    }
  }
  return { rows: computed(() => getRows()?.filter((row) => !hiddenKeys.has(getKey(row))) ?? []), settleRow }
}

/** Keeps the engine's answer fresh as the decisions, or anything in `inputs`, change. */
export function useAnswer<Answer>(ask: () => Promise<Answer> | undefined, inputs: Ref[] = []) {
  const { loaded, loading, reload } = useLoaded(async () => ask())
  watch([revision, ...inputs], reload)
  return { answer: loaded, loading }
}

/** Single-key shortcuts, which stand back while the user types in a field. */
export function useKeys(actions: Record<string, () => unknown>): void {
  useEventListener('keydown', (event) => {
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key]
    const isTyping = event.target instanceof HTMLInputElement && event.target.type !== 'radio'
    if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return
    event.preventDefault()
    void action()
  })
}
