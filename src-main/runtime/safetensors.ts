// The safetensors file: an 8-byte header length, a JSON header, then each tensor's bytes.
import { open, type FileHandle } from 'node:fs/promises'
import { z } from 'zod'
import { UserError } from '@shared/errors'
import { bytesOf, mapValues, sizeOf, type Weights } from './nd-array'

/** The format's own limit. */
const MAX_HEADER_BYTES = 100_000_000

const count = z.int().nonnegative()
const Entry = z.object({ dtype: z.string(), shape: z.array(count), data_offsets: z.tuple([count, count]) })

const DECODERS: Record<string, { bytes: number; decode: (buffer: ArrayBuffer) => Float32Array }> = {
  F32: { bytes: 4, decode: (buffer) => new Float32Array(buffer) },
  F16: { bytes: 2, decode: (buffer) => Float32Array.from(new Uint16Array(buffer), fromHalf) },
  BF16: {
    bytes: 2,
    decode: (buffer) => new Float32Array(Uint32Array.from(new Uint16Array(buffer), (bits) => bits << 16).buffer),
  },
}

function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023]
  const size =
    exponent === 0 ? fraction * 2 ** -24 : exponent === 31 ? Infinity : (1024 + fraction) * 2 ** (exponent - 25)
  return bits >> 15 ? -size : size
}

/** The file's floating-point tensors, as 32-bit floats. */
export async function readSafetensors(path: string): Promise<Weights> {
  const file = await open(path)
  try {
    return await readTensors(file)
  } catch (error) {
    if (!(error instanceof RangeError || error instanceof SyntaxError || error instanceof z.ZodError)) throw error
    throw new UserError('this is not a whole safetensors file. Copy or download it again.', { file: path })
  } finally {
    await file.close()
  }
}

async function readTensors(file: FileHandle): Promise<Weights> {
  const { size } = await file.stat()
  let unread = size
  const read = async (start: number, length: number) => {
    if (start + length > size) throw new RangeError('Past the end of the file')
    if ((unread -= length) < 0) throw new RangeError('Tensors overlap')
    const bytes = Buffer.allocUnsafeSlow(length)
    await file.read(bytes, 0, length, start)
    return bytes
  }
  const headerLength = Number((await read(0, 8)).readBigUInt64LE())
  if (headerLength > MAX_HEADER_BYTES) throw new RangeError('Header too long')
  const header = z.record(z.string(), z.unknown()).parse(JSON.parse((await read(8, headerLength)).toString()))
  const weights: Weights = {}
  for (const [name, entry] of Object.entries(header)) {
    if (name === '__metadata__') continue
    const { dtype, shape, data_offsets: offsets } = Entry.parse(entry)
    const decoder = DECODERS[dtype]
    if (!decoder) continue
    const length = sizeOf(shape) * decoder.bytes
    if (offsets[1] - offsets[0] !== length) throw new RangeError('Shape and length differ')
    weights[name] = { shape, data: decoder.decode((await read(8 + headerLength + offsets[0], length)).buffer) }
  }
  return weights
}

export function encodeSafetensors(weights: Weights): Uint8Array[] {
  let end = 0
  const entries = mapValues(weights, ({ data, shape }) => ({
    dtype: 'F32',
    shape,
    data_offsets: [end, (end += data.byteLength)],
  }))
  const json = JSON.stringify(entries)
  // Padded, so that readers can map the numbers in place.
  const header = Buffer.from(json + ' '.repeat(-Buffer.byteLength(json) & 7))
  const tensors = Object.values(weights).map(({ data }) => bytesOf(data))
  return [bytesOf(BigUint64Array.of(BigInt(header.length))), header, ...tensors]
}
