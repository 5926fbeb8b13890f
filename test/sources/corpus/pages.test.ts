import { gzipSync } from 'node:zlib'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { parseHtml } from '@main/sources/corpus/html'
import { markdownItem } from '@main/sources/corpus/markdown'
import { Site } from '@main/sources/corpus/site'
import { jsonLines, scratch } from '../../support/scratch'
import { corpusAt, expectWellFormed, fileWith, tar } from '../../support/sources'

const wikiPage = (body: string) => `<!DOCTYPE html><html><head><title>Senn - Wiki</title></head><body>
  <nav><p>Menu</p></nav><h1 id="firstHeading">Senn</h1><div id="mw-content-text">${body}</div><p>Licence</p></body></html>`

describe('HTML from a wiki', () => {
  test.each([
    [
      '<p>At <a href="/wiki/Caf%C3%A9_Arle#Top">the <i>café</i></a>.<sup class="reference"><a href="#n">[1]</a></sup></p>',
      'At [the café→Café Arle].',
    ],
    [
      '<p>By <a class="new" href="/w/index.php?title=Mira_Toll&amp;action=edit&amp;redlink=1">Toll</a>.</p>',
      'By [Toll→Mira Toll].',
    ],
    ['<p><a href="/wiki/Help:IPA">a</a> <a class="extiw" href="https://x.invalid/wiki/B">b</a></p>', 'a b'],
    ['<table><tr><td><p>Box</p></table><h2>Head</h2><ul><li>Item</ul><div>Note</div><p>One.<p>Two.', 'One.\nTwo.'],
    [
      '<p>Senn (<span class="IPA">/sɛn/</span>; old) flows. So <math><mi>x</mi></math> holds. It ends.</p>',
      'Senn (old) flows. It ends.',
    ],
    ['<p>A<style>p{}</style><span style="display:none">hidden</span> &amp;&#160;B</p>', 'A & B'],
    ['<p>Cut<a href="/wiki/A"> <p> off</a>', 'Cut\noff'],
  ])('%j reads as %j', async (body, expected) => {
    expect(await corpusAt(fileWith(wikiPage(body)))).toEqual([`Senn: ${expected}`])
  })

  test('disambiguation pages and absurd nesting are set apart', async () => {
    const folder = scratch({
      'a.html': wikiPage('<div id="disambigbox"></div>'),
      'b.html': wikiPage('<div>'.repeat(600)),
    })
    expect(await corpusAt(folder)).toEqual(['Senn (disambiguation)', 'B (too-nested)'])
  })

  test('an Enterprise dump gives articles and their redirects, also from inside its archive', async () => {
    const html = (body: string) => ({
      html: `<html><body class="mw-parser-output"><section>${body}</section></body></html>`,
    })
    const dump = jsonLines([
      {
        name: 'Senn',
        article_body: html('<p>Past <a rel="mw:WikiLink" href="./Arle">Arle</a>.</p>'),
        redirects: [{ name: 'Sen' }],
      },
      { name: 'Oune', article_body: { wikitext: 'Past [[Lisk]].' } },
      { name: 'Toll', article_body: html('<meta property="mw:PageProp/disambiguation"/>') },
      { name: 'Category:Rivers', namespace: { identifier: 14 }, article_body: html('') },
    ])
    const expected = [
      'Senn: Past [Arle→Arle].',
      'Sen → Senn',
      'Oune: Past [Lisk→Lisk].',
      'Toll (disambiguation)',
      'Category:Rivers (not-an-article)',
    ]
    expect(await corpusAt(fileWith(dump))).toEqual(expected)
    expect(await corpusAt(fileWith(gzipSync(await tar({ 'enwiki_0.ndjson': dump }))))).toEqual(expected)
  })
})

test('pages of a site link to each other by file, and are titled by their headings', async () => {
  const folder = scratch({
    'index.html': `<header><h1>My site</h1></header><main><h1>Home</h1>See <a href="people/m%20t.html?x#y">her</a>,
      <a href="/places/">it</a>, <a href="gone.html">that</a>.<br><br><a href="https://example.org/a.html">Away</a>
      or <a href="https://en.wikipedia.org/wiki/Loire">there</a>.</main><footer>Small print</footer>`,
    'people/m t.html': '<title>Mira Toll</title><ul><li>Lives in <a href="../places/index.html">Arle</a>.</ul>',
    'places/index.html': '<h1>Arle</h1><p>A town.',
    'script.js': 'const a = [[1]]',
  })
  expect(await corpusAt(folder)).toEqual([
    'Home: See [her→Mira Toll], [it→Arle], [that→Gone].\nAway or [there→Loire].',
    'Mira Toll: Lives in [Arle→Arle].',
    'Arle: A town.',
    'script.js (unrecognised-file)',
  ])
})

describe('Markdown', () => {
  const note = async (source: string) => (await corpusAt(scratch({ 'A.md': source, 'people/Mira Toll.md': '' })))[0]

  test.each([
    ['[[mira toll]] and [[people/Mira Toll#Life|*she*]]', '[mira toll→Mira Toll] and [she→Mira Toll]'],
    ['[[AC/DC]], [[barge]]s, [[R&D <"x">]], [[#Above]]', '[AC/DC→AC/DC], [barges→Barge], [R&D <"x">→R&D <"x">], Above'],
    ['[Toll](people/Mira%20Toll.md) and [web](https://example.org)', '[Toll→Mira Toll] and web'],
    ['# Head\r\n\r\nOne\r\nline.[^1]\r\n\r\n- [x] Item\r\n\r\n[^1]: Note', 'One line.\nItem'],
    ['![[photo.png]]Text `[[code]]`.\n\n```\n[[block]]\n```\n\n|a|b|\n|-|-|\n|[[c]]|d|', 'Text [[code]].'],
    ['\ufeff---\rtags: [x]\r---\r> [!note] Hello. %%[[hidden]]%%', 'Hello.'],
  ])('%j reads as %j', async (source, expected) => expect(await note(source)).toBe(`A: ${expected}`))

  test("aliases redirect to their note, unless they are another note's title", async () => {
    const folder = scratch({
      'Senn.md': '---\naliases:\n  - Old Water\n  - arle\n---\nA river.',
      'Arle.md': '---\naliases: [\n---\nA town.',
    })
    expect(await corpusAt(folder)).toEqual(['Arle: A town.', 'Senn: A river.', 'Old Water → Senn'])
  })
})

const soup = (parts: string[]) =>
  fc.array(fc.constantFrom(...parts), { maxLength: 60, size: 'max' }).map((chosen) => chosen.join(''))
const TEXT = [' ', '\n', '. ', 'Word', '(', ')', ';', '🌊', '&#xFDD1;', '\ufdd0', '&nbsp;']

test('any soup of tags gives well-formed text', async () => {
  const tags = ['p', 'a href="x"', 'a', 'div', 'table', 'li', 'br', 'math', 'h1', 'title', 'main', 'script', 'svg']
  const parts = [...TEXT, '<', '<!--', ...tags.flatMap((tag) => [`<${tag}>`, `</${tag}>`])]
  await fc.assert(
    fc.property(soup(parts), fc.boolean(), (html, isWiki) => {
      expectWellFormed(parseHtml(html, { isWiki, targetOf: ({ href }) => href }).prose.finish())
    }),
  )
})

test('any soup of Markdown gives well-formed text', async () => {
  const parts = [
    ...TEXT,
    '[[',
    ']]',
    '[[A]]',
    '[[B|',
    '[',
    '](a.md)',
    '*',
    '`',
    '> ',
    '- ',
    '#',
    '!',
    '%%',
    '---\n',
    '<a>',
  ]
  await fc.assert(
    fc.property(soup(parts), (source) => expectWellFormed(markdownItem(source, 'A.md', new Site([])) as any)),
  )
})
