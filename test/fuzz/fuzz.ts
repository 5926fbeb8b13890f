import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { UserError } from '@shared/errors'
import { scratch } from '../support/scratch'
import { damaged } from './damage'
import { BRAT_TEXT } from './samples'

/** Reads a file, checks what it holds, and returns how much that is. It may throw a message for the user. */
type Check = (file: string) => Promise<number>
type Parameters = { numRuns: number }

export async function fuzz<Content extends string | Buffer>(
  name: string,
  sound: Content,
  check: Check,
  contents: fc.Arbitrary<Content>,
  parameters?: Parameters,
) {
  const file = join(scratch({ [name]: sound, 'brat.txt': BRAT_TEXT }), name)
  expect(await check(file)).toBeGreaterThan(0)
  await fc.assert(
    fc.property(contents, async (content) => {
      writeFileSync(file, content)
      await check(file).catch((error) => {
        if (!(error instanceof UserError)) throw error
      })
    }),
    parameters,
  )
}

export function fuzzEach(kind: string, samples: Record<string, string>, check: Check, parameters?: Parameters) {
  test.each(Object.entries(samples))(`${kind}: %s`, (name, text) => fuzz(name, text, check, damaged(text), parameters))
}
