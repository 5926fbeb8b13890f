import { shallowRef, watch } from 'vue'
import { jumpRange, jumpTarget } from '@shared/selection'
import type { Span } from '@shared/sentence'
import type { Editor } from './use-editor'

/** Selecting any words in three keys: one to show a key over each word, then the first word's and the last word's. */
export function useJump({ page, tokens, select }: Editor) {
  const jump = shallowRef<{ keyed: Span; first?: number }>()
  watch(
    () => tokens.value.join(' '),
    () => (jump.value = undefined),
  )

  function begin(from = page.value.start): void {
    jump.value = { keyed: jumpRange(from, page.value.end) }
  }

  /** Returns whether the key was the jump's. Any other ends the jump and then does what it always does. */
  function press(key: string): boolean {
    if (!jump.value) return false
    const { keyed, first } = jump.value
    const target = jumpTarget(key.toLowerCase(), keyed)
    jump.value = undefined
    if (key === '.') begin(first === undefined && keyed.end < page.value.end ? keyed.end : undefined)
    else if (target === undefined) return key === 'Escape' || (first !== undefined && key === 'Enter')
    else {
      select({ start: first ?? target, end: target + 1 })
      if (first === undefined) jump.value = { keyed: jumpRange(target, tokens.value.length), first: target }
    }
    return true
  }

  return { jump, begin, press }
}
