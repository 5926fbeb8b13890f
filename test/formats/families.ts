// One annotation, written in each layout of the two general readers.
import { jsonLines } from '../support/scratch'

const TEXTS = ['Mina Orlov sailed to Kesh, twice.', 'The Tin League met her.']
const TOKENS = ['Mina Orlov sailed to Kesh , twice .'.split(' '), 'The Tin League met her .'.split(' ')]
const TAGS = ['B-PER I-PER O O B-LOC O O O'.split(' '), 'O B-ORG I-ORG O O O'.split(' ')]
export const TAG_NAMES = ['O', 'B-PER', 'I-PER', 'B-ORG', 'I-ORG', 'B-LOC']
export const EXPECTED = { tokens: TOKENS, mentions: ['Mina Orlov=PER', 'Kesh=LOC', 'Tin League=ORG'] }

interface SampleSpan {
  start: number
  end: number
  tokenStart: number
  tokenEnd: number
  type: string
  quote: string
}
const createSpan = (sentence: number, quote: string, type: string): SampleSpan => {
  const [start, words] = [TEXTS[sentence]!.indexOf(quote), quote.split(' ')]
  const tokenStart = TOKENS[sentence]!.indexOf(words[0]!)
  return { start, end: start + quote.length, tokenStart, tokenEnd: tokenStart + words.length, type, quote }
}
const SPANS = [[createSpan(0, 'Mina Orlov', 'PER'), createSpan(0, 'Kesh', 'LOC')], [createSpan(1, 'Tin League', 'ORG')]]

export const SENTENCES = TEXTS.map((text, id) => ({
  id,
  text,
  tokens: TOKENS[id]!,
  tags: TAGS[id]!,
  spans: SPANS[id]!,
}))
type Sample = (typeof SENTENCES)[number]

export const toLines = (convert: (sample: Sample) => unknown) => jsonLines(SENTENCES.map(convert) as object[])
const toArray = (convert: (sample: Sample) => unknown) => JSON.stringify(SENTENCES.map(convert), null, 1)
const toTriples = ({ spans }: Sample) => spans.map(({ start, end, type }) => [start, end, type])
const toRegions = (spans: SampleSpan[]) =>
  spans.map(({ start, end, quote, type }) => ({ start, end, text: quote, labels: [type] }))
const toPython = (value: unknown) => JSON.stringify(value).replaceAll('"', "'").replaceAll("','", "', '")
const quoteCell = (cell: unknown) => (/[",;\n]/.test(String(cell)) ? `"${String(cell).replaceAll('"', '""')}"` : cell)
export const toCsv = (rows: unknown[][], delimiter = ',') =>
  rows.map((row) => row.map(quoteCell).join(delimiter) + '\n').join('')
const withSpans = (convert: (span: SampleSpan) => unknown, textField = 'text', spanField = 'entities') =>
  toLines(({ text, spans }) => ({ [textField]: text, [spanField]: spans.map(convert) }))

interface TokenRow {
  token: string
  tag: string
  index: number
  sample: Sample
}
const listRows = (sample: Sample): TokenRow[] =>
  sample.tokens.map((token, index) => ({ token, tag: sample.tags[index]!, index, sample }))
export const ROWS = SENTENCES.flatMap(listRows)
export const toTable = (convert: (row: TokenRow) => string, comment: (sample: Sample) => string = () => '') =>
  SENTENCES.map(
    (sample) =>
      comment(sample) +
      listRows(sample)
        .map((row) => `${convert(row)}\n`)
        .join(''),
  ).join('\n')
const toBrackets = ({ tag, index, sample }: TokenRow) =>
  (tag[0] === 'B' ? `(${tag.slice(2)}` : '') +
  (tag === 'O' || sample.tags[index + 1]?.[0] === 'I' ? '*' : tag[0] === 'B' ? ')' : '*)')
const toConllU = (getMisc: (tag: string) => string) =>
  toTable(
    ({ token, tag, index }) => [index + 1, token, token, 'X', '_', 'Case=Nom', 0, 'dep', '_', getMisc(tag)].join('\t'),
    ({ id, text }) => `# sent_id = ${id}\n# text = ${text}\n`,
  )

export const SPAN_RECORDS: Record<string, string> = {
  'spaCy pairs': toArray((sample) => [sample.text, { entities: toTriples(sample) }]),
  'spaCy pairs on one line': JSON.stringify(SENTENCES.map((sample) => [sample.text, { entities: toTriples(sample) }])),
  'a pair on each line': toLines((sample) => [sample.text, { entities: toTriples(sample) }]),
  'pairs of a text and spans': toArray((sample) => [sample.text, toTriples(sample)]),
  'pairs in a wrapper with gaps': JSON.stringify({
    classes: ['PER', 'LOC', 'ORG'],
    annotations: [null, ...SENTENCES.map((sample) => [sample.text, { entities: toTriples(sample) }])],
  }),
  'Python tuples': `# examples\nTRAIN_DATA = [\n${SENTENCES.map(
    ({ text, spans }) =>
      `  ("${text}", {'entities': [${spans.map((s) => `(${s.start}, ${s.end}, '${s.type}'),`).join(' ')}]}),\n`,
  ).join('')}]\n`,
  'a Python dictionary on each line': SENTENCES.map((s) => toPython({ text: s.text, label: toTriples(s) })).join('\n'),
  'Doc.to_json': toLines(({ text, tokens, spans }) => ({
    text,
    ents: spans.map(({ start, end, type }) => ({ start, end, label: type })),
    sents: [{ start: 0, end: text.length }],
    tokens: tokens.map((token, id) => ({
      id,
      start: text.indexOf(token),
      end: text.indexOf(token) + token.length,
      tag: 'NN',
      head: 0,
    })),
  })),
  'span groups of Doc.to_json': toLines(({ text, spans }) => ({
    text,
    spans: { sc: spans.map(({ start, end, type }) => ({ start, end, label: type, kb_id: '' })) },
  })),
  'an aggregated pipeline': withSpans((s) => ({
    entity_group: s.type,
    score: 0.9,
    word: s.quote.toLowerCase(),
    start: s.start,
    end: s.end,
  })),
  'a pipeline of word pieces': toLines(({ text, spans }) => ({
    inputs: text,
    output: spans.flatMap(({ start, quote, type }) =>
      [...quote.matchAll(/\S{1,3}/g)].map(({ 0: word, index }) => ({
        entity: `${index ? 'I' : 'B'}-${type}`,
        score: 0.9,
        index,
        word,
        start: start + index,
        end: start + index + word.length,
      })),
    ),
  })),
  'the type under entity': withSpans((s) => ({ entity: s.type, value: 'a synonym', start: s.start, end: s.end })),
  'the text under entity': withSpans((s) => ({ entity: s.quote, type: s.type, start: s.start, end: s.end })),
  'the type under an unknown name': withSpans(
    (s) => ({ phrase: s.quote, sort: s.type, begin: s.start, end: s.end }),
    'body',
    'found',
  ),
  'capitalized names': withSpans((s) => ({ BeginOffset: s.start, EndOffset: s.end, Type: s.type }), 'Text', 'Entities'),
  'an offset and a length': withSpans((s) => ({ offset: s.start, length: s.quote.length, category: s.type })),
  'lists of offsets': withSpans((s) => ({ offsets: [[s.start, s.end]], text: [s.quote], type: s.type })),
  'the type first': withSpans((s) => [s.type, s.start, s.end]),
  'the quotation first': withSpans((s) => [s.quote, s.start, s.end, s.type]),
  'spans named spans': withSpans((s) => ({ start: s.start, end: s.end, type: s.type }), 'text', 'spans'),
  'spans named mentions': withSpans((s) => ({ start: s.start, end: s.end, type: s.type }), 'text', 'mentions'),
  'inclusive character ends': withSpans(
    (s) => ({ label: [s.type], points: [{ start: s.start, end: s.end - 1, text: s.quote }] }),
    'content',
    'annotation',
  ),
  'spans as parallel lists': toLines(({ text, spans }) => ({
    text,
    entities: { start: spans.map((s) => s.start), end: spans.map((s) => s.end), label: spans.map((s) => s.type) },
  })),
  'spans grouped by type': toLines(({ text, spans }) => ({
    text,
    entities: Object.fromEntries(spans.map((s) => [s.type, [[s.start, s.end]]])),
  })),
  'records in a wrapper': JSON.stringify(
    { version: 1, data: SENTENCES.map((s) => ({ text: s.text, entities: toTriples(s) })) },
    null,
    2,
  ),
  GLiNER: toArray(({ tokens, spans }) => ({
    tokenized_text: tokens,
    ner: spans.map((s) => [s.tokenStart, s.tokenEnd - 1, s.type]),
  })),
  'inclusive token ends': toLines(({ tokens, spans }) => ({
    words: tokens,
    spans: spans.map((s) => [s.tokenStart, s.tokenEnd - 1, s.type]),
  })),
  'exclusive token ends': toArray(({ tokens, spans }) => ({
    tokens,
    entities: spans.map((s) => ({ type: s.type, start: s.tokenStart, end: s.tokenEnd })),
    relations: [],
  })),
  'token offsets beside a text': toLines(({ text, tokens, spans }) => ({
    text,
    tokens,
    entities: spans.map((s) => ({ type: s.type, start: s.tokenStart, end: s.tokenEnd })),
  })),
  'character offsets beside tokens': toLines((sample) => ({
    text: sample.text,
    tokens: sample.tokens,
    entities: toTriples(sample),
  })),
  'token offsets from the start of a document': JSON.stringify({
    doc_key: 'd',
    sentences: TOKENS,
    ner: SPANS.map((spans, id) => spans.map((s) => [s.tokenStart + 8 * id, s.tokenEnd - 1 + 8 * id, s.type])),
  }),
  'JSON-MIN with any names': toArray(({ id, text, spans }) => ({
    headline: 'A headline that is longer than either of the texts',
    r_story: text,
    id,
    who: toRegions(spans.slice(0, 1)),
    ...(spans[1] && { where: toRegions(spans.slice(1)) }),
    mood: 'calm',
    annotation_id: id + 1,
  })),
  "Label Studio's CSV": toCsv([
    ['annotation_id', 'id', 'my_control', 'lead_time', 'story'],
    ...SENTENCES.map(({ id, text, spans }) => [id + 1, id, JSON.stringify(toRegions(spans)), 1.5, text]),
  ]),
  'CSV with Python lists': toCsv(
    [['text', 'entities'], ...SENTENCES.map((s) => [s.text, toPython(toTriples(s))])],
    ';',
  ),
  'CSV without a header': toCsv(SENTENCES.map((s) => [s.text, JSON.stringify(toTriples(s))])),
  'CSV with a row for each span': toCsv([
    ['text', 'start', 'end', 'label'],
    ...SENTENCES.flatMap((sample) => toTriples(sample).map((triple) => [sample.text, ...triple])),
  ]),
}

export const TOKEN_TABLES: Record<string, string> = {
  'Hugging Face rows': toLines(({ id, tokens, tags }) => ({
    id: String(id),
    tokens,
    pos_tags: tokens.map(() => 7),
    chunk_tags: tokens.map(() => 'B-NP'),
    ner_tags: tags,
  })),
  "WikiANN's rows": toLines(({ tokens, tags, spans }) => ({
    tokens,
    ner_tags: tags,
    langs: tokens.map(() => 'en'),
    spans: spans.map((s) => `${s.type}: ${s.quote}`),
  })),
  'rows of the dataset viewer': JSON.stringify({
    features: [{ name: 'tokens' }],
    rows: SENTENCES.map(({ id, tokens, tags }) => ({ row_idx: id, row: { tokens, tags }, truncated_cells: [] })),
  }),
  'lists with unknown names': toLines(({ tokens, tags }) => ({ mots: tokens, etiquettes: tags })),
  'lists stored by column': JSON.stringify({ tokens: TOKENS, ner_tags: TAGS }),
  "pandas's columns": JSON.stringify({ words: { ...TOKENS }, labels: { ...TAGS } }),
  'pairs of tokens and tags': toLines(({ tokens, tags }) => [tokens, tags]),
  'lists of token and tag pairs': toArray(({ tokens, tags }) => tokens.map((token, index) => [token, tags[index]])),
  "spaCy's version 2 JSON": JSON.stringify([
    {
      id: 0,
      paragraphs: [
        {
          raw: TEXTS.join(' '),
          sentences: SENTENCES.map((sample) => ({
            tokens: listRows(sample).map(({ token, tag, index }) => ({
              id: index,
              orth: token,
              tag: '-',
              head: 0,
              ner: tag,
            })),
            brackets: [],
          })),
          cats: [],
        },
      ],
    },
  ]),
  'Python lists in CSV': toCsv([
    ['', 'tokens', 'ner_tags'],
    ...SENTENCES.map((s) => [s.id, toPython(s.tokens), toPython(s.tags)]),
  ]),
  'NumPy arrays in CSV': toCsv([
    ['tokens', 'ner_tags'],
    ...SENTENCES.map((s) => [s.tokens, s.tags].map((list) => `[${list.map((item) => `'${item}'`).join('\n ')}]`)),
  ]),
  'a sentence and its tags in CSV': toCsv([
    ['text', 'labels'],
    ...SENTENCES.map((s) => [s.tokens.join(' '), s.tags.join(' ')]),
  ]),
  'a sentence and its tags, without a header': SENTENCES.map(
    (s) => `${s.tokens.join(' ')}\t${s.tags.join(' ')}\n`,
  ).join(''),
  'word/TAG lines': toTable(({ token, tag }) => `${token}/${tag}`).replace(/(?<=.)\n/g, ' '),
  "WikiNER's lines": toTable(({ token, tag }) => `${token}|NN|${tag}`).replace(/(?<=.)\n/g, ' '),
  'suffix tags': toTable(({ token, tag }) => `${token}\t${tag.replace(/(.)-(.*)/, '$2-$1')}`),
  WikiANN: toTable(({ token, tag }) => `zh-min-nan:${token}\t${tag}`),
  MultiCoNER: toTable(
    ({ token, tag }) => `${token} _ _ ${tag}`,
    ({ id }) => `# id 7f-${id}\tdomain=en\n`,
  ),
  'Few-NERD': toTable(({ token, tag }) => `${token}\t${tag.slice(-3)}`),
  GermEval: toTable(
    ({ token, tag, index }) => `${index + 1}\t${token}\t${tag}\tO`,
    () => '#\thttp://example.org/a\t[2009-10-17]\n',
  ),
  LitBank: toTable(({ token, tag }) => `${token}\t${tag}\tO\tO\tO\t`),
  'Universal NER': toTable(
    ({ token, tag, index }) => `${index + 1}\t${token}\t${tag}\t-\t${tag === 'O' ? '-' : 'ann1'}`,
    ({ text }) => `# text = ${text}\n`,
  ),
  HIPE:
    'TOKEN\tNE-COARSE-LIT\tNE-COARSE-METO\tNE-FINE-LIT\tNE-FINE-METO\tNE-FINE-COMP\tNE-NESTED\tNEL-LIT\tNEL-METO\tMISC\n' +
    '# hipe2022:document_id = d1\n' +
    ROWS.map(
      ({ token, tag, index }) =>
        `${index === 3 ? '# segment_iiif_link = _\n' : ''}${token}\t${tag}\tO\t_\t_\t_\tO\t_\t_\t${token === '.' ? 'EndOfLine|EndOfSentence' : '_'}\n`,
    ).join(''),
  'CoNLL-2012': `#begin document (a/b); part 000\n${toTable((row) =>
    [
      'a/b',
      0,
      row.index,
      row.token,
      'NN',
      '(NP*)',
      '-',
      '-',
      '-',
      'Speaker#1',
      toBrackets(row),
      ...(row.sample.id ? [] : ['(ARG0*)', '(V*)']),
      '-',
    ].join('   '),
  )}\n#end document\n`,
  'CoNLL-U with a named feature': toConllU((tag) => `SpaceAfter=No|NE=${tag}`),
  'CoNLL-U that omits O': toConllU((tag) => (tag === 'O' ? '_' : `ner=${tag}`)),
  'CoNLL-U with tags as MISC': toConllU((tag) => tag),
  'CoNLL-U with a multiword token': toConllU((tag) => `name=${tag}`).replace(
    '3\tsailed',
    `3-4\tsailedto${'\t_'.repeat(8)}\n3\tsailed`,
  ),
  'a sentence column with gaps': toCsv([
    ['Sentence #', 'Word', 'POS', 'Tag'],
    ...ROWS.map(({ token, tag, index, sample }) => [index ? '' : `Sentence: ${sample.id + 1}`, token, 'NN', tag]),
  ]),
  'a sentence id and an index': toCsv(
    [['', 'sentence_id', 'words', 'labels'], ...ROWS.map((row, index) => [index, row.sample.id, row.token, row.tag])],
    ';',
  ),
  'a sentence id without a header': toCsv(ROWS.map((row) => [row.sample.id, row.token, row.tag])),
  'a header in another language': `Liste\n${toCsv([['Satz', 'Wort', 'Marke'], ...ROWS.map((row) => [row.sample.id, row.token, row.tag])])}`,
  'token numbers and no blank lines': ROWS.map((row) => `${row.index + 1}\t${row.token}\t${row.tag}\n`).join(''),
  'empty cells for O': `word,entity\n${toTable(({ token, tag }) => `${quoteCell(token)},${tag === 'O' ? '' : tag}`)}`,
  'commas without quoting': toTable(({ token, tag }) => `${token},${tag}`),
  bars: toTable(({ token, tag }) => `${token}|${tag}`),
  'every cell in quotes': toTable(({ token, tag }) => `"${token}"\t"${tag}"`),
}
