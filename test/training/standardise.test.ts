import { expect, test } from 'vitest'
import { encode } from '@main/model/encoder'
import { newHeads } from '@main/model/model'
import { batchSignature, layOut } from '@main/model/packing'
import { pool } from '@main/model/passage'
import { loadPretrained } from '@main/model/pretrained'
import { compile } from '@main/runtime/program'
import { bareName } from '@main/training/bare-name'
import { lessonsOf, nameLessons } from '@main/training/lessons'
import { standardisedOutput } from '@main/training/standardise'
import { seededRandom } from '@shared/random'
import { tinyEncoder } from '../support/tiny-encoder'
import { toySentences } from '../support/toy-data'

async function untrained(input: string) {
  const { config: encoder, weights, tokenizer } = await loadPretrained(await tinyEncoder())
  const config = { encoder, input, task: 'both', head: 'box', types: [] } as any
  return { config, tokenizer, weights: { ...weights, ...newHeads(config, seededRandom(1)) } }
}

test.each(['sentence', 'prompt'])('what the typer reads of a %s is centred and of about unit size', async (input) => {
  const [model, sentences] = [await untrained(input), toySentences(30)]
  const weights = { ...model.weights, ...(await standardisedOutput(model, sentences)) }
  const rows = sentences.flatMap((sentence) => lessonsOf(sentence, model, 64)).map((lesson) => [lesson])
  const { inputs, placed } = layOut(rows, 64, model.tokenizer)
  const body = (tensors) => ({ states: encode(model.config.encoder, tensors) })
  const program = await compile({ ...weights, ...batchSignature(64) }, body, 'cpu')
  const { states } = await program.run(inputs)
  await program.release()
  const read = placed.flatMap(({ passage, offset }) => passage.mentions.map(({ focus }) => pool(states, offset, focus)))
  const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length
  for (const at of read[0].keys()) expect(mean(read.map((row) => row[at]))).toBeCloseTo(0, 0.7)
  expect(mean(read.flatMap((row) => [...row].map((value) => value ** 2)))).toBeCloseTo(0.9, 0.7)
})

test('too few mentions, or ones that are all alike, leave the encoder as it is', async () => {
  const model = await untrained('sentence')
  const alike = Array(30).fill(bareName(['Oslo'], ['/city']))
  for (const sentences of [toySentences(2), alike]) expect(await standardisedOutput(model, sentences)).toEqual({})
})

test('a bare name teaches the typer and not the detector', async () => {
  const lessons = nameLessons(bareName(['Oslo'], ['/city']), await untrained('sentence'), 64)
  expect(lessons.map(({ tags, mentions }) => [tags, mentions[0].labels])).toEqual([[undefined, ['/city']]])
})
