import { readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { packagePath } from '@main/files/package-path'
import { linkedJsonItem, linkedJsonRecord } from '@main/sources/corpus/linked-json'
import { readCorpus } from '../../support/reading'
import { jsonLines, scratch } from '../../support/scratch'
import { collect, corpusAt, fileWith, tar } from '../../support/sources'

describe('linked JSON lines', () => {
  test('offsets count code points, and links come sorted, normalised and apart', async () => {
    const links = [
      { start: 11, end: 15, target: 'arle#Quay' },
      { start: 2, end: 6, target: 'Senn_(river)' },
      { start: 3, end: 5, target: 'Overlap' },
      { start: 7, end: 10, target: 'https://example.org' },
    ]
    const file = fileWith(
      jsonLines([
        { title: 'senn', text: '🌊 Senn and Arle', links },
        { title: 'Oune', text: 'By Arle', hyperlinks: [[[3, 7], 'Arle']] },
        { title: 'Sen', redirect: 'Senn' },
        { title: 'Toll (disambiguation)', text: 'Toll may be' },
      ]),
    )
    expect(await corpusAt(file)).toEqual([
      'Senn: 🌊 [Senn→Senn (river)] and [Arle→Arle]',
      'Oune: By [Arle→Arle]',
      'Sen → Senn',
      'Toll (disambiguation) (disambiguation)',
    ])
  })

  test('a document is read back as it was written', async () => {
    const piece = fc.string({ unit: 'binary', minLength: 1 })
    await fc.assert(
      fc.property(piece, piece, (before, anchor) => {
        const links = [{ start: before.length, end: before.length + anchor.length, target: 'B' }]
        const document = { kind: 'document' as const, title: 'A', text: before + anchor, links }
        expect(linkedJsonItem(linkedJsonRecord(document), { file: 'f' })).toEqual(document)
      }),
    )
  })

  test.each([
    ['{"text":"a"}', /line 2: "title" is missing/],
    ['{"title":"A","types":[]}', /line 2: "text" is missing/],
    [
      '{"title":"A","text":"🌊","links":[{"start":0,"end":2,"target":"B"}]}',
      /line 2: link 1 runs from 0 to 2, but the text has 1/,
    ],
    ['{"title":"A","text":"a","links":[null]}', /line 2: link 1 lacks a target/],
    ['null', /line 2: this is not a JSON object/],
  ])('%s is refused', async (line, message) => {
    await expect(corpusAt(fileWith(`{"title":"A","text":"a"}\n${line}`))).rejects.toThrow(message)
  })
})

describe('MediaWiki XML', () => {
  const page = (title: string, text: string, more = '<ns>0</ns>') =>
    `<page><title>${title}</title>${more}<revision><text>Old</text></revision><revision><text>${text}</text></revision></page>\n`
  const start = `<?xml version="1.0"?>\n<mediawiki><siteinfo><namespaces><namespace key="0"/>
    <namespace key="4">Projet</namespace><namespace key="14">Luokka</namespace></namespaces></siteinfo>\n`
  const dump = [
    start,
    page('Senn &amp; Oune', 'By [[Arle]].&lt;ref&gt;x&lt;/ref&gt; [[Projet:Aide|Help]][[Luokka:Joet]]'),
    page('Sen', '#OHJAUS [[Senn]]', '<ns>0</ns><redirect title="Senn" />'),
    page('Projet:Aide', 'Help', '<ns>4</ns>'),
    page('Projet:Vieux', 'Help', ''),
    page('Deep', '[[a|'.repeat(200)),
    '</mediawiki>\n',
  ].join('')

  test('gives the last revision of articles, with redirects, in the wiki’s own namespaces', async () => {
    const expected = [
      'Senn & Oune: By [Arle→Arle]. Help',
      'Sen → Senn',
      'Projet:Aide (not-an-article)',
      'Projet:Vieux (not-an-article)',
      'Deep (too-nested)',
    ]
    expect(await corpusAt(fileWith(dump))).toEqual(expected)
    expect(await corpusAt(fileWith(gzipSync('\ufeff' + dump.replaceAll('\n', '\r\n'))))).toEqual(expected)
  })

  const multistream = readFileSync(packagePath('test/fixtures/multistream.xml.bz2'))

  test('reads a multistream dump', async () => {
    expect(await corpusAt(fileWith(multistream))).toEqual([
      'Arle: Arle lies on the [Senn→Senn].',
      'Senn: The Senn passes [Arle→Arle].',
    ])
  })

  test.each([
    ['broken', start + page('Arle', 'Whole.') + '<page><title>B</page>', /line 5: the XML is broken/],
    [
      'unfinished',
      start + page('Arle', 'Whole.') + '<page>',
      /line 5: the XML is broken or cut short \(unclosed tag: page\)/,
    ],
    ['nested', start + page('Arle', 'Whole.') + '<a>'.repeat(99), /line 5: .*nests over 32 deep/],
    ['truncated', multistream.subarray(0, -100), /line 3: the archive is cut short/],
  ])('a dump that is %s gives its whole pages, then names the place', async (_, content, message) => {
    const titles: string[] = []
    const read = async () => {
      for await (const item of readCorpus([fileWith(content)])) if (item.kind === 'document') titles.push(item.title)
    }
    await expect(read()).rejects.toThrow(message)
    expect(titles).toEqual(['Arle'])
  })
})

describe('folders and archives', () => {
  const files = {
    'Arle.txt': "'''Arle''' is on the [[Senn]].&lt;ref&gt;x&lt;/ref&gt;",
    'Lisk.txt': 'Lisk joins [[Oune]].',
    'data.jsonl': jsonLines([{ title: 'Oune', text: 'A river.' }]),
    'package.json': '{"name":"notes"}',
    'photo.png': '\x89PNG\0[[a]]',
  }
  const expected = [
    'Arle: Arle is on the [Senn→Senn].',
    'Lisk: Lisk joins [Oune→Oune].',
    'Oune: A river.',
    'package.json (unrecognised-file)',
    'photo.png (unrecognised-file)',
  ]

  test('may mix formats, and hold other files', async () => {
    expect(await corpusAt(scratch(files))).toEqual(expected)
    expect(await corpusAt(fileWith(await tar({ ...files, '._Arle.txt': 'x' })))).toEqual(expected)
  })

  test('report progress to the end, and can be cancelled', async () => {
    const folder = scratch(files)
    const fractions: number[] = []
    await collect(readCorpus([folder], { onFraction: (fraction) => fractions.push(fraction) }))
    expect(fractions).toEqual(fractions.toSorted())
    expect(fractions.at(-1)).toBe(1)
    await expect(collect(readCorpus([folder], { signal: AbortSignal.abort(new Error('Stop')) }))).rejects.toThrow(
      'Stop',
    )
  })

  test('what cannot be a corpus is refused', async () => {
    await expect(corpusAt(fileWith('Only words.'))).rejects.toThrow(/input: this is not linked text\. A corpus is/)
    await expect(corpusAt(fileWith('[\n{}]', 'a.jsonl'))).rejects.toThrow('Put one record on each line')
    await expect(corpusAt(fileWith(''))).rejects.toThrow('the file is empty')
    await expect(corpusAt(fileWith('PK\x03\x04'))).rejects.toThrow('Unpack this one')
    const archive = await tar({ 'A.md': 'a'.repeat(5000), 'B.md': 'b' })
    await expect(corpusAt(fileWith(archive.subarray(0, 3000)))).rejects.toThrow(/input: the tar archive is cut short/)
    await expect(corpusAt(fileWith(gzipSync(archive).subarray(0, -20)))).rejects.toThrow(/input.*archive is cut short/)
  })
})
