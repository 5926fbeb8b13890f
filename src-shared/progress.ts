/** What long work says about itself, to the terminal or the window. */
export interface Progress {
  /** A few words for the user, such as "Counting links". */
  stage: string
  /** How much of this stage is done, from 0 to 1, where that is known. */
  fraction?: number
  /** How many records are done, where their total is not known. */
  done?: number
  secondsLeft?: number
}

/** Passed to all long work. Aborted work throws the signal's reason and leaves nothing that looks finished. */
export interface Watcher<P extends Progress = Progress> {
  onProgress?: (progress: P) => void
  signal?: AbortSignal
}
