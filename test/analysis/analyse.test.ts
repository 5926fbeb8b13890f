import { join } from 'node:path'
import { beforeAll, describe, expect, test } from 'vitest'
import { analyse } from '@main/analysis/analyse'
import { effectiveBoxes, typeConditionals } from '@main/analysis/boxes'
import { compareModels } from '@main/analysis/compare'
import { measureRobustness } from '@main/analysis/robustness'
import { describeReport } from '@main/hosts/cli/analysis-text'
import { Recogniser } from '@main/inference/recogniser'
import { readModel } from '@main/model/folder'
import { readTrainingData } from '@main/training/data'
import { train } from '@main/training/train'
import { Hierarchy } from '@shared/hierarchy'
import { score } from '@shared/metrics'
import { seededRandom } from '@shared/random'
import { surfaceOf } from '@shared/sentence'
import { handbox } from '../support/cli'
import { marked } from '../support/marked'
import { jsonLines, scratch } from '../support/scratch'
import { tinyEncoderFiles } from '../support/tiny-encoder'
import { toySentences } from '../support/toy-data'

const encoder = scratch(tinyEncoderFiles())
const fileOf = (sentences) => join(scratch({ 'data.jsonl': jsonLines(sentences) }), 'data.jsonl')
const gold = [fileOf(toySentences(400))]

/** Linked by name, and long enough for two batches. The last sentence has a wrong label. */
const sentences = [...toySentences(100, 2), marked('we saw [Paris /animal] old .')].map(({ tokens, mentions }) => ({
  tokens,
  mentions: mentions.map((mention) => ({ ...mention, link: surfaceOf(tokens, mention) })),
}))

describe('a trained model', () => {
  const out = join(scratch(), 'model')
  let recogniser: Recogniser
  /** The same weights under another configuration. */
  const variant = async (changes) => {
    const model = await readModel(out)
    return Recogniser.create({ ...model, config: { ...model.config, ...changes } })
  }
  beforeAll(async () => {
    await train({ gold, encoder, epochs: 14, out })
    recogniser = await Recogniser.load(out)
  })

  test.each([true, false])('is scored as its predictions are (gold spans: %s)', async (goldSpans) => {
    const { scores, errors, mentions } = await analyse(recogniser, sentences, { goldSpans })
    expect(scores).toEqual(score(sentences, await recogniser.predict(sentences, { goldSpans })))
    const { missed, spurious, boundary, type } = errors.counts
    expect(errors.correct + type + boundary + missed).toBe(mentions.gold)
    expect(errors.correct + type + boundary + spurious).toBe(mentions.predicted)
  })

  test('doubts the wrong label most, and gives every analysis', async () => {
    const report = await analyse(recogniser, sentences)
    expect(report.doubts[0]).toMatchObject({ sentence: 100, label: '/animal' })
    expect(report.calibration.saved.bins.reduce((sum, bin) => sum + bin.decisions, 0)).toBe(201 * 5)
    expect(report.calibration.saved.scale).toBe(recogniser.decision.scale)
    expect(report.coreference.areaUnderCurve).toBeGreaterThan(75)
    expect(report.notes).toEqual([])

    const labels = ['/location/city', '/animal']
    const pick = (label) => report.boxes.types.find((type) => type.label === label)
    expect(await effectiveBoxes(recogniser, sentences, labels)).toEqual(labels.map(pick))
    const [[, givenCity]] = (await typeConditionals(recogniser, ['/location/city', '/location'])).probabilities
    const [[, rival]] = (await typeConditionals(recogniser, ['/location/city', '/person'])).probabilities
    expect(givenCity).toBeGreaterThan(rival)
  })

  test('is held to its decisions before ancestors are added', async () => {
    // A city is declared to be a person, which only the added ancestor would satisfy.
    const types = recogniser.config.types.map((type) =>
      type.label === '/location/city' ? { ...type, parents: ['/person'] } : type,
    )
    const { consistency } = await analyse(await variant({ types }), sentences)
    expect(consistency.share).toBeGreaterThan(25)
    expect(consistency.share).toBeLessThan(75)
  })

  test('is scored on foreign types through a patch', async () => {
    const foreign = [marked('we saw [Tolstoy /writer] old and [Paris /location/city] then .')]
    expect((await analyse(recogniser, foreign)).notes[0]).toMatch(/lacks: \/writer/)
    const patch = { gold: [{ label: '/writer', to: '/person/author' }], predicted: [] }
    expect((await analyse(recogniser, foreign, { patch, goldSpans: true })).scores.strict.f1).toBe(100)
  })

  test('shares the ancestors of a type that it lacks, and gains those of a given hierarchy', async () => {
    const withLabel = (label: string) => [
      { ...marked('we saw Tolstoy old .'), mentions: [{ start: 2, end: 3, labels: [label] }] },
    ]
    expect((await analyse(recogniser, withLabel('/person/coach'), { goldSpans: true })).scores.micro.f1).toBe(50)
    const hierarchies = [new Hierarchy([{ label: '/person', parents: ['being'], definition: '' }])]
    const report = await analyse(recogniser, withLabel('/person/author'), { goldSpans: true, hierarchies })
    expect(report).toMatchObject({ scores: { strict: { f1: 100 } }, errors: { correct: 1 }, byType: { length: 3 } })
  })

  test('says how much of each list it prints', async () => {
    const text = describeReport(await analyse(recogniser, sentences), 2)
    expect(text).toContain('By type: 2 of 5\n')
  })

  test('is compared with one that gives every type', async () => {
    const lavish = await variant({ decision: { ceiling: 1, scale: 0.01, shift: 10, threshold: 0.5 } })
    const three = [
      marked('we saw [Tolstoy /person/author] old .'),
      marked('we saw'),
      marked('we saw [Paris /location/city] old .'),
    ]
    const comparison = await compareModels(recogniser, lavish, three, { goldSpans: true })
    expect(comparison).toMatchObject({
      counts: { first: 2, second: 0, neither: 0 },
      differences: [{ sentence: 0 }, { sentence: 2 }],
    })
    expect([comparison.first.micro.precision, comparison.second.micro.precision]).toEqual([100, 40])
    expect(comparison.byType).toHaveLength(4)
    expect(comparison.byType[0]).toMatchObject({ gold: 1, first: 100, second: expect.closeTo(66.67, 1) })
  })

  test('that only finds mentions is held to spans alone', async () => {
    const detector = await variant({ task: 'detection', types: [] })
    const report = await analyse(detector, sentences)
    expect(report).toMatchObject({ errors: { counts: { type: 0 } }, byType: [], boxes: undefined })
    expect(report.scores.detection.f1).toBeGreaterThan(90)
    await expect(analyse(detector, sentences, { goldSpans: true })).rejects.toThrow(/only finds mentions/)
  })

  test('refuses data without gold and unknown types, and can be cancelled', async () => {
    await expect(analyse(recogniser, [marked('we saw')])).rejects.toThrow(/no gold mention/)
    await expect(analyse(recogniser, sentences, { boxesOf: ['/nothing'] })).rejects.toThrow(/no type \/nothing/)
    const stop = new AbortController()
    const watcher = { signal: stop.signal, onProgress: () => stop.abort(new Error('Stopped')) }
    await expect(analyse(recogniser, sentences, {}, watcher)).rejects.toThrow('Stopped')
  })

  test('is analysed and compared on the command line', async () => {
    const data = fileOf([...sentences, marked('we \x1b[2J [Lima /animal] old .')])
    const flags = ['--model', out, '--data', data]
    const { stdout } = await handbox(['analyze', ...flags])
    for (const part of ['Errors', 'Consistency', 'Calibration', 'Coreference', 'P(column | row)', 'CoNLL', '[Lima]']) {
      expect(stdout).toContain(part)
    }
    expect(stdout).not.toContain('\x1b')
    const comparison = JSON.parse((await handbox(['analyze', 'compare', ...flags, '--with', out, '--json'])).stdout)
    expect(comparison).toMatchObject({ sentences: 102, differences: [], second: comparison.first })
  })
})

describe('robustness', () => {
  test.each([
    ['coarse', '/person', '/person/author'],
    ['fine', '/person/author', '/person'],
  ] as const)(
    'drops a third of the %s training labels for good, and leaves dev clean',
    async (dropLabels, hit, spared) => {
      const read = (noise?) => readTrainingData({ gold, out: '', dropLabels: noise }, seededRandom(1))
      const [clean, noised] = [await read(), await read(dropLabels)]
      const count = (data, label) =>
        data.gold.flatMap(({ mentions }) => mentions).filter(({ labels }) => labels.includes(label)).length
      expect(Math.abs(count(noised, hit) / count(clean, hit) - 2 / 3)).toBeLessThan(0.08)
      expect(count(noised, spared)).toBe(count(clean, spared))
      expect(noised.dev).toEqual(clean.dev)
    },
  )

  test('reports the loss of each noised run', async () => {
    const flags = [
      '--gold',
      fileOf(toySentences(60)),
      '--data',
      fileOf(sentences),
      '--encoder',
      encoder,
      '--epochs',
      '1',
    ]
    const { clean, noised } = JSON.parse(
      (await handbox(['analyze', 'robustness', ...flags, '--head', 'vector', '--json'])).stdout,
    )
    expect(noised.map(({ dropped, f1, loss }) => [dropped, f1 + loss])).toEqual([
      ['coarse', expect.closeTo(clean.f1)],
      ['fine', expect.closeTo(clean.f1)],
    ])
  })

  test('never learns the sentences that it scores', async () => {
    await expect(measureRobustness({ gold: [fileOf(sentences)], encoder }, sentences)).rejects.toThrow(/left out/)
  })

  test('is refused for a flat list of types', async () => {
    const flat = [fileOf([marked('[Ada /a] left'), marked('[Bo /b] came')])]
    await expect(measureRobustness({ gold: flat, encoder }, sentences)).rejects.toThrow(/no fine labels/)
  })
})
