// What the pointer is on in a sentence view. Places are read from the tokens' indices, never from the page's text, so
// wrapping and emoji cannot shift them.
import type { Span } from '@shared/sentence'

export function tokenAt(target: EventTarget | null): number | undefined {
  const index = (target as Element).closest<HTMLElement>('[data-token]')?.dataset.token
  return index === undefined ? undefined : Number(index)
}

export function mentionAt(target: EventTarget | null): Span | undefined {
  const data = (target as Element).closest<HTMLElement>('[data-start]')?.dataset
  return data && { start: Number(data.start), end: Number(data.end) }
}
