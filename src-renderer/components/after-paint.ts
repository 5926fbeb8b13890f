/** A hidden page draws no frames. */
const LONGEST_WAIT_MS = 50

/** Resolves just after the next frame, so that work which nobody sees does not hold up a key's result. */
export function afterPaint(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve))
    setTimeout(resolve, LONGEST_WAIT_MS)
  })
}
