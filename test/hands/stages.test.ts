import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { loadHierarchy } from '@main/formats/hierarchy'
import { subjectClues, subjectTyper } from '@main/hands/subjects'
import { lowercaseSupport } from '@main/hands/targets'
import { PAPER_SETTINGS } from '@shared/build'
import type { Decision } from '@shared/decisions'
import { sentenceKey } from '@shared/sentence'
import { bracketed, built } from '../support/encyclopaedia'
import { fileWith } from '../support/sources'

const paper = { settings: PAPER_SETTINGS }

describe('stage I', () => {
  it('keeps links that name a typed entity, and says why it drops each other', async () => {
    const { kept, dropped, sentences } = await built(
      {
        Notes: `She left [[Christiania]] for [[Norway|the north]] by [[ferry]]. The [[ferry]] passed two [[otter]]s in the fog.
          She wrote of [[Liberalism]] and of [[fog]] there. The [[Oslo]]fjord was cold that year.`,
      },
      paper,
    )
    expect(kept).toEqual([
      'She left [Christiania] for the north by {ferry} .',
      'The {ferry} passed two [otters] in the fog .',
      'She wrote of Liberalism and of fog there .',
    ])
    expect(sentences[0]!.mentions).toEqual([
      { start: 2, end: 3, labels: ['/location', '/location/city'], link: 'Oslo', origin: 'link' },
    ])
    expect(dropped.map(({ anchor, reason }) => `${anchor}: ${reason}`)).toEqual([
      'the north: not-a-name',
      'ferry: non-entity',
      'ferry: non-entity',
      'Liberalism: non-entity',
      'fog: untyped',
      'Oslo: misaligned',
    ])
  })

  it("scales the support for a common word down from the paper's", () => {
    expect([0, 443_000, 1e8, 1e9].map(lowercaseSupport)).toEqual([1, 3, 50, 50])
  })
})

describe('stage II', () => {
  it('links names again on whole tokens, and records which matched', async () => {
    const { kept, sentences } = await built(
      { 'Ada Reed': 'She saw an [[otter]] in [[Oslo]] once. In Christiania, Reed drew an otter and a potter.' },
      paper,
    )
    expect(kept[1]).toBe('In [+Christiania] , [+Reed] drew an [+otter] and a potter .')
    expect(sentences[1]!.mentions.map(({ link, matchedName, nameSource }) => [link, matchedName, nameSource])).toEqual([
      ['Oslo', 'Christiania', 'alias'],
      ['Ada Reed', 'Reed', 'last-name'],
      ['Otter', 'otter', 'lowercase'],
    ])
  })

  it("leaves a name with two targets alone, unless one is the article's subject", async () => {
    const text = 'Both [[Ada Reed]] and [[Tom Reed]] came home. It was Reed who spoke first.'
    expect((await built({ 'Ada Reed': text }, paper)).kept).toHaveLength(1)
    expect((await built({ Notes: text })).kept).toHaveLength(1)
    expect((await built({ 'Ada Reed': text })).sentences[1]!.mentions[0]!.link).toBe('Ada Reed')
  })

  it.each([
    ['It was Ada Mary Reed who spoke first.', 'It was [+Ada Mary Reed] who spoke first .'],
    ['It was a Norwegian ship that sank.', 'It was a Norwegian ship that sank .'],
    ['She wrote all her books in Norwegian.', 'She wrote all her books in [+Norwegian] .'],
    ['She taught at the University of Oslo then.', 'She taught at the University of Oslo then .'],
    ['She taught at Oslo Cathedral School then.', 'She taught at Oslo Cathedral School then .'],
    ['After leaving [[Norway]] Reed wrote no more.', 'After leaving [Norway] [+Reed] wrote no more .'],
    ['They met Professor Reed in the hall.', 'They met {Professor} [+Reed] in the hall .'],
  ])('links whole names only: %s', async (text, expected) => {
    const { kept } = await built(
      { 'Ada Reed': `She spoke [[Norwegian language|Norwegian]] in [[Oslo]]. ${text}` },
      { mode: 'no-selection' },
    )
    expect(kept[1]).toBe(expected)
  })
})

describe('stage III', () => {
  it.each([
    ['It rained all day.', 'malformed'],
    ['It rained (or so they said all day.', 'malformed'],
    ['and then it rained all the day.', 'malformed'],
    ['Bergen had rain for the whole day.', 'first-word'],
    ['WHO said that it rained all day.', 'first-word'],
    ['It rained in Bergen all the day.', 'capitalised'],
    ['It rained on the Red army all day.', 'capitalised'],
    ['Unhappily it rained on Danish ships one Monday in May.', undefined],
    ['It rained on the General all day.', undefined],
  ])('%s', async (text, reason) => {
    const { sentences, rejected } = await built({ Notes: text }, paper)
    expect([...sentences, ...rejected].map((sentence) => sentence.reason)).toEqual([reason])
    expect(sentences).toHaveLength(reason ? 0 : 1)
  })

  it('takes starters from a large corpus, but not its commonest names', async () => {
    const text =
      'Sailors came home from the sea. Bergen was glad of the sight. They sang of Bergen and of Bergen. '.repeat(28)
    const { rejected } = await built(
      Object.fromEntries(Array.from({ length: 250 }, (_, index) => [`Page ${index}`, text])),
    )
    expect(new Set(rejected.map(({ tokens, reason }) => `${tokens[0]} ${reason}`))).toEqual(
      new Set(['Bergen first-word', 'They capitalised']),
    )
  })
})

describe('modes and the report', () => {
  const articles = {
    Notes:
      'She left [[Oslo]] for [[Norway|the north]] at dawn. She missed Oslo and also Bergen. She came back to Oslo in time.',
  }

  it('counts the funnel and compares with the naive baseline', async () => {
    expect((await built(articles)).report).toMatchObject({
      links: { found: 2, kept: 1, dropped: { 'not-a-name': 1 } },
      added: 2,
      sentences: { found: 3, kept: 2, rejected: { capitalised: 1 } },
      mentions: { total: 2, original: 1, added: 1 },
      types: { '/location': 2, '/location/city': 2, '/person': 0 },
      comparison: { mentions: { hands: 2, naive: 2, both: 1 }, entities: { hands: 1, naive: 2, both: 1 } },
    })
  })

  it('skips stages in the other modes', async () => {
    expect((await built(articles, { mode: 'no-selection' })).kept[1]).toBe('She missed [+Oslo] and also Bergen .')
    expect((await built(articles, { mode: 'naive' })).kept.slice(0, 2)).toEqual([
      'She left [Oslo] for [the north] at dawn .',
      'She missed Oslo and also Bergen .',
    ])
  })

  it('leaves an excluded sentence out of every file, however its punctuation is spelt', async () => {
    const gold = fileWith(
      JSON.stringify({ tokens: '`` She missed -LRB- Oslo -RRB- and also Bergen'.split(' '), mentions: [] }),
      'gold.jsonl',
    )
    const { sentences, rejected, report } = await built(articles, { exclude: [gold] })
    expect([sentences.length, rejected.length, report.sentences.excluded]).toEqual([2, 0, 1])
  })

  it('gives well-formed sentences and a funnel that adds up, whatever the text', async () => {
    const piece = fc.oneof(
      fc.constantFrom(
        '[[Oslo]]',
        '[[Ada Reed|Reed]]',
        '[[Bergen| ]]',
        '[[otter]]',
        '[[Norway|a.\nB]]',
        'Ada',
        'Oslo',
        'of',
        's',
        '\ud800',
      ),
      fc.constantFrom(' ', ' ', '. ', '\n', '-', ' it was so '),
      fc
        .string({ unit: 'grapheme', maxLength: 2 })
        .filter((text) => text.length === [...text].length && !text.includes('[')),
    )
    const texts = await fc.sample(fc.array(piece, { maxLength: 40, size: 'max' }), { numRuns: 400 })
    const corpus = Object.fromEntries(texts.map((pieces, index) => [`Page ${index}`, pieces.join('')]))
    const { sentences, rejected, report } = await built(corpus, {
      settings: { keepRejected: true, untypedMentions: true },
    })
    for (const { tokens, mentions, unknown = [] } of [...sentences, ...rejected]) {
      const spans = [...mentions, ...unknown].sort((a, b) => a.start - b.start)
      for (const [index, { start, end }] of spans.entries())
        expect((spans[index - 1]?.end ?? 0) <= start && start < end && end <= tokens.length).toBe(true)
    }
    const all = [...sentences, ...rejected].flatMap(({ mentions }) => mentions)
    expect(report.links.kept).toBe(all.filter(({ origin }) => origin === 'link').length)
    expect(report.links.kept).toBeGreaterThan(100)
    expect(report.sentences.found).toBe(sentences.length + rejected.length)
  })
})

describe('for thin knowledge bases', () => {
  it('learns an alias that links use, but no adjective', async () => {
    const text =
      'They call it [[Oslo|Tigerstaden]] in [[Norway|Norwegian]] songs. Few now say Tigerstaden or like Norwegian songs.'
    expect((await built({ One: text, Two: text })).kept[1]).toBe('Few now say [+Tigerstaden] or like Norwegian songs .')
    expect((await built({ One: text })).kept).toEqual([])
  })

  it("types an article's subject, for other articles too", async () => {
    const { sentences } = await built({
      Vik: 'Vik is a small town on the coast.',
      Notes: 'She sailed to [[Vik]] in the spring.',
    })
    expect(sentences.map(({ mentions }) => mentions[0]!.labels.at(-1))).toEqual(['/location/city', '/location/city'])
  })

  it.each([
    ['Eva Lund (born 3 May 1950) is a Danish singer and actress.', ['/person', '/person/actor', '/person/musician']],
    ['Eva Lund is a 1950 film about a ship.', ['/art', '/art/film']],
    ['Eva Lund (1 May 1914 – 2 May 1918) was a long war.', ['/event', '/event/military_conflict']],
    ['Eva Lund is an album.', ['/art', '/art/music']],
    ['Eva Lund is a film and stage director.', ['/person', '/person/director']],
    ['The harbour is a town in itself.', []],
  ])('reads %s', async (text, labels) => {
    expect(subjectTyper(await loadHierarchy('figer'))(subjectClues('Eva Lund', text))).toEqual(labels)
  })

  it('can keep rejected sentences and untyped names', async () => {
    const articles = {
      Notes: 'She left [[Oslo]] for the Bank of the North and [[Port Vik]]. She never saw the Bank again.',
    }
    const settings = { keepRejected: true, untypedMentions: false }
    expect((await built(articles, { settings })).kept).toEqual([
      'She left [Oslo] for the {Bank of the North} and {Port Vik} .',
    ])
    const { sentences } = await built(articles, { settings: { ...settings, untypedMentions: true } })
    expect(sentences[0]!.mentions[1]).toMatchObject({ link: 'Port Vik', labels: [] })
  })
})

describe('decisions', () => {
  const text =
    'The doctor [[Florence Marsh]] lived by the sea. They sailed to Florence in May. They loved old Florence in the rain.'
  const link = { kind: 'link', name: 'Florence', entity: 'Florence Marsh' } as const
  const added = async (...decisions: Decision[]) =>
    (await built({ One: text, Two: text }, { decisions })).sentences.flatMap(({ fileid, tokens, mentions }) =>
      mentions.flatMap(({ start, end, link, labels, origin }) =>
        origin === 'added' ? `${fileid}: ${tokens.slice(start, end).join(' ')} → ${link} ${labels.at(-1)}` : [],
      ),
    )

  it('lets the narrowest decision win, whatever their order', async () => {
    const span = { sentence: sentenceKey(['They sailed to Florence in May.']), start: 3 }
    expect(
      await added(
        { ...link, article: 'One', span, verdict: { labels: ['/product/ship'] } },
        { ...link, article: 'One', verdict: { entity: 'florence' } },
        { ...link, verdict: { reject: true } },
      ),
    ).toEqual(['One: Florence → Florence Marsh /product/ship', 'One: Florence → Florence /location/city'])
  })

  it('resizes only where the same words stand', async () => {
    const found = await added({ ...link, verdict: { resize: { shift: -1, tokens: ['old', 'Florence'] } } })
    expect(found.slice(0, 2)).toEqual([
      'One: Florence → Florence Marsh /person/doctor',
      'One: old Florence → Florence Marsh /person/doctor',
    ])
  })

  it('retypes also where a new size does not fit', async () => {
    const verdict = { resize: { shift: -1, tokens: ['old', 'Florence'] }, labels: ['/location/city'] }
    expect((await added({ ...link, verdict })).slice(0, 2)).toEqual([
      'One: Florence → Florence Marsh /location/city',
      'One: old Florence → Florence Marsh /location/city',
    ])
  })

  it('links a typed name whole though it holds a known one, and not inside a longer one', async () => {
    const { kept } = await built(
      { Oslo: 'She walked to Oslo Cathedral with [[Ada Reed]] at noon. She later wrote to Ada Reed about it.' },
      { decisions: ['Oslo Cathedral', 'Ada'].map((name) => ({ kind: 'name', name, labels: ['/building'] })) },
    )
    expect(kept).toEqual([
      'She walked to [+Oslo Cathedral] with [Ada Reed] at noon .',
      'She later wrote to [+Ada Reed] about it .',
    ])
  })

  it("records a source's link that was rejected, and frees sentences for typed pages and names", async () => {
    const { sentences, dropped } = await built(
      { Notes: 'She sailed from [[Bergen]] to Port Vik. She saw an [[otter]] on the way.' },
      {
        decisions: [
          { kind: 'page', name: 'Bergen', labels: ['/location/city'] },
          { kind: 'name', name: 'Port Vik', labels: ['/location'] },
          { kind: 'link', name: 'otter', entity: 'Otter', verdict: { reject: true } },
        ],
      },
    )
    expect(sentences.map(bracketed)).toEqual([
      'She sailed from [Bergen] to [+Port Vik] .',
      'She saw an otter on the way .',
    ])
    expect(dropped).toMatchObject([{ anchor: 'otter', reason: 'reviewed' }])
  })
})
