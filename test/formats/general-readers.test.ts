import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import type { FieldMapping } from '@shared/field-mapping'
import { convert } from '@main/formats/convert'
import { jsonLines, scratch } from '../support/scratch'
import { EXPECTED, SPAN_RECORDS, TAG_NAMES, TOKEN_TABLES, toCsv, toLines, toTable } from './families'
import { readContent } from './support'

async function expectWhole(content: string, mapping?: FieldMapping) {
  const { sentences, mentions, problems } = await readContent(content, { mapping })
  expect({ problems, tokens: sentences.map(({ tokens }) => tokens), mentions }).toEqual({ ...EXPECTED, problems: [] })
  expect(sentences.filter(({ unknown }) => unknown)).toEqual([])
}

async function expectRefusal(content: string, reason: RegExp, mapping?: FieldMapping) {
  const { sentences, problems } = await readContent(content, { mapping })
  expect({ sentences, problem: problems[0] }).toEqual({ sentences: [], problem: expect.stringMatching(reason) })
}

const readMentions = async (content: string, mapping?: FieldMapping) =>
  (await readContent(content, { mapping })).mentions

describe.each([
  ['span records', SPAN_RECORDS],
  ['token tables', TOKEN_TABLES],
])('%s', (_, layouts) => {
  it.each(Object.keys(layouts))('are read as %s', async (name) => {
    await expectWhole(layouts[name]!)
    if (!/Python|NumPy/.test(name)) await expectWhole(layouts[name]!.replaceAll('\n', '\r'))
    await expectWhole(`\ufeff${layouts[name]!.replaceAll('\n', '\r\n')}\r\n`)
  })
})

describe('span records', () => {
  const text = 'Mina sailed to Kesh.'

  it('keep every type: of several controls, of a taxonomy, and of a subtype', async () => {
    const region = { start: 0, end: 4, text: 'Mina' }
    const record = { text, label: [{ ...region, labels: ['a'] }], fine: [{ ...region, taxonomy: [['a', 'b']] }] }
    expect(await readMentions(jsonLines([record]))).toEqual(['Mina=/a,/a/b'])
    const entities = [{ ...region, type: 'a', subtype: 'b' }]
    expect(await readMentions(jsonLines([{ text, entities }]))).toEqual(['Mina=a,b'])
  })

  it('are read from a field that first occurs after the sample', async () => {
    const records = [
      ...Array(300).fill({ tokenized_text: ['a'], ner: [] }),
      { tokenized_text: ['a', 'b'], ner: [[0, 1, 'x']] },
    ]
    expect(await readMentions(jsonLines(records))).toEqual(['a b=x'])
    const late = [...Array(300).fill({ text, who: [[0, 4, 'x']] }), { text, where: [[15, 19, 'y']] }]
    expect((await readMentions(jsonLines(late))).at(-1)).toBe('Kesh=y')
  })

  it('are not all read as inclusive because one span is empty', async () => {
    const createRecord = (end: number) => ({ tokens: ['a', 'b', 'c'], spans: [[0, end, 'x']] })
    const { mentions, problems } = await readContent(jsonLines([createRecord(0), ...Array(40).fill(createRecord(1))]))
    expect([new Set(mentions), problems.length]).toEqual([new Set(['a=x']), 1])
  })

  it("are a model's suggestions if they have scores, and predictions never join gold", async () => {
    const { sentences } = await readContent(SPAN_RECORDS['an aggregated pipeline']!)
    expect(sentences[0]!.mentions[0]).toMatchObject({ origin: 'model', confidence: 0.9 })
    const content = jsonLines([{ text, entities: [[0, 4, 'gold']], predicted: [[15, 19, 'guess']] }])
    expect(await readMentions(content)).toEqual(['Mina=gold'])
    expect((await readContent(content, { column: 'predicted' })).mentions).toEqual(['Kesh=guess'])
  })

  it('keep the carriage returns that offsets count in a CSV cell', async () => {
    expect(
      await readMentions(
        toCsv([
          ['text', 'label'],
          ['To\r\nKesh', '[[4, 8, "x"]]'],
        ]),
      ),
    ).toEqual(['Kesh=x'])
  })

  it.each([
    [
      'an emoji before the span',
      jsonLines([{ text: '😀 Kesh fell', ents: [{ label: 'x', word: 'Kesh', start: 2, end: 6 }] }]),
    ],
    ['spans grouped by their text', jsonLines([{ text: 'Kesh fell', label: { x: { Kesh: [[0, 3]] } } }])],
    ['a taxonomy of the document', jsonLines([{ text: 'Kesh', topic: [{ taxonomy: [['a']] }], who: [[0, 4, 'x']] }])],
    [
      'a first row longer than the sample',
      toCsv([
        ['who', 'story'],
        ['[[0, 4, "x"]]', `Kesh,${' fell'.repeat(20_000)}`],
      ]),
    ],
    [
      'many rows without spans',
      toCsv([['label', 'text'], ...Array(300).fill(['', 'No one']), ['[[0, 4, "x"]]', 'Kesh fell']]),
    ],
  ])('are read with %s', async (_, content) => {
    const { mentions, problems } = await readContent(content)
    expect([mentions, problems]).toEqual([['Kesh=x'], []])
  })

  it('carry their own split, and convert does not mix splits unasked', async () => {
    const content = JSON.stringify({ train: [{ text, entities: [] }], test: [{ text, entities: [[0, 4, 'x']] }] })
    const options = { inputs: [join(scratch({ content }), 'content')], format: 'wfb' as const }
    await expect(convert(options)).rejects.toThrow(/in the test split, and earlier ones are in train/)
    expect(await convert({ ...options, split: 'test' })).toMatchObject({ records: 1, mentions: 1 })
    expect(await convert({ ...options, split: 'all' })).toMatchObject({ records: 2 })
  })

  it('are read as NumPy scalars are printed', async () => {
    const line = String.raw`{'text': 'Z\xfcr\'ich', 'ents': [{'entity_group': 'x', 'score': np.float32(0.5), 'start': 0, 'end': 7}]}`
    expect(await readMentions(line)).toEqual(["Zür'ich=x"])
  })

  it.each([
    [{ text, entities: ['Mina'] }, /"entities" holds \["Mina"\], which is neither spans/],
    [{ text, entities: { PER: ['Mina'] } }, /"entities.PER" holds/],
    [{ word: 'Mina', text: 'Mina', tag: 'B-PER' }, /"tag" holds "B-PER"/],
    [{ tokens: ['Mina', 'sailed'], ner_tags: ['B-PER'] }, /"ner_tags" has 1 tags for 2 tokens/],
    [[{ entity_group: 'PER', word: 'Mina', start: 0, end: 4 }], /no format|no text/],
    [{ one: [{ text, entities: [] }], two: [{ text, entities: [] }] }, /"one", "two" all hold records/],
  ])('refuse %j by name', (record, reason) => expectRefusal(JSON.stringify(record), reason))

  it('refuse a row whose spans are damaged, and do not take it for one without entities', async () => {
    const rows = [
      ['annotation_id', 'text', 'who'],
      [1, text, '[[0, 4, "x"]]'],
      [2, text, '#REF!'],
      [3, text, ''],
    ]
    const { sentences, problems } = await readContent(toCsv(rows))
    expect(problems).toEqual([expect.stringMatching(/^3 skipped: "who" should be a list of spans/)])
    expect(sentences.map(({ mentions, unknown }) => [mentions.length, unknown])).toEqual([
      [1, undefined],
      [0, undefined],
    ])
  })

  it('leave the text unjudged where a span has no offsets', async () => {
    const { sentences, problems } = await readContent(jsonLines([{ text, found: [{ text: 'Mina', type: 'PER' }] }]))
    expect(problems).toEqual([expect.stringContaining('in "found" is not a span with offsets')])
    expect(sentences[0]!.unknown).toEqual([{ start: 0, end: 5 }])
  })
})

describe('token tables', () => {
  it.each([
    ['nested layers', 'The\tB-P\tO\tO\t\nmayor\tI-P\tO\tO\t\nKesh\tI-P\tB-G\tO\t\n', ['The mayor Kesh=P', 'Kesh=G']],
    ['two nested layers', 'Bank B-O O\nof I-O O\nKesh I-O B-G\nfell O O\n', ['Bank of Kesh=O', 'Kesh=G']],
    ['a layer of nothing but O', 'Kesh\tB-G\tO\nfell\tO\tO\n', ['Kesh=G']],
    ['coarse and fine types', 'Kesh\tB-loc\tB-town\nfell\tO\tO\n', ['Kesh=loc,town']],
    ['a title', 'My first table\n\nKesh\tB-a\nfell\tO\n', ['Kesh=a']],
    ['the tags of neighbors', 'prev-iob,word,tag\nO,Kesh,B-a\nB-a,fell,O\n', ['Kesh=a']],
    ['bare coarse and fine types', 'token\tcoarse\tfine\nKesh\tloc\ttown\nfell\tO\tO\n', ['Kesh=loc,town']],
    ['tags joined by commas beside a sentence', 'sentence,labels\nKesh fell,"B-a,O"\n', ['Kesh=a']],
    ['joined tags', 'New\tB-a,B-b\nKesh\tI-b,I-a\nfell\tO\n', ['New Kesh=a,b']],
    ['stacked tags', 'Bank\tB-a\nKesh\tI-a|B-a\nfell\tO\n', ['Bank Kesh=a', 'Kesh=a']],
    ['nested brackets', 'Bank\t(a*\nKesh\t(b))\nfell\t*\n', ['Bank Kesh=a', 'Kesh=b']],
    ['a token with a space', 'New Kesh B-a\nfell O\nhard O\n', ['New Kesh=a']],
    [
      'a bare type that looks like a tag',
      'Hi\tO\nx\te-mail\nto\tO\nKesh\tcity\nMina\tperson\n',
      ['x=e-mail', 'Kesh=city', 'Mina=person'],
    ],
    ['gold and predicted columns by name', 'token,gold,pred\nKesh,B-a,B-b\nfell,O,B-a\n', ['Kesh=a']],
  ])('are read with %s', async (_, content, mentions) => {
    expect(await readContent(content)).toMatchObject({ mentions, problems: [] })
  })

  it('keep a sentence with an empty token, and report the token', async () => {
    const { sentences, mentions, problems } = await readContent('in\tO\n\tO\nKesh\tB-LOC\n\nMina\tB-PER\n')
    expect([sentences[0]!.tokens, mentions]).toEqual([
      ['in', 'Kesh'],
      ['Kesh=LOC', 'Mina=PER'],
    ])
    expect(problems).toEqual([expect.stringMatching(/^2 repaired: this token is empty/)])
  })

  it('give links, documents and unjudged tokens', async () => {
    const content = 'TOKEN\tNE-COARSE-LIT\tNEL-LIT\n# document_id = d7\nKesh\tB-loc\tQ5\nfell\tO\t_\nhard\t_\t_\n'
    expect((await readContent(content)).sentences).toMatchObject([
      { fileid: 'd7', mentions: [{ link: 'Q5' }], unknown: [{ start: 2, end: 3 }] },
    ])
  })

  it('report a bracket that is not closed', async () => {
    await expectRefusal('Bank\t(a*\nfell\t*\n', /^1 skipped: this bracket has no partner/)
  })
})

describe('the field mapping', () => {
  const toNumber = (tag: string) => TAG_NAMES.indexOf(tag)

  it.each([
    ['lists', toLines(({ tokens, tags }) => ({ tokens, pos_tags: tags.map(() => 1), ner_tags: tags.map(toNumber) }))],
    ['rows', toTable(({ token, tag }) => `${token}\t${toNumber(tag)}`)],
  ])('names the numbered tags of %s', async (_, content) => {
    await expectRefusal(content, /are numbers\. Give the tag names/)
    expect((await readContent(content)).mapping!.settings).toContain('tagNames')
    await expectWhole(content, { tagNames: TAG_NAMES })
    const { problems } = await readContent(content, { mapping: { tagNames: TAG_NAMES.slice(0, 5) } })
    expect(problems).toEqual([expect.stringContaining('the tag "5" has no name')])
  })

  it('chooses between two numbered fields, whose names may be bare', async () => {
    const content = jsonLines([{ tokens: ['a', 'b', 'c'], ner_tags: [1, 1, 0], fine_ner_tags: [2, 2, 0] }])
    await expectRefusal(content, /"ner_tags" and "fine_ner_tags" are numbers\. Choose one/, { tagNames: ['O', 'x'] })
    expect(await readMentions(content, { annotationFields: ['fine_ner_tags'], tagNames: ['O', 'x', 'y'] })).toEqual([
      'a b=y',
    ])
  })

  it('chooses the text, the type and the end', async () => {
    const texts = jsonLines([{ left: 'aa bb', right: 'cc dd', label: [[0, 2, 'x']] }])
    await expectRefusal(texts, /which of "left", "right" is the text/)
    expect(await readMentions(texts, { textField: 'right' })).toEqual(['cc=x'])
    await expectRefusal(texts, /no field or column "rihgt". Choose among "left", "right", "label"/, {
      textField: 'rihgt',
    })

    const types = jsonLines([{ text: 'aa bb', spans: [{ start: 0, end: 2, sort: 'x', mood: 'y' }] }])
    await expectRefusal(types, /which of "sort", "mood" is a span's type/)
    await expectRefusal(types, /no field or column "mod"/, { typeField: 'mod' })
    expect(await readMentions(types, { typeField: 'mood' })).toEqual(['aa=y'])

    const ends = jsonLines([{ tokens: ['a', 'b', 'c'], spans: [[0, 1, 'x']] }])
    expect([await readMentions(ends), await readMentions(ends, { spanEnd: 'inclusive' })]).toEqual([['a=x'], ['a b=x']])
  })

  it('chooses columns by name or number, and reports those that were used', async () => {
    const content = 'a\tMina\tperson\nb\tsailed\tnone\n'
    await expectRefusal(content, /none of the 3 columns holds entity tags/)
    const { mentions, mapping } = await readContent(content, { mapping: { textField: '2', annotationFields: ['3'] } })
    expect(mentions).toEqual(['Mina=person', 'sailed=none'])
    expect(mapping).toMatchObject({
      applied: { textField: '2', annotationFields: ['3'] },
      fields: { 1: { sample: 'Mina, sailed' } },
    })
    expect((await readContent(TOKEN_TABLES['a sentence column with gaps']!)).mapping!.applied).toEqual({
      textField: 'Word',
      annotationFields: ['Tag'],
      sentenceField: 'Sentence #',
    })
  })

  it('does not affect files that it cannot apply to', async () => {
    const mapping = { annotationFields: ['NE-FINE-LIT'], tagNames: ['O'] }
    await expectWhole(TOKEN_TABLES.LitBank!, mapping)
    expect(
      await readMentions(jsonLines([{ tokens: ['a'], mentions: [{ start: 0, end: 1, labels: ['x'] }] }]), mapping),
    ).toEqual(['a=x'])
  })
})

describe('prose', () => {
  it.each([
    'Hello, world\nGoodbye, moon\nSee you, sun\n',
    'Send e-mail\n',
    '("Hi", "ho") they sang.\n',
    'Plan B\nVitamin E\n',
    'O Captain my Captain\n',
    'Text, words, and type\nare all, in short, letters\n',
    '"Yes," she said.\n"No," he said.\n',
    '("Quoted," he said) and left.\n',
    '[1] Smith, 1990.\n[2] Jones, 1991.\n',
    '# Title\n\nSee [the map](Kesh.md) and/or the B-52.\n',
    'Chapter 1\nChapter 2\nChapter 3\n',
    'The B-52 flew over.\nAn I-beam fell down.\nThe U-boat sank fast.\n',
    'One\nTwo\nThree\n',
    'Mina:\tI sailed there twice, you know.\nJon:\tAnd how was it for you?\n',
  ])('%j is read as plain text', async (content) => {
    expect(await readContent(content)).toMatchObject({ formats: ['text'], problems: [] })
  })

  it.each([
    ['<ENAMEX TYPE="PER">Mina</ENAMEX> sailed.\n', /inline XML/],
    ['To <LOC>Kesh</LOC> she sailed.\n', /inline XML/],
    ['[Mina](PER) sailed.\n', /inline brackets/],
    ['Mina Orlov sailed far\nB-PER I-PER O O\nto Kesh\nO B-LOC\n', /tags such as B-PER/],
    ['d1\t0\t4\tMina\tPerson\n', /offsets and types/],
    ['docs.append(("Mina", {"entities": [(0, 4, "PER")]}))\n', /spans in a syntax/],
    [`1\tMina${'\t_'.repeat(8)}\n2\tsailed${'\t_'.repeat(8)}\n`, /CoNLL-U, but no column holds entity tags/],
  ])('is not what %j is taken for, unless the user says so', async (content, reason) => {
    await expectRefusal(content, reason)
    expect((await readContent(content, { mapping: { plainText: true } })).formats).toEqual(['text'])
  })

  it('is taken from the text column of a spreadsheet', async () => {
    const { sentences } = await readContent(
      toCsv([
        ['id', 'text'],
        [1, 'Mina sailed, twice.'],
      ]),
    )
    expect(sentences).toMatchObject([{ text: 'Mina sailed, twice.', unknown: [{ start: 0, end: 5 }] }])
  })
})

describe('PubTator', () => {
  const document =
    '7|t|Zolate and gout.\n7|a|It cured gout.\n7\t0\t6\tZolate\tChemical\tD1\n7\t26\t30\tgout\tT1,T2\t-1\n'

  it('is a document for each id, with types and concept ids', async () => {
    const { sentences, mentions, notices, problems } = await readContent(
      `${document}7\tCID\tD1\tD2\n\n8|t|Nothing.\n8|a|\n`,
    )
    expect([mentions, problems]).toEqual([['Zolate=Chemical', 'gout=T1,T2'], []])
    expect(sentences.map(({ fileid, mentions }) => [fileid, mentions.map(({ link }) => link)])).toEqual([
      ['7', ['D1', undefined]],
      ['8', []],
    ])
    expect(notices).toContain('Relations are not read')
  })

  it('allows for spaces that an editor added to its lines', async () => {
    expect(await readMentions(document.replaceAll('\n', '  \n'))).toEqual(['Zolate=Chemical', 'gout=T1,T2'])
  })

  it('reports a line that it cannot read, and leaves the other tokens unjudged', async () => {
    const { sentences, problems } = await readContent(`${document}7\t11\t15\n`)
    expect(problems).toEqual([expect.stringMatching(/^5 skipped: .*not a line of PubTator's/)])
    expect(sentences[0]!.unknown).toBeDefined()
  })
})

describe('a custom WebAnno layer', () => {
  const createFile = (features: string) =>
    `#FORMAT=WebAnno TSV 3.3\n#T_SP=webanno.custom.E|${features}\n\n\n#Text=Kesh\n1-1\t0-4\tKesh\tfirst\tsecond\t\n`

  it('has its type in the feature that is no comment', async () => {
    expect((await readContent(createFile('Comment|Sort'))).sentences[0]!.mentions).toMatchObject([
      { labels: ['second'], note: 'first' },
    ])
  })

  it('asks which of two features is the type', async () => {
    await expectRefusal(createFile('Mood|Sort'), /which of the features "Mood", "Sort" is the type/)
    expect(await readMentions(createFile('Mood|Sort'), { typeField: 'Sort' })).toEqual(['Kesh=second'])
  })
})
