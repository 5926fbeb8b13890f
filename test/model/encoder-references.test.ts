// The fixtures come from test/support/write_encoder_references.py.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { ARCHITECTURES } from '@main/model/architectures'
import { encode } from '@main/model/encoder'
import { LETTER_CASES } from '@main/model/letter-case'
import { batchSignature, layOut } from '@main/model/packing'
import { loadPretrained } from '@main/model/pretrained'
import { windowsOf } from '@main/model/windows'
import { floats } from '@main/runtime/nd-array'
import { compile } from '@main/runtime/program'
import { expectClose } from '../support/tensors'

test.each([...ARCHITECTURES.keys()])('%s gives the token ids and hidden states of Transformers', async (modelType) => {
  const directory = join(import.meta.dirname, '../fixtures/encoders', modelType)
  const references = JSON.parse(readFileSync(join(directory, 'references.json'), 'utf8'))
  const { config, weights, tokenizer } = await loadPretrained(directory)
  const constants = { ...weights, 'cases.embeddings': floats([LETTER_CASES, config.width]) }
  const program = await compile({ ...constants, ...batchSignature('length') }, (inputs) => ({
    states: encode(config, inputs),
  }))
  onTestFinished(program.release)

  const passages = references.map(({ text }) => windowsOf(text.split(/ |(?=[.,])/), tokenizer, 64)[0])
  const oneRowEach = layOut(
    passages.map((passage) => [passage]),
    32,
    tokenizer,
  )
  const packedInOneRow = layOut([passages], 64, tokenizer)
  for (const { inputs, placed } of [oneRowEach, packedInOneRow]) {
    const { states } = await program.run(inputs)
    for (const [index, { offset, passage }] of placed.entries()) {
      const end = offset + passage.length
      expect([...inputs.pieces.data.subarray(offset, end)]).toEqual(references[index].tokenIds)
      const actual = floats(
        [passage.length, config.width],
        states.data.subarray(offset * config.width, end * config.width),
      )
      expectClose({ states: actual }, { states: floats(actual.shape, references[index].states) }, 2e-5)
    }
  }
})
