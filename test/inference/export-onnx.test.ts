import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Tokenizer } from '@huggingface/tokenizers'
import ort from 'onnxruntime-node'
import { expect, test } from 'vitest'
import { Recogniser } from '@main/inference/recogniser'
import { train } from '@main/training/train'
import { handbox } from '../support/cli'
import { jsonLines, scratch } from '../support/scratch'
import { TINY_TOKENIZER, tinyEncoderFiles } from '../support/tiny-encoder'
import { toySentences } from '../support/toy-data'

test("an export, used as the manual says, gives the model's spans and probabilities in plain ONNX Runtime", async () => {
  const limits = { truncation: { max_length: 128 }, padding: { strategy: { Fixed: 128 } } }
  const tokenizer = JSON.stringify({ ...TINY_TOKENIZER, ...limits })
  const folder = scratch({
    ...tinyEncoderFiles(),
    'tokenizer.json': tokenizer,
    'gold.jsonl': jsonLines(toySentences(400)),
  })
  const [model, out] = [join(folder, 'model'), join(folder, 'onnx')]
  await train({ gold: [join(folder, 'gold.jsonl')], encoder: folder, epochs: 6, out: model })
  const modelTokenizer = join(model, 'tokenizer.json')
  expect(JSON.parse(readFileSync(modelTokenizer, 'utf8'))).toMatchObject({ truncation: null, padding: null })
  // As Handbox 0.1 saved it.
  writeFileSync(modelTokenizer, tokenizer)
  const command = ['export-model', '--model', model, '--out', out]
  expect(await handbox(command)).toMatchObject({ status: 0 })
  expect(await handbox(command)).toMatchObject({ status: 1, stderr: expect.stringContaining('--force') })

  const json = (name: string) => JSON.parse(readFileSync(join(out, name), 'utf8'))
  expect(json('tokenizer.json')).toMatchObject({ truncation: null, padding: null })
  expect(json('labels.json').maxPieces).toBe(JSON.parse(tinyEncoderFiles()['config.json']).max_position_embeddings)
  const { ids } = new Tokenizer(json('tokenizer.json'), {}).encode('we saw Oslo of it .')
  const padded = (values: number[]) => new ort.Tensor('int32', [...values, 0, 0, 0], [1, ids.length + 3])
  const encoder = await ort.InferenceSession.create(join(out, 'encoder.onnx'))
  const { states, emissions }: any = await encoder.run({
    pieces: padded(ids),
    positions: padded([...ids.keys()]),
    segments: padded(ids.map(() => 0)),
    // [CLS] we sa ##w os ##lo of it . [SEP]
    cases: padded([5, 0, 0, 0, 2, 2, 0, 0, 5, 5]),
    passages: padded(ids.map(() => 1)),
  })
  const { tags, types } = json('labels.json')
  const tagAt = (piece: number) => {
    const scores = [...emissions.data.subarray(3 * piece, 3 * piece + 3)]
    return tags[scores.indexOf(Math.max(...scores))]
  }
  expect([1, 2, 4, 6].map(tagAt)).toEqual(['O', 'O', 'B', 'O'])

  const mean = Float32Array.from({ length: 32 }, (_, at) => (states.data[4 * 32 + at] + states.data[5 * 32 + at]) / 2)
  const typer = await ort.InferenceSession.create(join(out, 'typer.onnx'))
  const { probabilities } = await typer.run({ pooled: new ort.Tensor(mean, [1, 32]) })
  const recogniser = await Recogniser.load(model, { int8: false })
  const [{ mentions }] = await recogniser.predict([{ tokens: 'we saw Oslo of it .'.split(' '), mentions: [] }])
  expect(mentions).toMatchObject([{ start: 2, end: 3 }])
  for (const [label, probability] of Object.entries(mentions[0].scores)) {
    expect(probabilities.data[types.findIndex((type) => type.label === label)]).toBeCloseTo(probability, 2)
  }
})
