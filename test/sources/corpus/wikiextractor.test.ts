import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { MAX_PAGE_SIZE } from '@main/sources/corpus/page'
import { jsonLines, scratch } from '../../support/scratch'
import { corpusAt, fileWith } from '../../support/sources'

const PAGE_URL = 'https://en.wikipedia.org/wiki?curid=7'
const escapeXml = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
const formatDoc = (title: string, text: string) =>
  `<doc id="7" url="${PAGE_URL}" title="${title}">\n${title}\n\n${text}\n\n</doc>\n`
const formatJson = (title: string, text: string) => jsonLines([{ id: '7', revid: '9', url: PAGE_URL, title, text }])

const TEXT = [
  'The 🌊 mill () of <a href="Qu%C3%A9brin%23Quay">Québrin</a> hired <a href="miller">miller</a>s, at <10 a day.',
  'Early history.',
  'It burned down.',
  'Its yield was formula_1 in all. <a href="Toll%20%26amp%3B%20Sons">Toll & Sons</a> bought it.',
  'See <a href="wikt%3Amill">mill</a>, <a href="http%3A//example.org/a">a site</a> and <a href="w%3AArle">Arle</a>.',
].join('\n')
const EXPECTED = [
  'Mill & Weir: The 🌊 mill of [Québrin→Québrin] hired [millers→Miller], at <10 a day.',
  'It burned down.',
  '[Toll & Sons→Toll & Sons] bought it.',
  'See mill, a site and [Arle→Arle].',
].join('\n')

test.each([
  ['<doc> elements', formatDoc('Mill &amp; Weir', escapeXml(TEXT))],
  ['unescaped <doc> elements', formatDoc('Mill & Weir', TEXT)],
  ['<doc> elements with CRLF', formatDoc('Mill &amp; Weir', escapeXml(TEXT)).replaceAll('\n', '\r\n')],
  ['<doc> elements with CR', formatDoc('Mill &amp; Weir', escapeXml(TEXT)).replaceAll('\n', '\r')],
  ['<doc> elements with no-break spaces', formatDoc('Mill & Weir', TEXT.replaceAll('<a ', '<a\u00a0'))],
  ['JSON lines', formatJson('Mill &amp; Weir', escapeXml(TEXT))],
  ['JSON lines that repeat the title', formatJson('Mill & Weir', `Mill & Weir\n\n${TEXT}`)],
  ['JSON lines with only a title and a text', jsonLines([{ title: 'Mill & Weir', text: escapeXml(TEXT) }])],
])('%s give the prose and its links', async (_, content) => {
  expect(await corpusAt(fileWith(content))).toEqual([EXPECTED])
})

test('the headings, lists and entities of --html are not prose', async () => {
  const text = 'Arle is 5&amp;nbsp;km away.\n<h2>Sights</h2>\nSights.\nIt has a quay.\n<ul>\n<li>The quay</li>\n</ul>'
  expect(await corpusAt(fileWith(formatDoc('Arle', text)))).toEqual(['Arle: Arle is 5 km away.\nIt has a quay.'])
})

test('an output directory is read in order, without the pages that are not articles', async () => {
  const directory = scratch({
    'AA/wiki_00': formatDoc('Arle', 'Arle is a town.') + formatDoc('Old Arle', ''),
    'AA/wiki_01.gz': gzipSync(formatDoc('Toll', 'Toll may refer to:') + formatDoc('Big', 'a'.repeat(MAX_PAGE_SIZE))),
    'AB/wiki_00': formatJson('Senn', 'Salt &amp; grain.'),
  })
  expect(await corpusAt(directory)).toEqual([
    'Arle: Arle is a town.',
    'Old Arle (not-an-article)',
    'Toll (disambiguation)',
    'Big (oversized)',
    'Senn: Salt & grain.',
  ])
})

test.each([
  [formatDoc('A', 'One.') + formatDoc('B', 'Two.').slice(0, -7), 'line 7: this <doc> has no </doc>'],
  [formatDoc('A', 'One.').slice(0, -7) + formatDoc('B', 'Two.'), 'line 1: this <doc> has no </doc>'],
  [`${formatDoc('A', 'One.')}Stray.\n`, 'line 7: this text is outside any <doc>'],
])('damaged file %# is refused with its line', async (content, message) => {
  await expect(corpusAt(fileWith(content))).rejects.toThrow(message)
})
