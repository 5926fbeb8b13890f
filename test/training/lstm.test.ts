import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import ort from 'onnxruntime-node'
import { beforeAll, describe, expect, test } from 'vitest'
import { exportOnnx } from '@main/inference/export-onnx'
import { Recogniser } from '@main/inference/recogniser'
import { readModel } from '@main/model/folder'
import { WORD_TABLE } from '@main/model/lstm/weights'
import { train } from '@main/training/train'
import { score } from '@shared/metrics'
import { jsonLines, scratch } from '../support/scratch'
import { toySentences } from '../support/toy-data'

const fileWith = (text: string) => join(scratch({ 'data.jsonl': text }), 'data.jsonl')
const unseen = toySentences(40, 2)

async function trained(options, sentences: object[] = toySentences(200)) {
  const out = join(scratch(), 'new')
  await train({ gold: [fileWith(jsonLines(sentences))], encoder: 'lstm', epochs: 5, out, ...options })
  return out
}

describe('a trained LSTM model', () => {
  let out: string
  let recogniser: Recogniser
  beforeAll(async () => {
    out = await trained({ epochs: 8 })
    recogniser = await Recogniser.load(out)
  })

  test('finds and types mentions in new sentences, with the vector head', async () => {
    const { detection, strict } = score(unseen, await recogniser.predict(unseen))
    expect(detection.f1).toBeGreaterThan(95)
    expect(strict.f1).toBeGreaterThan(90)
    expect(recogniser.config.head).toBe('vector')
  })

  test('finds a name that it has never seen, among odd tokens', async () => {
    const odd = { tokens: ['日本', '', 'x'.repeat(5000), '😀'], mentions: [] }
    const named = { tokens: 'we saw Pamela near the otter'.split(' '), mentions: [] }
    const [, , { mentions }] = await recogniser.predict([odd, { tokens: [], mentions: [] }, named])
    expect(mentions.map(({ start, end }) => [start, end])).toEqual([
      [2, 3],
      [5, 6],
    ])
  })

  test('reads a long text to its end', async () => {
    const long = { tokens: [], mentions: [] }
    for (const { tokens, mentions } of unseen) {
      const offset = long.tokens.push(...tokens) - tokens.length
      long.mentions.push(...mentions.map((one) => ({ ...one, start: one.start + offset, end: one.end + offset })))
    }
    expect(long.tokens.length).toBeGreaterThan(300)
    expect(score([long], await recogniser.predict([long])).strict.f1).toBeGreaterThan(80)
    const everything = { ...long, mentions: [...long.mentions, { start: 0, end: long.tokens.length, labels: [] }] }
    const [typed] = await recogniser.predict([everything], { goldSpans: true })
    expect(typed.mentions.filter(({ labels }) => labels.length)).toHaveLength(everything.mentions.length)
  })

  test('says the same of a sentence whatever is beside it', async () => {
    const together = await recogniser.predict(unseen)
    for (const [at, sentence] of unseen.entries()) expect(await recogniser.predict([sentence])).toEqual([together[at]])
  })

  test('exports as ONNX that, fed as the manual says, gives its tags and probabilities', async () => {
    const folder = join(scratch(), 'onnx')
    await exportOnnx({ model: out, out: folder })
    const json = (name: string) => JSON.parse(readFileSync(join(folder, name), 'utf8'))
    const [{ words, characters }, { tags, types }] = [json('tokenizer.json'), json('labels.json')]
    const run = async (name: string, feeds) => (await ort.InferenceSession.create(join(folder, name))).run(feeds)
    const ints = (values: number[], shape = [values.length]) => new ort.Tensor('int32', values, shape)
    const spell = (text: string) => [...text].map((character) => characters.indexOf(character) + 3)
    const lane = (name: string, items: number[], taps = [items.length - 1]) => ({
      [`${name}.items`]: ints(items, [items.length, 1]),
      [`${name}.carries`]: new ort.Tensor('float32', [...items.keys()].map(Math.sign), [items.length, 1, 1]),
      [`${name}.taps`]: ints(taps),
    })
    const tokens = 'we saw Oslo of it'.split(' ')
    const [forwards, backwards] = [
      [0, 1, 2, 3, 4],
      [4, 3, 2, 1, 0],
    ]
    const common = {
      wordRows: ints(tokens.map((token) => words.indexOf(token.toLowerCase()) + 1)),
      formWords: ints(forwards),
    }

    const { emissions }: any = await run('detector.onnx', {
      ...common,
      spellings: ints(
        tokens.flatMap((token) => [1, ...spell(token), ...Array(21 - token.length).fill(1)]),
        [5, 22],
      ),
      cases: ints([0, 0, 2, 0, 0]),
      ...lane('detector.forward', forwards, forwards),
      ...lane('detector.backward', backwards, backwards),
    })
    const scores = forwards.map((word) => [...emissions.data.subarray(3 * word, 3 * word + 3)])
    expect(scores.map((three) => tags[three.indexOf(Math.max(...three))]).join('')).toBe('OOBOO')

    const { probabilities } = await run('typer.onnx', {
      ...common,
      ...lane('typer.mention', [...spell('Oslo'), 2]),
      ...lane('typer.left.forward', [0, 1, 2]),
      ...lane('typer.left.backward', [2, 1, 0]),
      ...lane('typer.right.forward', [2, 3, 4]),
      ...lane('typer.right.backward', [4, 3, 2]),
    })
    const [{ mentions }] = await recogniser.predict([{ tokens, mentions: [] }])
    expect(mentions[0].labels).toContain('/location/city')
    for (const [label, probability] of Object.entries(mentions[0].scores)) {
      expect(probabilities.data[types.findIndex((type) => type.label === label)]).toBeCloseTo(probability, 2)
    }
  })

  test('is refused with the word list of another model', async () => {
    writeFileSync(join(out, 'tokenizer.json'), JSON.stringify({ words: ['a'], characters: ['a'] }))
    await expect(readModel(out)).rejects.toThrow(/"words" should have exactly/)
  })
})

test('the same seed gives the same weights, and another seed others', async () => {
  const weights = async (seed: number) =>
    readFileSync(join(await trained({ seed, epochs: 1 }, toySentences(60)), 'weights.safetensors'))
  const first = await weights(3)
  expect(first.equals(await weights(3))).toBe(true)
  expect(first.equals(await weights(4))).toBe(false)
})

test('a detector alone is not taught that unknown tokens are outside', async () => {
  const halfJudged = toySentences(300).map(({ tokens, mentions }, at) =>
    at % 3
      ? { tokens, mentions: [], unknown: mentions.map(({ start, end }) => ({ start, end })) }
      : { tokens, mentions },
  )
  const recogniser = await Recogniser.load(await trained({ task: 'detection', epochs: 15 }, halfJudged))
  expect(score(unseen, await recogniser.predict(unseen)).detection.recall).toBeGreaterThan(90)
})

test('a typer alone learns boxes over word vectors, which it leaves as they are', async () => {
  const glove = fileWith('paris 1 0\noslo 1 0.25\ntolstoy 0 1\nmadrid 1 0.5\n')
  const out = await trained({ task: 'typing', head: 'box', glove, epochs: 10 })
  const recogniser = await Recogniser.load(out)
  expect(score(unseen, await recogniser.predict(unseen, { goldSpans: true })).micro.f1).toBeGreaterThan(80)
  expect([...(await readModel(out)).weights[WORD_TABLE].data]).toEqual([0, 0, 1, 0, 1, 0.25, 0, 1, 1, 0.5])
})

test('options of the other kind of encoder are refused', async () => {
  await expect(trained({ encoder: undefined, glove: 'vectors.txt' })).rejects.toThrow('Add --encoder lstm')
  await expect(trained({ input: 'prompt' })).rejects.toThrow('are for transformers')
  await expect(trained({ trainedLayers: 2 })).rejects.toThrow('are for transformers')
})
