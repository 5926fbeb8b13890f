import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { convert } from '@main/formats/convert'
import { evaluate } from '@main/formats/evaluate'
import { handbox } from '../support/cli'
import { jsonLines, scratch } from '../support/scratch'

const mention = (start: number, end: number, ...labels: string[]) => ({ start, end, labels })
const first = {
  tokens: ['Ada', 'Lovelace', 'saw', 'Turin'],
  mentions: [mention(0, 2, '/person'), mention(3, 4, '/location')],
}
const second = { tokens: ['In', '1840', 'Babbage', 'spoke'], mentions: [mention(2, 3, '/person')] }
const folder = scratch({
  gold: jsonLines([first, second]),
  // As a tagger prints it: lowercased, with a word for the unknown, and gold before predicted.
  both: 'ada B-E B-E\nunk I-E I-E\nsaw O O\nturin B-E O\n\nin O O\n0000 O O\nbabbage B-E B-E\nspoke O O\n',
  chunked: 'Ada I-NP B-PER\nsaw I-VP O\nit I-NP O\n',
  retokenised: jsonLines([
    { tokens: ['Ada', 'Love', 'lace', 'saw', 'Turin'], mentions: [mention(0, 3, '/person'), mention(4, 5, '/person')] },
    second,
  ]),
  swapped: jsonLines([second, first]),
  short: jsonLines([first]),
  text: 'Ada Lovelace saw Turin\n',
  faulty: jsonLines([first, { mentions: [] }, second]),
})
const at = (name: string) => join(folder, name)

describe('evaluate', () => {
  it.each([
    { gold: 'both', predicted: 'both' },
    { gold: 'gold', predicted: 'both' },
    { gold: 'both' },
    { predicted: 'both' },
  ])("scores conlleval's input given as %j", async ({ gold, predicted }) => {
    const { detection } = await evaluate({ gold: gold && at(gold), predicted: predicted && at(predicted) })
    expect([detection.precision, detection.recall.toFixed(2), detection.f1]).toEqual([100, '66.67', 80])
  })

  it('does not take a column of chunks for gold', async () => {
    expect((await evaluate({ gold: at('chunked'), predicted: at('chunked') })).detection.f1).toBe(100)
    await expect(evaluate({ gold: at('chunked') })).rejects.toThrow(/Give --gold and --pred/)
  })

  it('compares spans across different tokens of the same text', async () => {
    const { detection, strict } = await evaluate({ gold: at('gold'), predicted: at('retokenised') })
    expect([detection.f1, strict.f1.toFixed(2)]).toEqual([100, '66.67'])
  })

  it.each([
    ['gold', 'swapped', /swapped, line 1: from token 1 this sentence reads "In 1840 Babbage spoke", but the gold/],
    ['gold', 'short', /gold, line 2: this sentence has no prediction/],
    ['short', 'gold', /gold, line 2: this sentence has no gold/],
    ['text', 'short', /no annotated sentences/],
  ])('refuses %s against %s', async (gold, predicted, reason) => {
    await expect(evaluate({ gold: at(gold), predicted: at(predicted) })).rejects.toThrow(reason)
  })

  it('prints one object with --json, and its warning apart', async () => {
    const { status, stdout, stderr } = await handbox(['evaluate', '--gold', at('gold'), '--pred', at('both'), '--json'])
    expect([status, Object.keys(JSON.parse(stdout))]).toEqual([0, ['detection', 'strict', 'macro', 'micro']])
    expect(stderr).toMatch(/no type in common/)
  })
})

describe('convert', () => {
  it('keeps the good records, and lists problems and losses', async () => {
    const out = join(scratch(), 'out')
    const { status, stdout, stderr } = await handbox(['convert', '--in', at('faulty'), '--to', 'doccano', '--out', out])
    expect([status, readFileSync(out, 'utf8').trim().split('\n').length]).toEqual([0, 2])
    expect(stderr).toMatch(/faulty, line 2: skipped: "tokens" is missing/)
    expect(stdout).toMatch(/Read 2 records with 3 mentions .*1 skipped/)
    const dry = await handbox(['convert', '--in', at('gold'), '--to', 'ufet', '--dry-run'])
    expect(dry.stderr).toMatch(/other tokens are no entities is not recorded \(2 sentences\)/)
  })

  it.each(['conll', 'brat'] as const)('leaves nothing of a %s export that fails', async (format) => {
    const parent = scratch()
    await expect(convert({ inputs: [at('faulty')], format, out: join(parent, 'out'), strict: true })).rejects.toThrow(
      /line 2/,
    )
    expect(readdirSync(parent)).toEqual([])
  })

  it('replaces a file only when forced', async () => {
    const out = join(scratch({ out: 'mine' }), 'out')
    const args = ['convert', '--in', at('gold'), '--to', 'conll', '--out', out]
    expect(await handbox(args)).toMatchObject({ status: 1, stderr: expect.stringMatching(/--force/) })
    expect(readFileSync(out, 'utf8')).toBe('mine')
    await handbox([...args, '--force'])
    expect(readFileSync(out, 'utf8')).toMatch(/^Ada\tB-\/person\n/)
  })

  it("replaces an earlier brat export whole, but never a folder with the user's files", async () => {
    const out = join(scratch(), 'brat')
    const run = (input: string) => convert({ inputs: [at(input)], format: 'brat', out, overwrite: true })
    await run('gold')
    await run('short')
    expect(existsSync(join(out, '0000002.ann'))).toBe(false)
    writeFileSync(join(out, 'thesis.txt'), 'mine')
    await expect(run('gold')).rejects.toThrow(/holds thesis\.txt/)
  })
})
