// Lays sequences end to end in lanes that an LSTM reads side by side, so that it spends almost nothing on padding.
import { floats, integers, type NdArray } from '@main/runtime/nd-array'
import type { Signature } from '@main/runtime/trace'

/** Asks for an LSTM's state once it has read `sequence` up to and including `at`. */
export interface Tap {
  /** Rows of the LSTM's input table. Taps that hold the same array share one reading of it. */
  sequence: readonly number[]
  at: number
}

export function lastOf(sequence: readonly number[]): Tap {
  return { sequence, at: sequence.length - 1 }
}

/** `taps` names the length of the result, which several LSTMs may share. */
export function laneSignature(lstm: string, taps: string): Signature {
  const shape = [`${lstm}.steps`, `${lstm}.lanes`]
  return {
    [`${lstm}.items`]: { dtype: 'int32', shape },
    [`${lstm}.carries`]: { dtype: 'float32', shape: [...shape, 1] },
    [`${lstm}.taps`]: { dtype: 'int32', shape: [taps] },
  }
}

/** The inputs that make `lstm` give one state for each of `taps`, in order. */
export function layLanes(lstm: string, taps: readonly Tap[]): Record<string, NdArray> {
  const sequences = [...new Set(taps.map(({ sequence }) => sequence))].sort((a, b) => b.length - a.length)
  const steps = sequences[0]!.length
  const filled: number[] = []
  const places = new Map(
    sequences.map((sequence) => {
      let lane = filled.findIndex((used) => used + sequence.length <= steps)
      if (lane < 0) lane = filled.push(0) - 1
      const start = filled[lane]!
      filled[lane] = start + sequence.length
      return [sequence, { lane, start }]
    }),
  )
  const cellOf = ({ sequence, at }: Tap) => {
    const { lane, start } = places.get(sequence)!
    return (start + at) * filled.length + lane
  }
  const [items, carries] = [integers([steps, filled.length]), floats([steps, filled.length, 1])]
  for (const sequence of sequences) {
    sequence.forEach((item, at) => {
      const cell = cellOf({ sequence, at })
      items.data[cell] = item
      carries.data[cell] = Math.sign(at)
    })
  }
  return {
    [`${lstm}.items`]: items,
    [`${lstm}.carries`]: carries,
    [`${lstm}.taps`]: integers([taps.length], taps.map(cellOf)),
  }
}
