// A small sound file of every kind that Handbox reads, by file name.
const lines = (...records: unknown[]) => records.map((record) => JSON.stringify(record)).join('\n')
const span = (start: number, end: number) => ({ start, end })
const statement = (id: string) => [{ rank: 'normal', mainsnak: { datavalue: { value: { id } } } }]
const freebase = (name: string) => `<http://rdf.freebase.com/ns/${name}>`
const dbpedia = (name: string) => `<http://dbpedia.org/${name}>`

const WIKITEXT = `{{Infobox|a=[[B]]}}'''Ada''' lived in [[Oslo|the city]]s{{convert|3|km}}.<ref name=a>x</ref>
== Life ==
{|\n|a\n|}\nShe saw [[File:a.png|thumb|[[C]]]] {{lang|fr|[[Paris]]}} <nowiki>[[</nowiki> [http://a.example b] &amp; more.`
const HTML = `<html><head><title>Ada</title></head><body><main><h1>Ada</h1><p>She lived in <a href="./Oslo">Oslo</a>.<br>
<sup class="reference">1</sup></p><table><tr><td>a</td></tr></table></main></body></html>`

export const BRAT_TEXT = '😀 Ada Reed\nleft Oslo.'

export const ANNOTATIONS = {
  handbox: lines({
    tokens: ['Ada', 'left'],
    mentions: [{ ...span(0, 1), labels: ['/person'], link: 'Ada', scores: { '/person': 1 } }],
    text: 'Ada left',
    offsets: [
      [0, 3],
      [4, 8],
    ],
    unknown: [span(1, 2)],
    fileid: 'Ada',
    pid: 0,
  }),
  doccano: lines(
    { text: '😀 ab\r\nc', label: [[2, 4, 'x']], handbox: { tokens: ['😀', 'ab', 'c'], unknown: [span(2, 3)] } },
    { text: 'ab c', entities: [{ start_offset: 0, end_offset: 2, label: 'x' }] },
  ),
  'label-studio': lines([
    {
      data: { text: 'ab c' },
      annotations: [{ result: [{ value: { ...span(0, 2), text: 'ab', labels: ['x'] } }] }],
      predictions: [{ result: [{ type: 'taxonomy', value: { ...span(3, 4), taxonomy: [['x', 'y']] } }] }],
    },
    { text: 'ab c', annotation_id: 1, label: [{ ...span(0, 2), text: 'ab', labels: ['x'] }] },
  ]),
  prodigy: lines(
    { text: 'ab c', _input_hash: 1, tokens: [{ text: 'ab' }, { text: 'c' }], spans: [{ ...span(0, 2), label: 'x' }] },
    { text: 'd e', _input_hash: 2, _view_id: 'ner', spans: [{ ...span(0, 1), label: 'x' }], answer: 'accept' },
  ),
  ufet: lines(
    { left_context_token: ['a'], mention_span: 'b c', right_context_token: ['d'], y_str: ['x'] },
    { left_context: ['a'], mention_as_list: ['b'], right_context: [], y_category: ['x'] },
  ),
  conll: '-DOCSTART-\tO\tO\n\na\tB-x\tO\nb\tI-x\tB-y,z%20\n\nc\tS-x\tO\n',
  pairs: lines([['ab c', { entities: [[0, 2, 'x']] }]]),
  python: "DATA = [\n  ('ab c', {'entities': [(0, 2, 'x')]}),\n]\n",
  spans: lines(
    { body: 'ab c', found: [{ entity: 'B-x', word: 'ab', score: 0.5, ...span(0, 2) }], more: { y: [[3, 4, 'z']] } },
    { body: 'ab c', found: { start: [0], end: [2], type: [['x', 'y']] } },
  ),
  gliner: lines([{ tokenized_text: ['a', 'b'], ner: [[0, 1, 'x']] }]),
  lists: lines({ paragraphs: [{ sentences: [{ tokens: [{ orth: 'a', ner: 'U-x' }] }] }] }),
  'spans.csv': 'id,text,label\n1,"ab, c","[{""start"": 0, ""end"": 2, ""labels"": [""x""]}]"\n',
  'tokens.csv': 'Sentence #,Word,Tag,NEL\n1,a,x-B,Q1\n,",",O,_\n2,b,x-B,_\n',
  brackets: '#begin document (d)\nd 0 0 a N * - - - - (x* -\nd 0 1 b N * - - - - (y)) -\n',
  conllu: '# newdoc id = d\n1\ta\ta\tX\t_\t_\t0\troot\t_\tname=B-x\n2\tb\tb\tX\t_\t_\t1\tdep\t_\tname=O\n',
  inline: 'a/B-x b/I-x c/O\n',
  pubtator: '1|t|ab c\n1|a|d e\n1\t0\t2\tab\tx\tD1\n1\tCID\tD1\tD2\n',
  webanno:
    '#FORMAT=WebAnno TSV 3.3\n#T_SP=x|value\n\n#Text=ab c\n1-1\t0-2\tab\tx[1]\n1-1.1\t0-1\ta\ty\n1-2\t3-4\tc\tx[1]|z[2]\n',
  'brat.ann':
    'T1\tPerson 2 10\tAda Reed\nT2\tCity 11 15;16 20\tleft Oslo\n#1\tAnnotatorNotes T1\tok\nN1\tReference T1 Wikipedia:Ada\tAda\n',
  text: 'Ada Reed left Oslo. She wrote “no” (twice).\n\nDr. Marsh stayed.\n',
}

export const CORPORA = {
  'dump.xml': `<mediawiki><siteinfo><namespaces><namespace key="6">File</namespace></namespaces></siteinfo>
<page><title>Ada</title><ns>0</ns><revision><text>She lived in [[Oslo]] &amp; left.</text></revision></page>
<page><title>Reed</title><ns>0</ns><redirect title="Ada"/></page></mediawiki>`,
  'linked.jsonl': lines(
    { title: 'Ada', text: '😀 left Oslo.', links: [{ ...span(7, 11), target: 'Oslo' }, [[2, 6], 'Left']] },
    { title: 'Reed', redirect: 'Ada' },
  ),
  'enterprise.ndjson': lines(
    { name: 'Ada', namespace: { identifier: 0 }, article_body: { html: HTML }, redirects: [{ name: 'Reed' }] },
    { name: 'Tom', article_body: { wikitext: 'He left [[Oslo]].' } },
  ),
  'Ada.wikitext': WIKITEXT,
  'Ada.html': HTML,
  'Ada.md': '---\ntitle: Ada\naliases: [Reed]\n---\n# Ada\n\nShe left [[Oslo|it]] for [Rome](Rome.md) and `[[x]]`.\n',
}

export const KNOWLEDGE_BASES = {
  'entities.csv': 'title,types,aliases,redirects\nAda,/person|Q5,"Reed, A.",A\nOslo,/location,,\n',
  'redirects.tsv': 'from\tto\nReed\tAda#Life\n',
  'entities.jsonl': lines(
    { title: 'Ada', types: ['Q5'], aliases: ['Reed'], redirects: ['A'] },
    { type: 'Q5', parents: ['Q2'] },
  ),
  'wikidata.json': lines({
    entities: {
      Q1: {
        id: 'Q1',
        labels: { en: { value: 'Ada' } },
        aliases: { en: [{ value: 'Reed' }] },
        claims: { P31: statement('Q5'), P106: statement('Q2'), P279: statement('Q3') },
        sitelinks: { enwiki: { title: 'Ada' } },
      },
    },
  }),
  'triples.nt': `${freebase('m.1')} ${freebase('common.topic.alias')} "a\\u00e9"@en .
${freebase('m.1')} ${freebase('type.object.key')} "/wikipedia/en_title/A$002C" .
${dbpedia('resource/A%20B')} ${dbpedia('ontology/wikiPageRedirects')} ${dbpedia('resource/C')} .\n`,
}

export const HIERARCHIES = {
  'paths.txt': '# Types\n/person\tA human\n/person/artist <sep> One who makes art\n',
  'edges.txt': 'artist -> person\nartist -> maker\nperson ->\n',
  'table.csv': 'type;parent;definition\nperson;;A human\nartist;person|maker;"One who; makes"\n',
}

export const TYPE_MAP = 'type,label\nQ5,/person|/living_thing\n# A remark\n/people/person,-\n'

export const DECISIONS = lines(
  { kind: 'link', name: 'Reed', entity: 'Ada', verdict: { resize: { shift: -1, tokens: ['Ada', 'Reed'] } } },
  { kind: 'page', name: 'Oslo', labels: ['/location'] },
)

export const PATCH = lines({ gold: [{ label: '/old', to: '/new' }] })
