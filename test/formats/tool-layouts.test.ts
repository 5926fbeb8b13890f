// Layouts of particular tools and corpora, each of which one of the two general readers must read or refuse.
import { describe, expect, it } from 'vitest'
import { jsonLines } from '../support/scratch'
import { EXPECTED, ROWS, SENTENCES, TAG_NAMES, toCsv, toLines, toTable } from './families'
import { readContent } from './support'

type Sample = (typeof SENTENCES)[number]
type Convert<Item> = (item: Item) => unknown

const listTokens = (sample: Sample) => ROWS.filter((row) => row.sample === sample)
const toTokenLines = (convert: Convert<(typeof ROWS)[number]>) => jsonLines(ROWS.map(convert) as object[])
const withSpans = (convert: Convert<Sample['spans'][number]>) =>
  toLines(({ text, spans }) => ({ text, spans: spans.map(convert) }))

const SPAN_ROWS = [
  ['doc_id', 'text', 'start', 'end', 'label'],
  ...SENTENCES.flatMap(({ id, text, spans }) =>
    spans.map(({ start, end, type }) => [`d${id}`, text, start, end, type]),
  ),
]

function createPassage({ id, text, spans }: Sample) {
  const offset = 100 * id
  const annotations = spans.map(({ start, end, type, quote }) => ({
    id: '1',
    infons: { type, identifier: `K:${start}` },
    text: quote,
    locations: [{ offset: offset + start, length: end - start }],
  }))
  return { offset, infons: { type: 'abstract' }, text, annotations, relations: [] }
}
const toBioC = (passages: object[], fields = {}) =>
  JSON.stringify({ source: 'x', infons: {}, documents: [{ id: '77', infons: {}, passages, ...fields }] }, null, 1)

const LAYOUTS: Record<string, string> = {
  'token objects with a sentence id last': toTokenLines(({ sample: { id }, token, tag }) => ({
    tag,
    word: token,
    sentence_id: id,
  })),
  'token objects with blank lines': toTable(({ token, tag }) => JSON.stringify({ token, label: tag })),
  'token objects in an array': JSON.stringify(
    ROWS.map(({ sample: { id }, index, token, tag }) => ({
      'Sentence #': index === 0 ? `S${id}` : null,
      Word: token,
      Tag: tag,
    })),
  ),
  'a list of token objects on each line': toLines((sample) =>
    listTokens(sample).map(({ token, tag }) => ({ token, tag })),
  ),
  "Stanza's lists of token objects": JSON.stringify(
    SENTENCES.map((sample) =>
      listTokens(sample).map(({ index, token, tag }) => ({ id: index + 1, text: token, ner: tag, multi_ner: [tag] })),
    ),
    null,
    1,
  ),
  'BioC passages': toBioC(SENTENCES.map(createPassage)),
  'BioC sentences': toBioC([{ offset: 0, infons: {}, sentences: SENTENCES.map(createPassage) }]),
  "SageMaker's manifest": toLines(({ text, spans }) => ({
    source: text,
    job: {
      annotations: {
        labels: [{ label: 'PER' }],
        entities: spans.map(({ start, end, type }) => ({ label: type, startOffset: start, endOffset: end })),
      },
    },
    'job-metadata': { entities: [{ confidence: 0.9 }], 'job-name': 'labeling-job/the-first-of-several-such-jobs' },
  })),
  'a type named displayName': withSpans(({ start, end, type }) => ({ start, end, displayName: type })),
  'a range that is an object': withSpans(({ start, end, type }) => ({ span: { begin: start, end }, obj: type })),
  'an empty list of labels beside a label': withSpans(({ start, end, type }) => ({
    start,
    end,
    label: type,
    labels: [],
  })),
  'types in a list parallel to the spans': toLines(({ text, spans }) => ({
    text,
    spans: spans.map(({ start, end }) => [start, end]),
    types: spans.map(({ type }) => type),
  })),
  'tags beside spans without types': toLines(({ tokens, tags, spans }) => ({
    tokens,
    spans: spans.map(({ tokenStart, tokenEnd }) => [tokenStart, tokenEnd]),
    ner_tags: tags,
  })),
  'tags beside an empty list of links': toLines(({ tokens, tags }) => ({ tokens, links: [], ner_tags: tags })),
  'positions and types in two lists': toLines((sample) => ({
    tokens: listTokens(sample).map(({ token, tag }) => ({ text: token, ent_iob: tag[0], ent_type: tag.slice(2) })),
  })),
  'positions and types in two columns': toCsv([
    ['ent_type_', 'ent_iob_', 'text', 'sent_id'],
    ...ROWS.map(({ sample: { id }, token, tag }) => [tag.slice(2), tag[0], token, id]),
  ]),
  'further cells after a B tag': toTable(
    ({ index, token, tag }) => `${index}\t${token}\t${tag}${tag[0] === 'B' ? '\tQ1\tA gloss.' : ''}`,
  ),
  'records keyed by their ids': JSON.stringify(
    Object.fromEntries(
      SENTENCES.map(({ id, text, spans }) => [
        `d${id}`,
        { text, entities: spans.map(({ start, end, type }) => [start, end, type]) },
      ]),
    ),
  ),
  'token objects in a wrapper': JSON.stringify({
    sentences: SENTENCES.map((sample) => listTokens(sample).map(({ token, tag }) => ({ token, tag }))),
  }),
  'offsets that count the words of a text': toLines(({ tokens, spans }) => ({
    text: tokens.join(' '),
    entities: spans.map(({ tokenStart, tokenEnd, type }) => [tokenStart, tokenEnd, type]),
  })),
  'hyperlinks beside the spans': toLines(({ text, spans }) => ({
    text,
    hyperlinks: [[[0, 3], 'A page']],
    labels: spans.map(({ start, end, type }) => ({ span: [start, end], type })),
  })),
  'a string of bare tags': toCsv([
    ['text', 'labels'],
    ...SENTENCES.map(({ tokens, tags }) => [tokens.join(' '), tags.map((tag) => tag.replace(/^.-/, '')).join(' ')]),
  ]),
  'tags with a colon': toTable(({ token, tag }) => `${token}\t${tag.replace('-', ':')}`),
  'a zero for O': toTable(({ token, tag }) => `${token} ${tag === 'O' ? 0 : tag}`),
  'a Markdown table': `| Token | Tag |\n|---|---|\n${toTable(({ token, tag }) => `| ${token} | ${tag} |`)}`,
  'span rows that end in a delimiter': toCsv(SPAN_ROWS.map((row) => [...row, ''])),
  'span rows with a space after each delimiter': toCsv(SPAN_ROWS, '; '),
}

it.each(Object.keys(LAYOUTS))('reads %s', async (name) => {
  const { sentences, mentions, problems } = await readContent(LAYOUTS[name]!)
  expect({ problems, tokens: sentences.map(({ tokens }) => tokens), mentions }).toEqual({ ...EXPECTED, problems: [] })
  expect(sentences.filter(({ unknown }) => unknown)).toEqual([])
})

describe('token objects', () => {
  it('take the names of numbered tags', async () => {
    const content = toTokenLines(({ sample: { id }, token, tag }) => ({
      sent_id: id,
      token,
      tag: TAG_NAMES.indexOf(tag),
    }))
    expect((await readContent(content)).problems).toEqual([expect.stringContaining('--tag-names')])
    expect((await readContent(content, { mapping: { tagNames: TAG_NAMES } })).mentions).toEqual(EXPECTED.mentions)
  })

  it('lose only the sentence of a damaged line', async () => {
    const { mentions, problems } = await readContent(
      LAYOUTS['token objects with blank lines']!.replace('"Orlov"', '"Or'),
    )
    expect([mentions, problems]).toEqual([['Tin League=ORG'], [expect.stringMatching(/^2 skipped: .*not valid JSON/)]])
  })

  it('are not one-word texts with classes', async () => {
    const { sentences } = await readContent(jsonLines([0, 1, 0].map((label) => ({ text: 'Fine', label }))))
    expect(sentences.map(({ tokens }) => tokens)).toEqual([['Fine'], ['Fine'], ['Fine']])
  })
})

describe('BioC', () => {
  const passage = createPassage(SENTENCES[1]!)

  it('gives the document id and concept ids', async () => {
    const { sentences } = await readContent(toBioC([passage]))
    expect(sentences).toMatchObject([{ fileid: '77', mentions: [{ link: 'K:4' }] }])
  })

  it('reports a discontinuous annotation, and one outside the passages', async () => {
    const annotations = passage.annotations.map((item) => ({
      ...item,
      locations: [...item.locations, ...item.locations],
    }))
    const discontinuous = await readContent(toBioC([{ ...passage, annotations }]))
    expect(discontinuous).toMatchObject({ mentions: [], problems: [expect.stringContaining('Tin League')] })
    const outside = await readContent(toBioC([passage], { annotations }))
    expect(outside).toMatchObject({ sentences: [], problems: [expect.stringContaining('BioC passages')] })
  })
})

describe('spans', () => {
  const text = 'Mina sailed.'
  const readRecord = (record: object) => readContent(jsonLines([{ text, ...record }]))

  it('keep a fine type, and report an item of a list that is not read', async () => {
    expect((await readRecord({ spans: [{ start: 0, end: 4, label: 'a', fine: 'b' }] })).mentions).toEqual(['Mina=a,b'])
    expect((await readRecord({ spans: [[0, 4, 'a', 'b']] })).notices).toEqual(['The field "4" of spans is not read'])
  })

  it("are an Open Entity record's own offsets, and not its linked entities", async () => {
    const { mentions } = await readRecord({ start: 0, end: 4, labels: ['a'], ents: [['Q1', 5, 11, 0.3]] })
    expect(mentions).toEqual(['Mina=a'])
  })

  it('are reported if an id may precede the offsets', async () => {
    const { mentions, problems } = await readRecord({ spans: [[0, 5, 11, 'a']] })
    expect([mentions, problems]).toEqual([[], [expect.stringContaining('[0,5,11,"a"]')]])
  })

  it('in rows keep their documents, and a row with empty offsets has no mention', async () => {
    const { sentences } = await readContent(toCsv([...SPAN_ROWS, ['d2', text, '', '', '']]))
    expect(sentences.map(({ fileid, mentions, unknown }) => [fileid, mentions.length, unknown])).toEqual([
      ['d0', 2, undefined],
      ['d1', 1, undefined],
      ['d2', 0, undefined],
    ])
  })

  it('in rows are reported if an offset is not a number', async () => {
    const { problems } = await readContent(toCsv([...SPAN_ROWS, ['d2', text, '#N/A', 4, 'a']]))
    expect(problems).toEqual([expect.stringMatching(/^5 skipped: .*not a span with offsets/)])
  })

  it('that end before a Korean particle have an exclusive end', async () => {
    const records = Array(5).fill({ text: '민아가 케시로 갔다', label: [[0, 2, 'a']] })
    expect(new Set((await readContent(jsonLines(records))).mentions)).toEqual(new Set(['민아=a']))
  })

  it("are not a tweet's hashtags", async () => {
    const entities = { hashtags: [{ text: 'Mina', indices: [0, 4] }], urls: [] }
    expect(await readRecord({ entities })).toMatchObject({ sentences: [{ text }], problems: [] })
  })

  it('that end inside words count characters if one exceeds the words, or if the unit is given', async () => {
    const createRecord = (start: number) => ({ text: 'Mina left Kesh', label: [[start, start + 2, 'a']] })
    const records = [0, 0, 0, 0].map(createRecord)
    expect((await readContent(jsonLines([...records, createRecord(10)]))).mentions.slice(3)).toEqual(['Mi=a', 'Ke=a'])
    expect((await readContent(jsonLines(records), { unit: 'code-points' })).mentions[0]).toBe('Mi=a')
  })

  it('match a quotation in another normal form', async () => {
    const spans = [{ start: 0, end: 4, text: 'Inés'.normalize('NFD'), label: 'a' }]
    expect((await readRecord({ text: 'Inés sailed.', spans })).mentions).toEqual(['Inés=a'])
  })

  it("are read from any of Label Studio's results with labels and offsets", async () => {
    const result = [{ type: 'Labels', value: { start: 0, end: 4, labels: ['a'] } }]
    expect((await readContent(jsonLines([{ data: { text }, annotations: [{ result }] }]))).mentions).toEqual(['Mina=a'])
  })
})

it.each([
  ['{"text": "Mina sailed.", "output": {"PER": ["Mina"]}}\n', /"output.PER" holds/],
  ['sentence,entity,type\nMina sailed to Kesh.,Mina,PER\n', /"entity" holds/],
  ['{"text": "<PER>Mina</PER> sailed."}\n', /inline XML tags/],
  ['text,labels\nMina sailed far.,0:4:PER\n', /"labels" holds/],
  ['<person>Mina</person> sailed.\n', /inline XML tags/],
  ['[@Mina#Person*] sailed.\n', /inline brackets/],
  ['wake me on [date : friday]\n', /inline brackets/],
  ['Mina:B-PER sailed:O <=> travel\n', /tags such as B-PER/],
  ['Mina\tB\tMina\tMina_Orlov\nsailed\nfar\n', /tags such as B-PER/],
  ['0\t1\tMina sailed far .\t/person\n', /offsets and types/],
  ['IL-2 binds .\nNN VBZ .\n0,1 G#protein\n', /offsets and types/],
])('refuses %j, which is not prose', async (content, reason) => {
  expect(await readContent(content)).toMatchObject({ sentences: [], problems: [expect.stringMatching(reason)] })
})

it("refuses Rasa's Markdown", async () => {
  await expect(readContent('## intent:travel\n- sail to [Kesh](city)\n')).rejects.toThrow("Rasa's Markdown")
})

describe('a few short lines', () => {
  it.each([
    'blood type O\n',
    'blood type O\nblood type A\nblood type B\n',
    'blood type O\nvitamin B-12 helps\nshe was O\n',
    'Jackie O\nKaren O\nSandra Oh\n',
    'Call 0\nDial 0\nPress 1\n',
    'the U-boat\nan E-mail\n',
    'I/O and/or\n',
    'Donors were A,B,O\n',
  ])('such as %j are prose', async (content) => {
    expect(await readContent(content)).toMatchObject({ formats: ['text'], problems: [] })
  })

  it.each([
    ['It O\nsank O\n', 'a.conll'],
    ['It O\nsank O\n. O\n', 'a.txt'],
    ['It\tO\nsank\tO\n', 'a.txt'],
    ['Mina PER\nsailed O\nfar O\n', 'a.txt'],
  ])('such as %j in %s are a table', async (content, name) => {
    expect(await readContent(content, {}, name)).toMatchObject({ formats: ['conll'], problems: [] })
  })
})
