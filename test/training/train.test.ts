import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { Recogniser } from '@main/inference/recogniser'
import { readModel } from '@main/model/folder'
import { loadPretrained } from '@main/model/pretrained'
import { train } from '@main/training/train'
import { score } from '@shared/metrics'
import { handbox } from '../support/cli'
import { jsonLines, scratch } from '../support/scratch'
import { tinyEncoderFiles } from '../support/tiny-encoder'
import { toySentences } from '../support/toy-data'

const encoder = scratch(tinyEncoderFiles())
const fileOf = (sentences) => join(scratch({ 'data.jsonl': jsonLines(sentences) }), 'data.jsonl')
const newPath = () => join(scratch(), 'new')
const gold = [fileOf(toySentences(400))]
const unseen = toySentences(60, 2)

test('types that differ only in letter case are named', async () => {
  const shouted = { tokens: ['OSLO', 'froze'], mentions: [{ start: 0, end: 1, labels: ['CITY', 'city'] }] }
  const mixed = [fileOf([...toySentences(5), shouted])]
  const { warnings } = await train({ gold: mixed, encoder, epochs: 1, out: newPath() })
  expect(warnings).toEqual([expect.stringContaining('“CITY” and “city” differ only in letter case')])
})

describe('a trained model', () => {
  const out = newPath()
  let recogniser: Recogniser
  let summary
  beforeAll(async () => {
    summary = await train({ gold, encoder, epochs: 14, out })
    recogniser = await Recogniser.load(out)
  })

  test('finds and types mentions in new sentences', async () => {
    const { detection, strict } = score(unseen, await recogniser.predict(unseen))
    expect(detection.f1).toBeGreaterThan(95)
    expect(strict.f1).toBeGreaterThan(90)
    expect(summary.sentences).toMatchObject({ gold: 360, dev: 40 })
    expect(summary.history.at(-1).loss).toBeLessThan(summary.history[0].loss / 5)
  })

  test('has every layer of its encoder changed', async () => {
    const [before, after] = [(await loadPretrained(encoder)).weights, (await readModel(out)).weights]
    const same = Object.keys(before).filter((name) =>
      before[name].data.every((value, at) => value === after[name].data[at]),
    )
    // A key's bias shifts all of a query's scores alike, so it has no gradient.
    expect(same.filter((name) => !name.endsWith('key.bias'))).toEqual(
      ['pieces', 'positions', 'segments'].map((table) => `embeddings.${table}`),
    )
  })

  test('reads a long text to its end', async () => {
    const long = { tokens: [], mentions: [] }
    for (const { tokens, mentions } of unseen) {
      const offset = long.tokens.length
      long.mentions.push(
        ...mentions.map((mention) => ({ ...mention, start: mention.start + offset, end: mention.end + offset })),
      )
      long.tokens.push(...tokens)
    }
    const [predicted] = await recogniser.predict([long])
    expect(score([long], [predicted]).detection.f1).toBeGreaterThan(80)
    expect(predicted.mentions.at(-1).end).toBeGreaterThan(long.tokens.length - 12)
    const everything = { ...long, mentions: [...long.mentions, { start: 0, end: long.tokens.length, labels: [] }] }
    const [typed] = await recogniser.predict([everything], { goldSpans: true })
    expect(typed.mentions.filter(({ labels }) => labels.length)).toHaveLength(everything.mentions.length)
  })

  test('says the same of a sentence whatever is beside it', async () => {
    const together = await recogniser.predict(unseen)
    for (const [index, sentence] of unseen.entries())
      expect(await recogniser.predict([sentence])).toEqual([together[index]])
  })

  test('predicts a line for each record from the command line, and overwrites only when told', async () => {
    const records = [unseen[0], { tokens: [], mentions: [] }, { ...unseen[1], fileid: 'second' }]
    const args = ['predict', '--model', out, '--in', fileOf(records), '--out', newPath()]
    expect(await handbox(args)).toMatchObject({ status: 0 })
    expect(
      readFileSync(args.at(-1), 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toMatchObject(records)
    expect(await handbox(args)).toMatchObject({ status: 1, stderr: expect.stringContaining('--force') })
    const overItself = await handbox([...args.with(-1, args.at(-3)), '--force'])
    expect(overItself.stderr).toContain('their own input')
  })

  test('leaves no prediction file when the input turns bad', async () => {
    const folder = scratch({ 'in.jsonl': jsonLines(toySentences(600)) + '{"tokens": [\n' })
    const { status, stderr } = await handbox([
      'predict',
      '--model',
      out,
      '--in',
      join(folder, 'in.jsonl'),
      '--out',
      join(folder, 'out'),
    ])
    expect([status, readdirSync(folder)]).toEqual([1, ['in.jsonl']])
    expect(stderr).toContain('in.jsonl, line 601')
  })

  test('is not replaced unasked, and is refused when a newer Handbox wrote it', async () => {
    await expect(train({ gold, encoder, epochs: 1, out })).rejects.toThrow(/already exists/)
    await expect(readModel(scratch({ 'handbox-model.json': '{"format": 2}' }))).rejects.toThrow(/newer Handbox/)
  })
})

test('the same seed gives the same model, and another seed another', async () => {
  const out = newPath()
  const weights = async (seed: number) => {
    await train({ gold, encoder, epochs: 1, seed, out, overwrite: true })
    return readFileSync(join(out, 'weights.safetensors'))
  }
  const first = await weights(5)
  expect([first.equals(await weights(5)), first.equals(await weights(6))]).toEqual([true, false])
  expect(readdirSync(join(out, '..'))).toEqual(['new'])
})

test.each([
  { task: 'typing', head: 'vector', goldSpans: true, measure: 'micro', refusal: /only assigns types/ },
  { task: 'detection', head: 'box', goldSpans: false, measure: 'detection', refusal: /only finds mentions/ },
] as const)('a $task model learns its one task', async ({ task, head, goldSpans, measure, refusal }) => {
  const out = newPath()
  await train({ gold, encoder, task, head, epochs: 6, out })
  const recogniser = await Recogniser.load(out)
  expect(score(unseen, await recogniser.predict(unseen, { goldSpans }))[measure].f1).toBeGreaterThan(90)
  await expect(recogniser.predict(unseen, { goldSpans: !goldSpans })).rejects.toThrow(refusal)
})

test.each([
  { input: 'mention-context', task: 'typing' },
  { input: 'prompt', task: 'both' },
] as const)('a typer learns from the $input input', async ({ input, task }) => {
  const out = newPath()
  // One mention a sentence, since a random encoder is slow to learn which of several is meant.
  const single = (sentences) =>
    sentences.map(({ tokens, mentions: [first] }) => ({ tokens: tokens.slice(0, first.end + 2), mentions: [first] }))
  await train({ gold: [fileOf(single(toySentences(600)))], encoder, task, input, epochs: 12, out })
  const recogniser = await Recogniser.load(out)
  const wanted = single(unseen)
  expect(score(wanted, await recogniser.predict(wanted, { goldSpans: task === 'typing' })).micro.f1).toBeGreaterThan(80)
})

test('frozen layers stay as they were, and the rest still learns', async () => {
  const out = newPath()
  const { best } = await train({ gold, encoder, trainedLayers: 1, epochs: 10, out })
  const [before, after] = [(await loadPretrained(encoder)).weights, (await readModel(out)).weights]
  expect(after['encoder.0.expand.weight']).toEqual(before['encoder.0.expand.weight'])
  expect(after['encoder.1.expand.weight']).not.toEqual(before['encoder.1.expand.weight'])
  expect(best.microF1).toBeGreaterThan(80)
})

test('a budget too short for one pass still gives a scored model', async () => {
  const { sentences, best } = await train({ gold, encoder, minutes: 0.0001, out: newPath() })
  expect(sentences.seen).toBeLessThan(sentences.gold)
  expect(best.detectionF1).toBeTypeOf('number')
})

test('a cancelled training writes its checkpoint and no model', async () => {
  const [out, cancel] = [newPath(), new AbortController()]
  const onProgress = ({ stage }) => stage === 'Training' && cancel.abort(new Error('Cancelled'))
  await expect(train({ gold, encoder, out }, { onProgress, signal: cancel.signal })).rejects.toThrow('Cancelled')
  expect(readdirSync(join(out, '..'))).toEqual(['new.handbox-checkpoint'])
})

test("a folder of the user's files is never replaced", async () => {
  const out = scratch()
  writeFileSync(join(out, 'thesis.txt'), 'mine')
  await expect(train({ gold, encoder, out, overwrite: true })).rejects.toThrow(/holds thesis.txt/)
  expect(existsSync(join(out, 'thesis.txt'))).toBe(true)
})
