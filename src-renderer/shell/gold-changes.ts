import { useDebounceFn } from '@vueuse/core'
import { editApplied } from '@shared/api/annotate'
import { historyMoved } from '@shared/api/history'
import { poolChanged } from '@shared/api/queue'
import { onEvent } from './engine'

/** Calls `listener` once for a run of edits in any window, undos and imports. */
export function onGoldSettled(listener: () => unknown): void {
  const debounced = useDebounceFn(listener, 300)
  for (const event of [editApplied, historyMoved, poolChanged]) onEvent<unknown>(event, debounced)
}
