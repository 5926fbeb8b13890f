/** The first pattern that a word matches gives its case; the number after them means none, as for punctuation. */
const PATTERNS = [/^\p{Ll}\P{Lu}*$/u, /^\p{Lu}\P{Ll}*\p{Lu}\P{Ll}*$/u, /^\p{Lu}\P{Lu}*$/u, /\p{Lu}/u, /\p{N}/u]

export const NO_CASE = PATTERNS.length
export const LETTER_CASES = NO_CASE + 1

/** Lower, UPPER, Title, miXed, a number, or none. */
export function letterCase(word: string): number {
  // The start of a word tells enough, and bounds the patterns' backtracking.
  const start = word.slice(0, 32)
  const index = PATTERNS.findIndex((pattern) => pattern.test(start))
  return index < 0 ? NO_CASE : index
}
