import { describe, expect, it } from 'vitest'
import { jsonLines } from '../support/scratch'
import { readContent } from './support'

const doccano = (text: string, ...spans: [number, number][]) => ({ text, label: spans.map((span) => [...span, 'LOC']) })

describe('character offsets', () => {
  it.each([
    ['UTF-16 units', 5, 10],
    ['code points', 3, 8],
    ['graphemes', 2, 7],
  ])('are found to count %s, from token edges or from a quotation', async (unit, start, end) => {
    const task = {
      data: { text: '👍🏽 Paris is far' },
      annotations: [{ result: [{ value: { start, end, text: 'Paris', labels: ['LOC'] } }] }],
    }
    for (const record of [doccano('👍🏽 Paris is far', [start, end]), task]) {
      const { mentions, notices, problems } = await readContent(jsonLines([record]))
      expect({ mentions, problems }).toEqual({ mentions: ['Paris=LOC'], problems: [] })
      expect(notices).toEqual([`Offsets are read as ${unit}, which fit the text best`])
    }
  })

  it('say nothing where every unit agrees', async () => {
    expect((await readContent(jsonLines([doccano('Paris 👍🏽', [0, 5])]))).notices).toEqual([])
  })

  describe('that fit two units equally', () => {
    const ambiguous = doccano('😀😀 a b c', [5, 6])

    it('are reported', async () => {
      const { mentions, problems } = await readContent(jsonLines([ambiguous]))
      expect(mentions).toEqual(['b=LOC'])
      expect(problems).toEqual([expect.stringMatching(/^1 repaired: the offsets fit both code points and UTF-16/)])
    })

    it('follow an earlier record, or the user', async () => {
      const after = await readContent(jsonLines([doccano('😀 Paris is far', [3, 8]), ambiguous]))
      expect([after.mentions, after.problems]).toEqual([['Paris=LOC', 'a=LOC'], []])
      const told = await readContent(jsonLines([ambiguous]), { unit: 'utf-16' })
      expect([told.mentions, told.problems]).toEqual([['a=LOC'], []])
    })
  })

  it('count CRLF as two, and are repaired where a tool counted one', async () => {
    const text = 'One\r\nTwo\r\nOslo and more'
    const right = await readContent(jsonLines([doccano(text, [10, 14])]))
    expect([right.mentions, right.problems, right.sentences[0]!.text]).toEqual([['Oslo=LOC'], [], text])
    const short = await readContent(jsonLines([doccano(text, [8, 12])]))
    expect(short.mentions).toEqual(['Oslo=LOC'])
    expect(short.problems).toEqual([expect.stringMatching(/repaired: .*CRLF/)])
  })

  it('split a token at the edge of a span, but never a grapheme', async () => {
    const { sentences } = await readContent(jsonLines([doccano('我住在北京市', [3, 5])]))
    expect(sentences[0]).toMatchObject({ tokens: ['我住在', '北京', '市'], mentions: [{ start: 1, end: 2 }] })
    const accent = await readContent(jsonLines([doccano('cafe\u0301s', [0, 4])]), { unit: 'code-points' })
    expect(accent.mentions).toEqual(['cafe\u0301=LOC'])
  })

  it('ignore white space at the ends of a span', async () => {
    expect((await readContent(jsonLines([doccano('in Oslo now', [2, 8])]))).mentions).toEqual(['Oslo=LOC'])
  })

  it('lose only the span that is empty', async () => {
    const { sentences, mentions, problems } = await readContent(
      jsonLines([doccano('Oslo and Bergen', [0, 4], [6, 6], [9, 15])]),
    )
    expect(mentions).toEqual(['Oslo=LOC', 'Bergen=LOC'])
    expect(problems).toEqual(['1 skipped: the span from 6 to 6 is empty. Widen or remove it.'])
    expect(sentences[0]!.tokens).toEqual(['Oslo', 'and', 'Bergen'])
  })

  it('leave the rest unjudged when a span cannot be placed, so that it is not learnt as a non-entity', async () => {
    const { sentences, problems } = await readContent(jsonLines([doccano('Oslo and Bergen', [0, 4], [9, 99])]))
    expect(problems).toEqual([expect.stringMatching(/9 to 99 does not lie within the text, which has 15/)])
    expect(sentences[0]!.unknown).toEqual([{ start: 1, end: 3 }])
  })
})
