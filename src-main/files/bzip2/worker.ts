import { parentPort } from 'node:worker_threads'
import Bzip2 from '@foxglove/wasm-bz2'
import { asOwnStream, type Piece } from './pieces'

/** What a block of nothing but one repeated byte unpacks to. */
const MAX_BLOCK_BYTES = 46_000_000

const bzip2 = await Bzip2.init()

// Answers each block in turn with its content, or with nothing if it is damaged.
parentPort!.on('message', (piece: Piece) => {
  try {
    const content = bzip2.decompress(asOwnStream(piece), MAX_BLOCK_BYTES)
    parentPort!.postMessage(content, [content.buffer as ArrayBuffer])
  } catch {
    parentPort!.postMessage(undefined)
  }
})
