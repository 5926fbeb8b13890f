import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { checkWeights } from '@main/model/check-weights'
import type { LstmConfig } from '@main/model/config'
import { readModel } from '@main/model/folder'
import { newLstmWeights } from '@main/model/lstm/weights'
import { newHeads } from '@main/model/model'
import { loadPretrained } from '@main/model/pretrained'
import { encodeSafetensors, readSafetensors } from '@main/runtime/safetensors'
import { scratch } from '../support/scratch'
import { tinyEncoderFiles } from '../support/tiny-encoder'

// Far more than could be allocated or counted up to, so a check that comes too late cannot pass.
const HUGE = 2 ** 40
const common = {
  task: 'both',
  head: 'box',
  input: 'sentence',
  decision: { ceiling: 1, scale: 1, shift: 0, threshold: 0.5 },
  types: [{ label: '/person', parents: [], definition: '' }],
} satisfies Omit<LstmConfig, 'encoder'>

test('a model whose declared sizes are not those of its weights is refused before they are used', async () => {
  const folder = scratch(tinyEncoderFiles())
  const { config: encoder, weights } = await loadPretrained(folder)
  const all = { ...weights, ...newHeads({ ...common, encoder }, () => 0) }
  writeFileSync(join(folder, 'weights.safetensors'), Buffer.concat(encodeSafetensors(all)))
  const read = (changes: object, more = {}) => {
    const config = { format: 1, ...common, encoder: { ...encoder, ...changes }, ...more }
    writeFileSync(join(folder, 'handbox-model.json'), JSON.stringify(config))
    return readModel(folder)
  }
  await read({})
  for (const size of ['layers', 'width', 'heads', 'feedForward', 'vocabulary', 'positions', 'frozenLayers'])
    await expect(read({ [size]: HUGE }), size).rejects.toThrow('the configuration beside it')
  await expect(read({}, { types: [...common.types, ...common.types] })).rejects.toThrow('types.embeddings should be 2')
  await expect(read({}, { format: 2 })).rejects.toThrow('a newer Handbox')
})

test("the same holds for an LSTM's sizes, and for a downloaded encoder's", async () => {
  const encoder = { name: 'lstm', words: 3, characters: 5, wordWidth: 4, pretrainedWords: false } as const
  const weights = newLstmWeights({ ...common, encoder }, () => 0)
  checkWeights({ ...common, encoder }, weights, 'file')
  for (const task of ['detection', 'typing'] as const)
    for (const size of ['words', 'characters', 'wordWidth'])
      expect(() => checkWeights({ ...common, task, encoder: { ...encoder, [size]: HUGE } }, weights, 'file')).toThrow(
        'the configuration beside it',
      )
  for (const size of ['num_hidden_layers', 'hidden_size'])
    await expect(loadPretrained(scratch(tinyEncoderFiles({ [size]: HUGE })))).rejects.toThrow('configuration beside it')
})

test('a weights file cannot take more memory than its size by naming the same bytes again', async () => {
  const tensor = { dtype: 'F32', shape: [256], data_offsets: [0, 1024] }
  const header = Buffer.from(JSON.stringify({ a: tensor, b: tensor }))
  const length = Buffer.from(BigUint64Array.of(BigInt(header.length)).buffer)
  const folder = scratch({ weights: Buffer.concat([length, header, Buffer.alloc(1024)]) })
  await expect(readSafetensors(join(folder, 'weights'))).rejects.toThrow('not a whole safetensors file')
})
