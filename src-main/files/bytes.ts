import { createReadStream } from 'node:fs'
import { open } from 'node:fs/promises'
import { pipeline, type Readable } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { UserError } from '@shared/errors'
import { bunzip2 } from './bzip2/bunzip2'
import { DamagedBzip2 } from './bzip2/pieces'
import { transcodeToUtf8 } from './encoding'

export interface ReadOptions {
  /** Told how many bytes of the file, as it lies on disk, have been read so far. */
  onBytes?: (bytesRead: number) => void
  signal?: AbortSignal
}

const CHUNK_BYTES = 1 << 18

/** A file's content in chunks, unpacked if it is gzip or bzip2. The name of the file plays no part. */
export async function* readBytes(file: string, { onBytes, signal }: ReadOptions = {}): AsyncGenerator<Buffer> {
  const magic = await readMagic(file)
  const stored = createReadStream(file, { highWaterMark: CHUNK_BYTES })
  try {
    for await (const chunk of unpacked(stored, magic)) {
      signal?.throwIfAborted()
      onBytes?.(stored.bytesRead)
      yield chunk
    }
  } catch (error) {
    if (!(error instanceof DamagedBzip2 || (error as NodeJS.ErrnoException).code?.startsWith?.('Z_'))) throw error
    throw new UserError('the archive is cut short or damaged. Download or compress it again.', { file })
  } finally {
    stored.destroy()
  }
}

function unpacked(stored: Readable, magic: string): AsyncIterable<Buffer> {
  if (magic.startsWith('\x1f\x8b')) return pipeline(stored, createGunzip({ chunkSize: CHUNK_BYTES }), () => {})
  return /^BZh[1-9](1AY&SY|.rE8P)/.test(magic) ? bunzip2(stored) : stored
}

async function readMagic(file: string): Promise<string> {
  const handle = await open(file)
  try {
    if ((await handle.stat()).isDirectory()) throw new UserError('this is a folder. Name a file.', { file })
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(10), 0, 10, 0)
    return buffer.toString('latin1', 0, bytesRead)
  } finally {
    await handle.close()
  }
}

/** The start of a file's content, for recognising its format. It may end in the middle of a line. */
export function readHead(file: string, bytes = 1 << 16): Promise<string> {
  return decodeHead(readBytes(file), bytes)
}

/** The text of the first `bytes` bytes of `content`, counted in UTF-8. Invalid bytes become U+FFFD. */
export async function decodeHead(content: AsyncIterable<Buffer> | Iterable<Buffer>, bytes: number): Promise<string> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of transcodeToUtf8(content)) {
    chunks.push(chunk)
    if ((size += chunk.length) >= bytes) break
  }
  return new TextDecoder().decode(Buffer.concat(chunks).subarray(0, bytes))
}
