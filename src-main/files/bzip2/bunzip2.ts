import { availableParallelism } from 'node:os'
import { isMainThread, Worker } from 'node:worker_threads'
import { builtEntry } from '../package-path'
import { cutIntoPieces, DamagedBzip2, isStreamEnd, joinPieces, type Piece } from './pieces'

/** Eight already unpack faster than one thread can parse. A worker is one of several that read files side by side. */
const THREADS = Math.min(availableParallelism(), isMainThread ? 8 : 2)
const PIECES_AHEAD = 4 * THREADS

/** Unpacks bzip2 on several threads, keeping the order. All that lies before any damage is yielded first. */
export async function* bunzip2(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const threads: Unpacker[] = []
  let blocks = 0
  const start = (piece: Piece) => (threads[blocks++ % THREADS] ??= new Unpacker()).start(piece)

  async function* started() {
    const ahead: { piece: Piece; content?: () => Promise<Buffer | undefined> }[] = []
    try {
      for await (const piece of cutIntoPieces(chunks)) {
        ahead.push({ piece, content: piece.isBlock ? start(piece) : undefined })
        if (ahead.length > PIECES_AHEAD) yield ahead.shift()!
      }
    } catch (error) {
      yield* ahead
      throw error
    }
    yield* ahead
  }

  try {
    let failed: Piece | undefined
    for await (const { piece, content } of started()) {
      if (!failed && isStreamEnd(piece)) continue
      const bytes = await (failed ? start(joinPieces(failed, piece)) : content)?.()
      if (bytes) yield bytes
      else if (failed || !piece.isBlock) throw new DamagedBzip2()
      failed = bytes ? undefined : piece
    }
    if (failed) throw new DamagedBzip2()
  } finally {
    await Promise.all(threads.map((thread) => thread.worker.terminate()))
  }
}

class Unpacker {
  readonly worker = new Worker(builtEntry('bunzip2'))
  private readonly waiting: ((content?: Uint8Array) => void)[] = []
  private crash?: Error

  constructor() {
    this.worker.on('message', (content) => this.waiting.shift()?.(content))
    this.worker.on('error', (error: Error) => {
      this.crash = error
      for (const answer of this.waiting.splice(0)) answer()
    })
  }

  /** Starts the work at once. The function that it returns waits for the content, which a damaged block lacks. */
  start(piece: Piece): () => Promise<Buffer | undefined> {
    this.worker.postMessage(piece)
    const answer = new Promise<Uint8Array | undefined>((resolve) => this.waiting.push(resolve))
    return async () => {
      const content = this.crash ? undefined : await answer
      if (this.crash) throw this.crash
      return content && Buffer.from(content.buffer)
    }
  }
}
