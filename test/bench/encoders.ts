// The largest difference between Handbox's states and those of Transformers, for one encoder of each family.
import { encode } from '@main/model/encoder'
import { LETTER_CASES } from '@main/model/letter-case'
import { layOut } from '@main/model/packing'
import { loadPretrained } from '@main/model/pretrained'
import { windowsOf } from '@main/model/windows'
import { floats, mapValues } from '@main/runtime/nd-array'
import { compile } from '@main/runtime/program'
import { specOf } from '@main/runtime/trace'
import { DEFAULT_ENCODER } from '@shared/training'
import { hasTorch, NO_TORCH, python } from './support/python'

const ENCODERS = [
  DEFAULT_ENCODER,
  ...['base-cased', 'base-uncased', 'base-multilingual-cased', 'large-uncased'].map(
    (kind) => `google-bert/bert-${kind}`,
  ),
  'distilbert/distilbert-base-uncased',
  'FacebookAI/roberta-base',
]
const TEXT = 'Édouard Manet painted 12 unremarkable lemons in Paris.'
const WORDS = TEXT.split(/ |(?=\.)/)

export default async function () {
  if (!hasTorch()) return NO_TORCH
  const differences = {}
  for (const name of ENCODERS) {
    const { config, weights, tokenizer } = await loadPretrained(name)
    const [window] = windowsOf(WORDS, tokenizer, 128)
    const inputs = {
      ...weights,
      ...layOut([[window]], window.length, tokenizer).inputs,
      'cases.embeddings': floats([LETTER_CASES, config.width]),
    }
    const program = await compile(mapValues(inputs, specOf), (inputs: any) => ({
      states: encode(config, inputs),
    }))
    const { states } = await program.run(inputs)
    await program.release()
    const expected = python('encoder_states.py', name, TEXT)
    differences[name] = Math.max(...expected.map((value, at) => Math.abs(value - states.data[at]))).toExponential(1)
  }
  return differences
}
