import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { writeSentences } from '@main/formats/write'
import { jsonLines, scratch } from '../support/scratch'
import { readContent, readPath } from './support'

const text = 'Ada saw Turin.'
const all = [{ start: 0, end: 4 }]
const sentence = {
  tokens: ['👍🏽', 'New', 'York'],
  text: '👍🏽 New\nYork',
  offsets: [
    [0, 4],
    [5, 8],
    [9, 13],
  ] as [number, number][],
  mentions: [{ start: 1, end: 3, labels: ['/location', '/location/city'] }],
}

async function written(format: 'doccano' | 'label-studio' | 'prodigy' | 'brat', name = 'out', options = {}) {
  const folder = scratch()
  await writeSentences(join(folder, 'out'), [sentence], format, options)
  return readFileSync(join(folder, name), 'utf8')
}

describe('doccano', () => {
  it.each([
    { text, label: [[8, 13, 'LOC']] },
    { data: text, labels: [[8, 13, 'LOC']] },
    { text, entities: [{ id: 1, start_offset: 8, end_offset: 13, label: 'LOC' }], relations: [] },
    { text, label: [{ start: 8, end: 13, text: 'Turin', labels: ['LOC'] }] },
  ])('is read in the dialect %j', async (record) => {
    expect(await readContent(jsonLines([record]))).toMatchObject({ mentions: ['Turin=LOC'], problems: [], notices: [] })
  })

  it('makes a type set of repeated spans, and says when labels are only numbers', async () => {
    const annotations = [7, 9].map((label) => ({ start_offset: 0, end_offset: 3, label }))
    expect(await readContent(jsonLines([{ text, annotations }]))).toMatchObject({
      mentions: ['Ada=7,9'],
      notices: [expect.stringMatching(/only by number/)],
    })
  })

  it('names a field that is not read, and leaves its text unjudged', async () => {
    const { sentences, notices } = await readContent(jsonLines([{ text, topic: 'travel' }]))
    expect([notices, sentences[0]!.unknown]).toEqual([['The field "topic" is not read'], all])
  })

  it('is written in code points or UTF-16, the deepest type first', async () => {
    expect(JSON.parse(await written('doccano')).label).toEqual([
      [3, 11, '/location/city'],
      [3, 11, '/location'],
    ])
    expect(JSON.parse(await written('doccano', 'out', { utf16: true })).label[0]).toEqual([5, 13, '/location/city'])
  })
})

describe('Label Studio', () => {
  const result = (value: object, type = 'labels') => ({ type, to_name: 'tag', value })
  const turin = result({ start: 8, end: 13, text: 'Turin', labels: ['LOC'] })
  const read = (...tasks: object[]) => readContent(JSON.stringify(tasks, null, 2))

  it('finds the text in whichever field holds the quotation', async () => {
    const data = { title: 'A much longer title than the text is', body: text }
    expect((await read({ data, completions: [{ result: [turin] }] })).mentions).toEqual(['Turin=LOC'])
  })

  it('reads taxonomies as paths, and a line break quoted as backslash-n', async () => {
    const value = { start: 0, end: 8, text: 'New\\nYork', taxonomy: [['place', 'city']] }
    const task = { data: { text: 'New\nYork' }, annotations: [{ result: [result(value, 'taxonomy')] }] }
    expect((await read(task)).mentions).toEqual(['New York=/place,/place/city'])
  })

  it('never takes predictions or cancelled work for gold', async () => {
    const { sentences } = await read(
      { data: { text }, predictions: [{ result: [turin] }] },
      { data: { text }, annotations: [{ result: [turin], was_cancelled: true }], predictions: [12] },
    )
    expect(sentences[0]!.mentions[0]!.origin).toBe('model')
    expect(sentences[1]).toMatchObject({ mentions: [], unknown: all })
  })

  it('reports a faulty prediction', async () => {
    const { problems } = await read({ data: { text }, predictions: [{ result: [result({ start: 8, end: null })] }] })
    expect(problems).toEqual([
      expect.stringContaining('"predictions[0].result[0].value.end" should be a number or text in quotes, not null'),
    ])
  })

  it('keeps the good tasks, and gives the line and number of each bad one', async () => {
    const tasks = [
      { data: { text: 'https://example.org/a.txt' } },
      { data: { text }, annotations: [{ result: [result({ start: '/p[1]', end: '/p[1]' }, 'hypertextlabels')] }] },
      { data: { text: 'Ada saw Milan.' }, annotations: [{ result: [turin] }] },
      { data: { text }, annotations: [{ result: [turin] }] },
    ]
    const { mentions, problems } = await readContent(
      `[\n${tasks.map((task) => JSON.stringify(task)).join(',\n')}\n,{"data": `,
    )
    expect(mentions).toEqual(['Turin=LOC'])
    expect(problems).toEqual([
      expect.stringMatching(/^2 skipped: record 1: .*only the address/),
      expect.stringMatching(/^3 skipped: record 2: .*HTML/),
      expect.stringMatching(/^4 skipped: record 3: .*should read "Turin", but the text there is "Milan"/),
      expect.stringMatching(/^6 skipped: the file ends in the middle/),
    ])
  })

  it('is written with quotations and a configuration that matches', async () => {
    const [{ annotations }] = JSON.parse(await written('label-studio'))
    expect(annotations[0].result).toMatchObject([
      {
        from_name: 'label',
        to_name: 'text',
        value: { start: 3, end: 11, text: 'New\nYork', labels: ['/location', '/location/city'] },
      },
    ])
    expect(await written('label-studio', 'out.config.xml')).toMatch(
      /<Labels name="label" toName="text" choice="multiple">.*"\/location\/city"/s,
    )
  })
})

describe('Prodigy', () => {
  const binary = (start: number, end: number, label: string, answer: string) => ({
    text,
    _input_hash: 1,
    _view_id: 'ner',
    answer,
    spans: [{ start, end, label }],
  })

  it('joins binary answers, takes only what was accepted, and leaves the rest unjudged', async () => {
    const records = [
      binary(0, 3, 'PER', 'accept'),
      binary(4, 7, 'PER', 'accept'),
      binary(8, 13, 'LOC', 'accept'),
      binary(4, 7, 'PER', 'reject'),
      binary(0, 3, 'ORG', 'ignore'),
    ]
    const { sentences, mentions } = await readContent(jsonLines(records))
    expect(mentions).toEqual(['Ada=PER', 'Turin=LOC'])
    expect(sentences.map(({ unknown }) => unknown)).toEqual([
      [
        { start: 1, end: 2 },
        { start: 3, end: 4 },
      ],
    ])
  })

  it("keeps the annotator's tokens, and the last accepted answer", async () => {
    const tokens = ['Ada', 'saw', 'Turin.'].map((text) => ({ text }))
    const manual = (label: string, answer: string) => ({
      ...binary(0, 3, label, answer),
      tokens,
      _view_id: 'ner_manual',
    })
    const { sentences } = await readContent(
      jsonLines([manual('A', 'accept'), manual('B', 'accept'), manual('C', 'reject')]),
    )
    expect(sentences).toEqual([{ tokens: ['Ada', 'saw', 'Turin.'], mentions: [{ start: 0, end: 1, labels: ['B'] }] }])
  })

  it('is written with an inclusive token_end', async () => {
    expect(JSON.parse(await written('prodigy')).spans[0]).toMatchObject({
      start: 3,
      end: 11,
      token_start: 1,
      token_end: 2,
    })
  })
})

describe('brat', () => {
  const read = (txt: string, ann: string) =>
    readPath(scratch({ 'a.txt': txt, 'a.ann': ann, 'annotation.conf': '[entities]\n' }))

  it('reads types, links and notes, rejoins a span over a line break, and counts what it passes over', async () => {
    const ann =
      'T1\tCity 3 6;8 12\tNew York\r\nT2\tPort 3 6;8 12\tNew York\r\nN1\tReference T1 KB:60\tNew York City\r\n#1\tAnnotatorNotes T1\tbig\r\nR1\tIn Arg1:T1 Arg2:T2\r\n'
    const { sentences, notices, problems } = await read('In New\r\nYork', ann)
    expect(sentences).toMatchObject([
      { fileid: 'a', mentions: [{ start: 1, end: 3, labels: ['City', 'Port'], link: 'New York City', note: 'big' }] },
    ])
    expect([notices, problems]).toEqual([['Relations are not read'], []])
  })

  it('reports a real gap and a line that it cannot read', async () => {
    const { mentions, problems } = await read(
      'North and South Pole',
      'T1\tLOC 0 5;16 20\tNorth Pole\nT2\tLOC 10 20\tSouth Pole\nT3 oops\n',
    )
    expect(mentions).toEqual(['South Pole=LOC'])
    expect(problems.sort()).toEqual([
      expect.stringMatching(/^1 skipped: .*discontinuous/),
      expect.stringMatching(/^3 skipped: /),
    ])
  })

  it('allows for a byte-order mark that the offsets count, and for an empty .ann file', async () => {
    expect((await read('\ufeffIn Oslo', 'T1\tLOC 4 8\tOslo\n')).mentions).toEqual(['Oslo=LOC'])
    expect((await read('In Oslo', '')).sentences).toMatchObject([{ tokens: ['In', 'Oslo'], mentions: [] }])
  })

  it('is read from either file of a pair, and names a missing text', async () => {
    const folder = scratch({ 'a.txt': 'Oslo', 'a.ann': 'T1\tLOC 0 4\tOslo', 'b.ann': '' })
    expect((await readPath(join(folder, 'a.txt'))).mentions).toEqual(['Oslo=LOC'])
    await expect(readPath(join(folder, 'b.ann'))).rejects.toThrow(/b\.txt, is missing/)
  })

  it('is written in fragments across a line break, with the hierarchy as indentation', async () => {
    expect(await written('brat', 'out/0000001.ann')).toBe(
      'T1\t__location 3 6;7 11\tNew York\nT2\t__location__city 3 6;7 11\tNew York\n',
    )
    expect(await written('brat', 'out/annotation.conf')).toContain('[entities]\n__location\n\t__location__city\n')
  })
})

describe('WebAnno TSV 3', () => {
  const header =
    '#FORMAT=WebAnno TSV 3.3\n#T_SP=de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS|PosValue\n#T_SP=de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity|identifier|value\n\n\n'
  const rows = (...lines: string[]) =>
    header + lines.map((line) => (line.startsWith('#') ? line : line.replaceAll(' ', '\t'))).join('\n')

  it('reads stacked, multi-token, escaped and sub-token spans of the entity layer only', async () => {
    const { mentions, sentences, notices } = await readContent(
      rows(
        '#Text=😊 Oslo Met',
        '1-1 10-12 😊 X _ _',
        '1-2 13-17 Oslo N Q1[1]|* higher\\_school[1]|city',
        '1-3 18-21 Met N Q1[1] higher\\_school[1]',
        '1-3.1 18-19 M _ * *',
      ),
    )
    expect(mentions).toEqual(['Oslo M et=higher_school', 'Oslo=city', 'M='])
    expect(sentences[0]!.mentions[0]!.link).toBe('Q1')
    expect(notices).toContain('The layer POS is not read')
  })

  it('joins the sentences that a span crosses, and skips one with a bad row', async () => {
    const { sentences, problems } = await readContent(
      rows(
        '#Text=Yahoo!',
        '1-1 0-6 Yahoo! _ *[1] ORG[1]',
        '',
        '#Text=Labs',
        '2-1 7-11 Labs _ *[1] ORG[1]',
        '',
        '#Text=End',
        '3-1 12-15 Fin _ _ _',
      ),
    )
    expect(sentences).toMatchObject([{ tokens: ['Yahoo!', 'Labs'], mentions: [{ start: 0, end: 2 }] }])
    expect(problems).toEqual([expect.stringMatching(/^13 skipped: the token "Fin" is not at 12-15/)])
  })
})
