import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { bytesOf, floats } from '@main/runtime/nd-array'
import { encodeSafetensors, readSafetensors } from '@main/runtime/safetensors'
import { UserError } from '@shared/errors'
import { scratch } from '../support/scratch'

const path = join(scratch(), 'w')
function read(bytes: Uint8Array) {
  writeFileSync(path, bytes)
  return readSafetensors(path)
}
const whole = Buffer.concat(encodeSafetensors({ é: floats([2, 2], [1, 2, 3, 4]), scalar: floats([], [5]) }))

test('weights survive a round trip', async () => {
  expect(await read(whole)).toEqual({ é: floats([2, 2], [1, 2, 3, 4]), scalar: floats([], [5]) })
})

test('half-precision tensors are widened, and integer ones left out', async () => {
  const header = Buffer.from(
    JSON.stringify({
      __metadata__: { format: 'pt' },
      half: { dtype: 'F16', shape: [3], data_offsets: [0, 6] },
      brain: { dtype: 'BF16', shape: [1], data_offsets: [6, 8] },
      ids: { dtype: 'I64', shape: [1], data_offsets: [8, 16] },
    }),
  )
  const numbers = Uint16Array.of(0x3c00, 0xc100, 0x0001, 0xbfc0, 0, 0, 0, 0)
  const file = Buffer.concat([bytesOf(BigUint64Array.of(BigInt(header.length))), header, bytesOf(numbers)])
  expect(await read(file)).toEqual({ half: floats([3], [1, -2.5, 2 ** -24]), brain: floats([1], [-1.5]) })
})

test('a cut or foreign file is refused by name', async () => {
  const broken = fc.oneof(
    fc.nat(whole.length - 1).map((length) => whole.subarray(0, length)),
    fc.uint8Array({ size: 'medium' }),
  )
  await fc.assert(fc.property(broken, async (bytes) => void (await expect(read(bytes)).rejects.toThrow(UserError))))
})
