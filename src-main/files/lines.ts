import { type Place, UserError } from '@shared/errors'
import { readBytes, type ReadOptions } from './bytes'
import { transcodeToUtf8 } from './encoding'

/** Far above any real record: a whole Wikipedia article as HTML is a few megabytes. */
export const MAX_LINE_BYTES = 64 << 20
/** The limit for a file that is read whole. */
export const MAX_TEXT_BYTES = 256 << 20

/** One line without its ending. It is also a `Place`, so it can be given to a `UserError`. */
export interface Line extends Required<Place> {
  text: string
}

export interface JsonLine extends Required<Place> {
  value: unknown
}

const NEWLINE = 10
const RETURN = 13
const utf8 = new TextDecoder('utf-8', { fatal: true })

/** Every line, blank ones too, many at a time. With millions of short lines this is much faster than `readLines`. */
export function readLineBatches(file: string, options?: ReadOptions): AsyncGenerator<Line[]> {
  return lineBatches(readBytes(file, options), file)
}

/** The same for content that is already being read, such as a file inside an archive. */
export async function* lineBatches(bytes: AsyncIterable<Buffer>, file: string): AsyncGenerator<Line[]> {
  let line = 1
  let pieces: Buffer[] = []
  let size = 0
  let terminator: number | undefined

  const append = (piece: Buffer) => {
    pieces.push(piece)
    if ((size += piece.length) > MAX_LINE_BYTES)
      throw new UserError(`the line is over ${MAX_LINE_BYTES >> 20} MB long. Put one record on each line.`, {
        file,
        line,
      })
  }
  const finish = (): Line => {
    const whole = pieces.length === 1 ? pieces[0]! : Buffer.concat(pieces)
    const text = decode(whole.at(-1) === RETURN ? whole.subarray(0, -1) : whole, { file, line })
    pieces = []
    size = 0
    return { text, file, line: line++ }
  }

  try {
    for await (const chunk of transcodeToUtf8(bytes)) {
      terminator ??= findTerminator(chunk)
      const batch: Line[] = []
      let start = 0
      for (let end; (end = chunk.indexOf(terminator ?? NEWLINE, start)) >= 0; start = end + 1) {
        append(chunk.subarray(start, end))
        batch.push(finish())
      }
      if (start < chunk.length) append(chunk.subarray(start))
      if (batch.length > 0) yield batch
    }
  } catch (error) {
    // A damaged archive knows its file, but only here is it known how far the reading got.
    if (error instanceof UserError && error.place?.file === file && !error.place.line && line > 1)
      throw new UserError(error.reason, { file, line })
    throw error
  }
  if (size > 0) yield [finish()]
}

/** The byte that ends lines, if `chunk` shows it. Excel for the Mac can end them in a carriage return alone. */
function findTerminator(chunk: Buffer): number | undefined {
  if (chunk.includes(NEWLINE)) return NEWLINE
  return chunk.subarray(0, -1).includes(RETURN) ? RETURN : undefined
}

/** Every line of a text file, blank ones too. A byte-order mark and line endings are removed. */
export async function* readLines(file: string, options?: ReadOptions): AsyncGenerator<Line> {
  for await (const batch of readLineBatches(file, options)) yield* batch
}

/** The value on each line that is not blank. */
export async function* readJsonLines(file: string, options?: ReadOptions): AsyncGenerator<JsonLine> {
  for await (const batch of readLineBatches(file, options))
    for (const line of batch) if (line.text.trim()) yield { value: parseJsonLine(line), file, line: line.line }
}

export const BARE_RETURNS = 'its lines end in a carriage return alone. Save it with Unix or Windows line endings.'

export function parseJsonLine({ text, file, line }: Line): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    throw new UserError(`this is not valid JSON (${(error as Error).message}). Mend or remove the line.`, {
      file,
      line,
    })
  }
}

/** A whole file as it is written, line endings included, without a byte-order mark. */
export async function readText(file: string, maxBytes = MAX_TEXT_BYTES): Promise<string> {
  const text = await wholeText(readBytes(file), file, maxBytes)
  if (text !== undefined) return text
  throw new UserError(`the file is over ${maxBytes >> 20} MB, too large to read whole. Split it.`, { file })
}

/** Gives up, and returns nothing, past `maxBytes`. */
export async function wholeText(bytes: AsyncIterable<Buffer>, file: string, maxBytes: number) {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of transcodeToUtf8(bytes)) {
    if ((size += chunk.length) > maxBytes) return undefined
    chunks.push(chunk)
  }
  return decode(Buffer.concat(chunks), { file })
}

function decode(bytes: Uint8Array, place: Place): string {
  try {
    return utf8.decode(bytes)
  } catch {
    throw new UserError(
      'this is not UTF-8 text: the file is binary, damaged or in mixed encodings. Save it as UTF-8.',
      place,
    )
  }
}
