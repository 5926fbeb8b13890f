/** Numbers in main memory, in row-major order. */
export interface NdArray<Data extends Float32Array | Int32Array = Float32Array | Int32Array> {
  data: Data
  shape: number[]
}

export type Floats = NdArray<Float32Array>
export type Weights = Record<string, Floats>

export function sizeOf(shape: readonly number[]): number {
  return shape.reduce((size, length) => size * length, 1)
}

export function floats(shape: number[], values?: ArrayLike<number>): Floats {
  return { shape, data: values ? Float32Array.from(values) : new Float32Array(sizeOf(shape)) }
}

export function integers(shape: number[], values?: ArrayLike<number>): NdArray<Int32Array> {
  return { shape, data: values ? Int32Array.from(values) : new Int32Array(sizeOf(shape)) }
}

export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength)
}

export function mapValues<A, B>(record: Record<string, A>, change: (value: A, name: string) => B): Record<string, B> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]))
}

/** A matrix of these rows, which are equally long. */
export function stacked(rows: readonly Float32Array[]): Floats {
  const matrix = floats([rows.length, rows[0]?.length ?? 0])
  rows.forEach((row, at) => matrix.data.set(row, at * row.length))
  return matrix
}

/** Views of a matrix's rows. */
export function rowsOf({ data, shape }: Floats): Float32Array[] {
  const [rows, width] = shape as [number, number]
  return Array.from({ length: rows }, (_, row) => data.subarray(row * width, (row + 1) * width))
}
