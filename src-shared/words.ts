export function formatCount(count: number): string {
  return count.toLocaleString('en')
}

/** "1 sentence", "2,400 sentences". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`
}

/** "a, b, c", or the first five "and 12 more". */
export function examples(items: readonly string[]): string {
  return items.slice(0, 5).join(', ') + (items.length > 5 ? ` and ${formatCount(items.length - 5)} more` : '')
}
