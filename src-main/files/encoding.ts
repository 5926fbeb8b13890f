import { isAscii } from 'node:buffer'

/** What Excel and Notepad write. With more candidates, a short Windows-1252 file is often taken for another code page. */
const ENCODINGS = ['utf-8', 'utf-8-sig', 'utf-16', 'windows-1252']
const MAX_SAMPLE_BYTES = 1024

type Transcoder = (chunk: Buffer) => Buffer

/**
 * The chunks of a text file as UTF-8. ASCII is the same in every candidate encoding, so the sample for `chardet` runs
 * from the first other byte to the end of its line.
 */
export async function* transcodeToUtf8(chunks: AsyncIterable<Buffer> | Iterable<Buffer>): AsyncGenerator<Buffer> {
  let transcode: Transcoder | undefined
  let pending: Buffer = Buffer.alloc(0)
  for await (const chunk of chunks) {
    if (transcode) yield transcode(chunk)
    else if (pending.length === 0 && isAscii(chunk)) yield chunk
    else {
      pending = Buffer.concat([pending, chunk])
      if (skipAscii(pending).length < MAX_SAMPLE_BYTES) continue
      transcode = await createTranscoder(pending)
      yield transcode(pending)
    }
  }
  if (!transcode && pending.length > 0) yield (await createTranscoder(pending))(pending)
}

const skipAscii = (bytes: Buffer) => bytes.subarray(bytes.findIndex((byte) => byte > 0x7f))

async function createTranscoder(bytes: Buffer): Promise<Transcoder> {
  // Loading these costs 60 ms and 16 MB, and an ASCII file needs neither.
  const [{ chardet }, { getEncoding }] = await Promise.all([import('jschardet'), import('encoding-sniffer/sniffer')])
  const rest = skipAscii(bytes).subarray(0, MAX_SAMPLE_BYTES)
  const sample = rest.subarray(0, rest.indexOf('\n') + 1 || undefined)
  const { encoding } = chardet.detect(sample, { includeEncodings: ENCODINGS })
  // UTF-8 and binary content pass unchanged, so that the reader can name the line of an invalid byte.
  if (!encoding || /^utf-8/i.test(encoding)) return (chunk) => chunk
  // `chardet` does not give the byte order of UTF-16.
  const decoder = new TextDecoder(getEncoding(sample, { userEncoding: encoding }))
  return (chunk) => Buffer.from(decoder.decode(chunk, { stream: true }))
}
