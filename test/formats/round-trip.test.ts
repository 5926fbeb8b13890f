import { join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { EXPORT_FORMATS, type ExportFormat } from '@shared/formats'
import { outermost, type Sentence } from '@shared/sentence'
import { fromBratName, toBratName } from '@main/formats/brat-names'
import { mergeMentions } from '@main/formats/mentions'
import { graphemeEdges } from '@main/formats/offsets'
import { findLosses, writeSentences, type OutputOptions } from '@main/formats/write'
import { runs } from '../support/runs'
import { scratch } from '../support/scratch'
import { readPath } from './support'

const PIECES = [
  'a',
  'Paris',
  'O',
  'B-x',
  '-DOCSTART-',
  '%2DDOCSTART-',
  '_',
  '*',
  'token',
  '7',
  '#',
  '"',
  '{',
  '[',
  '\\n',
  ',',
  '-',
  'é',
  'e\u0301',
  '👍🏽',
  '👩‍👩‍👧',
  '🇳🇴',
  '𝒳',
  '東京',
  'שלום',
]
const LABELS = [
  '/person',
  '/person/artist',
  '/a_b/__c',
  'PER',
  'two words',
  'a,b',
  '50%',
  'x-y',
  'UNTYPED',
  'UNTYPED_',
  'O',
  'B-cell',
  'a|I-b',
  'x-B',
  '_',
  '7',
  '_x0041',
  'é👍',
  '<&">',
]

const token = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 2 }).map((pieces) => pieces.join(''))
const gap = fc.constantFrom(' ', ' ', ' ', '', '  ', '\t', '\n', '\r\n', '\r\n\r\n', '\u00a0', '\u2028')

/** With odd spacing, and with spans that nest, cross, and have several types or none. */
const sentence = fc
  .record({
    words: fc.array(fc.tuple(gap, token), { minLength: 1, maxLength: 8 }),
    ending: gap,
    spans: fc.array(fc.tuple(fc.nat(), fc.nat(), fc.subarray(LABELS, { maxLength: 3 })), { maxLength: 4 }),
  })
  .map(({ words, ending, spans }): Sentence => {
    let text = ''
    const offsets = words.map(([before, word]): [number, number] => [(text += before).length, (text += word).length])
    const mentions = spans.map(([from, length, labels]) => {
      const start = from % words.length
      return { start, end: start + 1 + (length % (words.length - start)), labels }
    })
    return { tokens: words.map(([, word]) => word), text: text + ending, offsets, mentions: mergeMentions(mentions) }
  })
const sentences = fc
  .array(sentence, { minLength: 1, maxLength: 3 })
  .map((all) => all.map((one, senid) => ({ ...one, fileid: 'Tromsø: a town', pid: 2, senid })))

const folder = scratch()
let written = 0
async function roundTrip(given: Sentence[], format: ExportFormat, options?: OutputOptions) {
  const path = join(folder, String(written++))
  await writeSentences(path, given, format, options)
  const { sentences, problems } = await readPath(path)
  expect(problems).toEqual([])
  return sentences
}

const spansOf = ({ tokens, mentions }: Sentence) => ({
  tokens,
  mentions: mentions.map(({ start, end, labels }) => ({ start, end, labels: labels.toSorted() })),
})
const wholeOf = (one: Sentence) => ({
  ...spansOf(one),
  text: one.text ?? one.tokens.join(' '),
  place: [one.fileid, one.pid, one.senid],
  unknown: one.unknown,
})

describe('a round trip', () => {
  it.each([
    ['handbox', {}],
    ['doccano', {}],
    ['doccano', { utf16: true }],
    ['label-studio', {}],
    ['prodigy', {}],
    ['brat', {}],
  ] as const)('through %s %j keeps the text, tokens, spans, type sets and article', (format, options) =>
    fc.assert(
      fc.property(sentences, async (given) => {
        expect((await roundTrip(given, format, options)).map(wholeOf)).toEqual(given.map(wholeOf))
      }),
    ),
  )

  it.each([
    ['wfb', (all: Sentence[]) => all],
    ['conll', (all: Sentence[]) => all.map((one) => ({ ...one, mentions: outermost(one.mentions) }))],
    ['ufet', (all: Sentence[]) => all.filter(({ mentions }) => mentions.length > 0)],
  ] as const)('through %s keeps the tokens, spans and type sets, but for the losses that it lists', (format, kept) =>
    fc.assert(
      fc.property(sentences, async (given) => {
        const expected = kept(given).map(spansOf)
        expect((await roundTrip(given, format)).map(spansOf)).toEqual(expected)
        const isListed = (await findLosses(given, format)).some(({ what }) => /are left out/.test(what))
        expect(isListed).toBe(JSON.stringify(expected) !== JSON.stringify(given.map(spansOf)))
      }),
    ),
  )

  const rich: Sentence = {
    tokens: ['Ada', 'met', 'Babbage'],
    mentions: [{ start: 0, end: 1, labels: ['/person'], link: 'Ada Lovelace', note: 'the countess' }],
    unknown: [{ start: 2, end: 3 }],
  }

  it.each(EXPORT_FORMATS)('through %s keeps links and notes unless it lists their loss', async (format) => {
    const [back] = await roundTrip([rich], format)
    const losses = (await findLosses([rich], format)).map(({ what }) => what).join('\n')
    expect(back!.mentions[0]!.link).toBe(/^Links/m.test(losses) ? undefined : 'Ada Lovelace')
    expect(back!.mentions[0]!.note).toBe(/^Notes/m.test(losses) ? undefined : 'the countess')
    if (!/nobody judged/.test(losses)) expect(back!.unknown?.at(-1)?.end).toBe(3)
  })

  it('keeps one type a span only when asked, and says so', async () => {
    const given = [
      { tokens: ['Ada'], mentions: [{ start: 0, end: 1, labels: ['/person', '/person/engineer', '/title'] }] },
    ]
    expect((await roundTrip(given, 'conll', { flatten: true }))[0]!.mentions[0]!.labels).toEqual(['/person/engineer'])
    expect(await findLosses(given, 'doccano', { flatten: true })).toEqual([
      { what: 'All types but one are left out', unit: 'mention', count: 1 },
    ])
    expect((await findLosses(given, 'doccano'))[0]!.what).toMatch(/allows overlapping spans/)
  })
})

it("writes any label in brat's alphabet, reversibly", async () => {
  expect(toBratName('/person/political_figure')).toBe('__person__political_figure')
  expect(fromBratName('my__type')).toBe('my__type')
  const label = fc.string({ unit: fc.constantFrom(...'/_x0A-é👍 .', '_x0041'), minLength: 1 })
  await fc.assert(
    fc.property(label, (label) => {
      expect(toBratName(label)).toMatch(/^[\w-]+$/)
      expect(fromBratName(toBratName(label))).toBe(label)
    }),
    runs(2000),
  )
})

it('finds the same graphemes in windows as in the whole text', async () => {
  const text = fc.string({
    unit: fc.constantFrom(...PIECES, '\r\n', '\u0301'.repeat(300)),
    maxLength: 150,
    size: 'max',
  })
  await fc.assert(
    fc.property(text, (text) => {
      const starts = Array.from(new Intl.Segmenter().segment(text), ({ index }) => index)
      expect(graphemeEdges(text)).toEqual([...starts, text.length])
    }),
    runs(30),
  )
})
