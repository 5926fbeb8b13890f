/** "45 s", "3 min", "1 h 5 min". */
export function formatDuration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`
  const minutes = Math.round(seconds / 60)
  return minutes <= 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`
}

/** A score that is in percent already, or a dash where there was nothing to measure. */
export function formatScore(value: number | null | undefined): string {
  return value?.toFixed(1) ?? '–'
}

/** The same with its percent sign. */
export function formatShare(value: number | null): string {
  return value === null ? '–' : `${formatScore(value)}%`
}
