import { onScopeDispose, ref, shallowRef, watch } from 'vue'
import type { z } from 'zod'
import type { Endpoint } from '@shared/api/contract'
import { messageOf } from '../components/toast'
import { call, connected } from '../shell/engine'

/**
 * Keeps an endpoint's answer in step with `input`, which may change at every key. One request is under way at a time and
 * the next carries the latest input, so a slow model never falls behind. The last answer stays until the next comes.
 */
export function useAsked<Input extends z.ZodType, Output>(
  endpoint: Endpoint<Input, Output>,
  input: () => z.input<Input> | undefined,
) {
  const answer = shallowRef<{ input: z.input<Input>; output: Output }>()
  const error = ref('')
  let [wanted, asking] = [false, false]

  async function ask(): Promise<void> {
    wanted = true
    if (asking) return
    asking = true
    while (wanted) {
      wanted = false
      const asked = input()
      try {
        answer.value = asked && { input: asked, output: await call<z.ZodType, Output>(endpoint, asked) }
        error.value = ''
      } catch (failure) {
        answer.value = undefined
        error.value = messageOf(failure)
      }
    }
    asking = false
  }
  watch([() => JSON.stringify(input()), connected], () => connected.value && ask(), { immediate: true })
  onScopeDispose(() => (wanted = false))
  return { answer, error, ask }
}
