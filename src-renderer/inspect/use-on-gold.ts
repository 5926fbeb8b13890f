import { computed, ref, watch } from 'vue'
import type { z } from 'zod'
import type { Split } from '@shared/annotation'
import type { Endpoint } from '@shared/api/contract'
import { inspectApi, type OnGold } from '@shared/api/inspect'
import { call } from '../shell/engine'
import { useJob } from '../shell/jobs'
import { onGoldSettled } from '../shell/gold-changes'
import { useAsked } from './use-asked'

/** A result that the job `name` works out. After an edit it is only marked stale, so that a list does not jump. */
export function useOnGold<Input extends z.ZodType<unknown, { split: Split }>, Result>(
  name: string,
  endpoint: Endpoint<Input, OnGold<Result> | null>,
  input: () => z.input<Input> | undefined,
) {
  const { answer, error, ask } = useAsked(endpoint, input)
  const isCurrent = () => JSON.stringify(answer.value?.input) === JSON.stringify(input())
  const found = computed(() => (isCurrent() && answer.value?.output) || undefined)
  const { job } = useJob(name, ({ state }) => state === 'done' && !found.value && ask())
  // Events also come for suggestions, drafts and other splits, so only the split's digest tells a change.
  const stale = ref(false)
  async function checkGold(): Promise<void> {
    const checked = found.value
    if (!checked) return
    const digest = await call(inspectApi.goldDigest, { split: input()!.split })
    if (checked === found.value) stale.value = digest !== checked.goldDigest
  }
  onGoldSettled(checkGold)
  watch(found, () => {
    stale.value = false
    return checkGold()
  })
  return {
    name,
    found,
    ask,
    error,
    stale,
    stopped: computed(() => isCurrent() && !found.value && ['cancelled', 'failed'].includes(job.value?.state ?? '')),
  }
}
