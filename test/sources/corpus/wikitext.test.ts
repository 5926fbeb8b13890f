import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { Namespaces } from '@main/sources/corpus/namespaces'
import { pageItem } from '@main/sources/corpus/page'
import { wikitextItem } from '@main/sources/corpus/wikitext/wikitext'
import { expectWellFormed, shown } from '../../support/sources'

const read = (source: string) =>
  pageItem('Page', source, { file: 'f' }, () => wikitextItem('Page', source, new Namespaces()))

test.each([
  ['[[senn_river#Mouth|the Senn]] and [[barge]]s', '[the Senn→Senn river] and [barges→Barge]'],
  ["[[Arle]]'s [[lock]]<nowiki/>s", "[Arle→Arle]'s [lock→Lock]s"],
  ["🌊 [[A &amp; B| ''A&nbsp;B'' ]]too", '🌊 [A B too→A & B]'],
  [
    'See [[Dune: Part One]] and [[wikt:lock|lock]] or [[Help:Links|help]].',
    'See [Dune: Part One→Dune: Part One] and lock or help.',
  ],
  ['[[File:a.jpg|thumb|The [[Senn]] at [http://example.org dawn]]]Text.[[Category:Rivers]][[fr:Senn]]', 'Text.'],
  ['A [[:Category:Rivers|list]] and [[#Notes|notes]].', 'A list and notes.'],
  ['It is [https://example.org/a long].[https://example.org/b]', 'It is long.'],
  ["'''''Senn''''' is ''Arle'''s river.", "Senn is Arle's river."],
  ['One.<ref name="a/b">{{cite|[[X]]}}</ref> Two<ref name=a />.<!-- [[Y]] {{ -->', 'One. Two.'],
  ['{{Infobox|a={{b|[[C]]}}\n|d={{{e|}}}\n}}\nText\nruns on.\n\nNext.', 'Text runs on.\nNext.'],
  ['== Head ==\n* [[Item]]\n: indent\n pre\nText.', 'Text.'],
  ['A.\n{|\n|x\n{|\n|y\n|}\nstill a cell\n|}\nB.<table><tr><td>z</td></tr></table>C.', 'A.\nB.\nC.'],
  ['{|\n|x\n{{end}}\n== Next ==\nText.', 'Text.'],
  ['H<sub>2</sub>O<br/>is <span class="x">wet</span> if a < b.', 'H2O is wet if a < b.'],
  ['<nowiki>[[Not a link]]</nowiki> here.', '[[Not a link]] here.'],
  ['It is {{convert|5|to|7|km|mi|abbr=on}} or {{convert|6|ft|2|in|m}}.', 'It is 5 to 7 km or 6 ft 2 in.'],
  ['{{As of|2001|5}}, {{nowrap|1={{lang|fr|[[Arle]]}}}}{{snd}}a town.', 'As of May 2001, [Arle→Arle] – a town.'],
  ['{{HMS|Tern|1901}} sank.', '[HMS Tern→HMS Tern (1901)] sank.'],
  ['Mira ({{IPA|x}}; born 1901) and Arle ({{lang-fr|Arles}}) met.', 'Mira (born 1901) and Arle met.'],
  ['One.{{odd note}} Two,{{odd}} three. {{odd}}', 'One. Two, three.'],
])('%j reads as %j', (source, expected) => expect(shown(read(source))).toBe(expected))

test.each([
  'The sum <math>x^{2}}</math> of [[B]] is odd.',
  'It cost {{currency|5}} in [[Arle]].',
  '{{Vessel|Tern}} was sunk.',
  'This [[never closes.',
  'Nor <ref>does this.',
])('a sentence that would have a hole is left out: %s', (sentence) => {
  expect(shown(read(`First [[A]] went. ${sentence} Last [[C]] came.`))).toBe('First [A→A] went. Last [C→C] came.')
})

test.each([
  ['#REDIRECT [[senn_river#Mouth]] {{R from move}}', 'Page → Senn river'],
  ['Senn may be:\n{{Place name disambiguation}}', 'Page (disambiguation)'],
  ['x __DISAMBIG__', 'Page (disambiguation)'],
  ['Text.{{Disambiguation needed}}', 'Text.'],
  ['{{a|'.repeat(101), 'Page (too-nested)'],
  ['a'.repeat(9 << 20), 'Page (oversized)'],
])('page %# is told from an article', (source, expected) => expect(shown(read(source))).toBe(expected))

const MARKUP = [
  '[[',
  ']]',
  '{{',
  '}}',
  '|',
  "'",
  "''",
  '<ref>',
  '</ref>',
  '<!--',
  '-->',
  '<math>',
  '</math>',
  '{|',
  '|}',
  '\n',
  '(',
  ')',
  ';',
  '[',
  ']',
  '[http://a',
  '<b ',
  '<div>',
  '<',
  '>',
  '=',
  '&#xFDD0;',
  '\ufdd2',
  '&',
  ':',
  '#',
  '{{nowrap|',
  '{{convert|',
  '{{x}}',
  '[[A|',
  '[[B]]',
  ' ',
  '. ',
  'Word',
  'a',
  '🌊',
  '__',
]

test('any soup of markup gives well-formed text with no brackets left', async () => {
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...MARKUP), { maxLength: 60, size: 'max' }), (parts) => {
      const item = read(parts.join(''))
      if (item.kind !== 'document') return
      expectWellFormed(item)
      // A table's marks can leave single braces, which are text, and two of those may come to stand together.
      const withoutTables = read(parts.filter((part) => !/\{\||\|\}/.test(part)).join(''))
      if (withoutTables.kind === 'document') expect(withoutTables.text).not.toMatch(/\{\{|\}\}/)
      expect(item.text).not.toContain('<ref>')
    }),
  )
})

test('links survive any noise between them', async () => {
  const word = fc.stringMatching(/^[A-Z][a-z]{1,6}$/)
  const noise = fc.constantFrom('', '<ref>[[No]]</ref>', '<!-- x -->', '{{efn|{{b|[[No]]}}}}', '[[File:a.png|[[No]]]]')
  await fc.assert(
    fc.property(fc.array(fc.tuple(word, word, noise), { minLength: 1 }), (links) => {
      const source = links.map(([target, anchor, after]) => `🌊 [[${target}|''${anchor}'']]${after}`).join(' ')
      expect(shown(read(source))).toBe(links.map(([target, anchor]) => `🌊 [${anchor}→${target}]`).join(' '))
    }),
  )
})
