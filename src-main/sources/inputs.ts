import { basename, join } from 'node:path'
import { pipeline, Readable } from 'node:stream'
import { extract } from 'tar-stream'
import { decodeHead, readBytes } from '@main/files/bytes'
import { isClutter, type ListedFile } from '@main/files/list-files'
import { UserError } from '@shared/errors'

/** A file, or a member of a tar archive, opened for one reading. */
export interface Input {
  file: string
  /** Without its folder, and without `.gz` or `.bz2`. */
  name: string
  /** Whether the user chose this very file, and not a folder or an archive that holds it. */
  chosen: boolean
  /** The start of the content, for recognising the format. It may end in the middle of a line. */
  head: string
  /** All of the content, unpacked. */
  bytes: AsyncIterable<Buffer>
}

export interface InputOptions {
  /** Told what share of the bytes on disk has been read, from 0 to 1. */
  onFraction?: (fraction: number) => void
  signal?: AbortSignal
}

const HEAD_BYTES = 1 << 16
const TAR_MARK = { offset: 257, text: 'ustar' }
/** The first bytes of zip, 7z, xz and Zstandard, in hexadecimal. */
const OTHER_ARCHIVE = /^(504b0304|377abcaf|fd377a58|28b52ffd)/

/** Opens each file in turn. An input must be read, or given up, before the next is asked for. */
export async function* openInputs(files: ListedFile[], { onFraction, signal }: InputOptions): AsyncGenerator<Input> {
  const total = files.reduce((sum, file) => sum + file.size, 0)
  let done = 0
  for (const { path, size, folder } of files) {
    const content = readBytes(path, { signal, onBytes: (read) => onFraction?.((done + read) / total) })
    try {
      const { start, input } = await open(content, path, !folder)
      if (input.chosen && OTHER_ARCHIVE.test(start.toString('hex', 0, 4)))
        throw new UserError(
          'only gzip, bzip2 and tar archives can be read. Unpack this one, or save a workbook as CSV.',
          { file: path },
        )
      if (start.toString('latin1', TAR_MARK.offset, TAR_MARK.offset + 5) === TAR_MARK.text) yield* members(input)
      else yield input
    } finally {
      await content.return(undefined)
    }
    done += size
  }
}

async function open(content: AsyncIterator<Buffer>, file: string, chosen: boolean) {
  const first: Buffer[] = []
  let failure: unknown
  try {
    for (let size = 0, next; size < HEAD_BYTES && !(next = await content.next()).done; size += next.value.length)
      first.push(next.value)
  } catch (error) {
    // What lies before the damage is still read, and then the reader can say how far it got.
    if (first.length === 0 || !chosen) throw error
    failure = error
  }
  const start = Buffer.concat(first)
  async function* bytes() {
    yield start
    if (failure) throw failure
    for (let next; !(next = await content.next()).done;) yield next.value
  }
  const head = await decodeHead([start], HEAD_BYTES)
  const input: Input = { file, name: basename(file).replace(/\.(gz|bz2)$/i, ''), chosen, head, bytes: bytes() }
  return { start, input }
}

/** Members are only read, never written to disk, so their paths can do no harm. */
async function* members({ file, bytes }: Input): AsyncGenerator<Input> {
  const archive = extract()
  pipeline(Readable.from(bytes, { highWaterMark: 1 }), archive as unknown as NodeJS.WritableStream, () => {})
  for await (const member of explained(archive, file)) {
    const { name, type } = member.header
    const content = explained(member as AsyncIterable<Buffer>, file)
    if (type === 'file' && !name.split('/').some((part) => part !== '.' && isClutter(part)))
      yield (await open(content, join(file, name), false)).input
    while (!(await content.next()).done);
  }
}

async function* explained<T>(parts: AsyncIterable<T>, file: string): AsyncGenerator<T> {
  try {
    yield* parts
  } catch (error) {
    if (!/tar header|end of data/i.test((error as Error).message) || error instanceof UserError) throw error
    throw new UserError('the tar archive is cut short or damaged. Download or pack it again.', { file })
  }
}
