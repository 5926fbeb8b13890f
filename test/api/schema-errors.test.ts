import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { routes } from '@main/api/routes'
import type { Engine } from '@main/api/engine'
import { ModelConfig } from '@main/model/config'
import { Patch } from '@shared/analysis/patch'
import { decisionSchema } from '@shared/decisions'
import { validateSchema } from '@shared/schema-errors'

const ZOD_TEXT = /Invalid (input|option|string|key)|Too (small|big)|Unrecognized key|✖|→ at|\0/

test.each<[z.ZodType, unknown, string]>([
  [Patch, [], 'the value should be an object, not [].'],
  [Patch, { gold: [{ label: '/a' }] }, '"gold[0].to" is missing.'],
  [Patch, { gold: [{ label: '', to: null }] }, '"gold[0].label" cannot be empty.'],
  [Patch, { Gold: [] }, 'the value has the unknown field "Gold".'],
  [Patch, { gold: [{ label: 'a', to: 'b', alone: 'yes' }] }, '"gold[0].alone" should be true or false, not "yes".'],
  [decisionSchema, { kind: 'page', name: 'Arle', labels: 'city' }, '"labels" should be a list, not "city".'],
  [decisionSchema, { kind: 'span' }, '"kind" should be "link" or "page" or "name", not "span".'],
  [decisionSchema, {}, '"kind" is missing.'],
  [ModelConfig, { encoder: { name: 'lstm', characters: 1, wordWidth: 1 } }, '"encoder.words" is missing.'],
  [z.object({ epochs: z.int().min(1) }), { epochs: 0 }, '"epochs" should be at least 1, not 0.'],
  [z.object({ epochs: z.int() }), { epochs: 1.5 }, '"epochs" should be a whole number, not 1.5.'],
  [z.number().lt(0.0001), 1, 'the value should be less than 0.0001, not 1.'],
  [z.string().max(2), 'abc', 'the value should have at most 2 characters.'],
  [z.union([z.int(), z.literal('auto')]), 'all', 'the value should be a number or "auto", not "all".'],
  [z.string().regex(/^a/), 'b'.repeat(100), `the value cannot be "${'b'.repeat(58)}….`],
  [z.object({ name: z.string().min(1, 'Type a name.') }), { name: '' }, 'Type a name.'],
])('problem %# names the field and the value', (schema, input, expected) => {
  expect(validateSchema(schema, input)).toEqual({ problem: expected })
})

test("no route answers invalid input with zod's own text", async () => {
  // Reaching the engine means that the input was valid.
  const engine = new Proxy({} as Engine, {
    get: () => {
      throw new Error('valid')
    },
  })
  const input = fc.oneof(fc.boolean(), fc.constant({}), fc.array(fc.boolean()))
  let refusalCount = 0
  await fc.assert(
    fc.property(fc.constantFrom(...routes), input, async ({ answer }, value) => {
      const message = await Promise.try(answer, value, engine).then(String, String)
      if (message.includes('That request is not valid.')) refusalCount++
      expect(message).not.toMatch(ZOD_TEXT)
    }),
  )
  expect(refusalCount).toBeGreaterThan(0)
})
