import { UserError, type Place } from '@shared/errors'
import type { Mention, Sentence, Span } from '@shared/sentence'
import type { Listener } from '../format'
import { checkSentenceSize } from '../limits'
import { mergeMentions, withoutPlaceholder } from '../mentions'
import { brief } from '../shape'
import { createTagParser, decodeTags, UNJUDGED, type TagCell, type TagParser, type TagScheme } from './tags'

export interface TaggedTokens {
  tokens: string[]
  /** For each of the decoder's schemes, a cell for each token. */
  columns: string[][]
  /** The knowledge base's id at each token. */
  links?: string[]
  getPlace(tokenIndex: number): Place
}

const NO_LINK = /^(_|-|O|NIL|null|none|)$/i

/** Makes sentences of the tokens and tags of one file. */
export class TagDecoder {
  readonly parsers: TagParser[]
  private opensWithB = false
  private usesEndTags = false
  private readonly unopenedLines: (number | undefined)[] = []
  private readonly unclosedLines: (number | undefined)[] = []

  constructor(
    private readonly schemes: TagScheme[],
    private readonly listener: Listener,
  ) {
    this.parsers = schemes.map(createTagParser)
  }

  /** Throws a `UserError` at the first cell that is no tag. */
  decodeSentence({ tokens, columns, links, getPlace }: TaggedTokens): Sentence {
    const place = getPlace(0)
    const parsed = columns.map((cells, columnIndex) =>
      cells.map((cell, index) => {
        const tags = this.parsers[columnIndex]!(cell)
        if (tags) return tags
        throw new UserError(describeBadTag(tokens[index]!, cell, this.schemes[columnIndex]!), getPlace(index))
      }),
    )
    const mentions: Mention[] = []
    for (const [columnIndex, cells] of parsed.entries()) {
      const chunks = decodeTags(cells)
      if (chunks.unbalanced !== undefined)
        throw new UserError('this bracket has no partner in its sentence. Mend the tags.', getPlace(chunks.unbalanced))
      this.opensWithB ||= chunks.opensWithB
      this.usesEndTags ||= chunks.usesEndTags
      if (this.schemes[columnIndex]!.style !== 'bare') {
        for (const index of chunks.unopened) this.unopenedLines.push(getPlace(index).line)
        for (const index of chunks.unclosed) this.unclosedLines.push(getPlace(index).line)
      }
      for (const mention of chunks.mentions) {
        mention.labels = withoutPlaceholder(mention.labels, place, this.listener)
        const link = links?.[mention.start]
        if (link && !NO_LINK.test(link) && columnIndex === 0) mention.link = link
        mentions.push(mention)
      }
    }
    const sentence: Sentence = { tokens, mentions: mergeMentions(mentions) }
    checkSentenceSize(sentence, place)
    if (parsed[0]?.includes(UNJUDGED)) {
      const unknown = findUnjudged(parsed)
      if (unknown.length > 0) sentence.unknown = unknown
      if (unknown.length > 0) this.listener.notice('Tokens tagged "_" or "-" are read as not yet annotated', place)
    }
    if (!tokens.includes('')) return sentence
    for (const [index, token] of tokens.entries())
      if (!token) this.listener.repair('this token is empty, and is left out.', getPlace(index))
    return removeEmptyTokens(sentence)
  }

  /** Only the whole file shows its scheme. IO and a BIO file that lost every B differ in nothing but their names. */
  reportRepairs(file: string): void {
    const { listener, unopenedLines } = this
    if (this.opensWithB || this.usesEndTags || /\.(bio|iob2|bioes|bilou)$/i.test(file))
      for (const line of unopenedLines)
        listener.repair('this tag continues a mention that no B tag began; read as the start of one.', { file, line })
    else if (unopenedLines.length > 0)
      listener.notice('Mentions begin with I tags, so the scheme is taken for IO or IOB1', {
        file,
        line: unopenedLines[0],
      })
    for (const line of this.usesEndTags ? this.unclosedLines : [])
      listener.repair('this mention lacks its E or S tag; read as ending here.', { file, line })
  }
}

function describeBadTag(token: string, cell: string, { style, tagNames }: TagScheme): string {
  if (tagNames)
    return `the tag ${brief(cell)} has no name: the tag names cover 0 to ${tagNames.length - 1}. Give them all.`
  const expected = { prefix: 'O, B-PER or I-PER', suffix: 'O, PER-B or PER-I', bare: 'O or PER', bracket: '* or (PER)' }
  return `${brief(`${token} ${cell}`.trim())} is not a token with a tag such as ${expected[style]}. Mend the line.`
}

function findUnjudged(columns: TagCell[][]): Span[] {
  const spans: Span[] = []
  columns[0]!.forEach((cell, index) => {
    if (cell !== UNJUDGED || columns.some((cells) => cells[index]!.length > 0)) return
    if (spans.at(-1)?.end === index) spans.at(-1)!.end++
    else spans.push({ start: index, end: index + 1 })
  })
  return spans
}

function removeEmptyTokens({ tokens, mentions, unknown }: Sentence): Sentence {
  const indexes = [0]
  for (const token of tokens) indexes.push(indexes.at(-1)! + (token ? 1 : 0))
  const moveSpans = <S extends Span>(spans: S[]) =>
    spans
      .map((span) => ({ ...span, start: indexes[span.start]!, end: indexes[span.end]! }))
      .filter(({ start, end }) => start < end)
  return {
    tokens: tokens.filter(Boolean),
    mentions: mergeMentions(moveSpans(mentions)),
    ...(unknown && { unknown: moveSpans(unknown) }),
  }
}
