// A bzip2 file is a run of independent blocks, each opened by a 48-bit marker at any bit offset, and another marker
// ends each stream. Cutting at the markers lets every core work, on multistream dumps and ordinary files alike.

/** The bits from one marker up to the next. */
export interface Piece {
  isBlock: boolean
  bytes: Uint8Array
  /** Where the marker begins in the first byte, from 0 to 7. */
  offset: number
  bits: number
}

export class DamagedBzip2 extends Error {}

const BLOCK = 0x314159265359n
const END = 0x177245385090n
const HEADER = Buffer.from('BZh9')
/** A marker and the checksum after it. */
const FRAME_BITS = 80
/** A block holds at most 900 kB before it is coded. */
const MAX_PIECE_BYTES = 4 << 20

/** The second and third bytes of a marker, at each of its eight offsets. */
const MAY_BE_MARKER = new Uint8Array(1 << 16)
for (const marker of [BLOCK, END])
  for (let offset = 0n; offset < 8n; offset++) MAY_BE_MARKER[Number((marker >> (24n + offset)) & 0xffffn)] = 1

export async function* cutIntoPieces(chunks: AsyncIterable<Buffer>): AsyncGenerator<Piece> {
  let held: Buffer = Buffer.alloc(0)
  let open: { isBlock: boolean; offset: number } | undefined
  let at = 0
  for await (const chunk of chunks) {
    held = Buffer.concat([held, chunk])
    for (let found; (found = findMarker(held, at)); at = 1) {
      const { byte, ...next } = found
      if (open) yield { ...open, bytes: held.subarray(0, byte + 1), bits: 8 * byte + next.offset - open.offset }
      held = held.subarray(byte)
      open = next
    }
    at = Math.max(1, held.length - 7)
    if (held.length > MAX_PIECE_BYTES) throw new DamagedBzip2()
  }
  if (!open) throw new DamagedBzip2()
  const last = { ...open, bytes: held, bits: 8 * held.length - open.offset }
  yield last
  if (last.isBlock || last.bits < FRAME_BITS || last.bits >= FRAME_BITS + 8) throw new DamagedBzip2()
}

function findMarker(bytes: Buffer, from: number) {
  for (let byte = from; byte + 8 <= bytes.length; byte++) {
    if (!MAY_BE_MARKER[(bytes[byte + 1]! << 8) | bytes[byte + 2]!]) continue
    const window = bytes.readBigUInt64BE(byte)
    for (let offset = 0; offset < 8; offset++) {
      const marker = BigInt.asUintN(48, window >> BigInt(16 - offset))
      if (marker === BLOCK || marker === END) return { byte, offset, isBlock: marker === BLOCK }
    }
  }
}

/** Whether there is no more here than one stream's end, its padding and the next one's header. */
export function isStreamEnd({ isBlock, bits }: Piece): boolean {
  return !isBlock && bits < FRAME_BITS + 8 + 8 * HEADER.length
}

/** Undoes a cut. A block's data can look like a marker by chance: about once in twenty terabytes. */
export function joinPieces(first: Piece, second: Piece): Piece {
  const bytes = Buffer.concat([first.bytes.subarray(0, -1), second.bytes])
  return { ...first, bytes, bits: first.bits + second.bits }
}

/** A whole bzip2 file that holds just this block. */
export function asOwnStream({ bytes, offset, bits }: Piece): Buffer {
  const stream = Buffer.alloc(HEADER.length + Math.ceil((bits + FRAME_BITS) / 8))
  const body = stream.subarray(HEADER.copy(stream))
  const whole = bits >> 3
  for (let at = 0; at <= whole; at++) body[at] = (((bytes[at] ?? 0) << 8) | (bytes[at + 1] ?? 0)) >> (8 - offset)

  // With one block, the stream's checksum is the block's, which follows its marker.
  const spare = BigInt(bits & 7)
  const lastBits = BigInt(body[whole]!) >> (8n - spare)
  let tail = ((lastBits << 80n) | (END << 32n) | BigInt(body.readUInt32BE(6))) << ((8n - spare) % 8n)
  for (let at = body.length - 1; at >= whole; at--, tail >>= 8n) body[at] = Number(tail & 0xffn)
  return stream
}
