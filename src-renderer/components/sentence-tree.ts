import { compareSpans, type Span } from '@shared/sentence'

export interface ShownMention extends Span {
  labels: string[]
  /** Drawn dashed: no person has accepted it. */
  suggested?: boolean
  /** Drawn crossed out. */
  struck?: boolean
  /** A few words after the types. */
  caption?: string
  link?: string
  note?: string
}

/** A token's index, or a mention with what it holds. */
export type SentenceNode = number | { mention: ShownMention; children: SentenceNode[] }

/** Nests the mentions over the tokens in `range`. A mention that crosses the edge of another is drawn in two parts. */
export function sentenceTree(mentions: readonly ShownMention[], range: Span): SentenceNode[] {
  const parts = mentions
    .map((mention) => ({ start: Math.max(mention.start, range.start), end: Math.min(mention.end, range.end), mention }))
    .filter(({ start, end }) => start < end)
    .sort(compareSpans)
  const fill = (start: number, end: number): SentenceNode[] => {
    const nodes: SentenceNode[] = []
    for (let index = start; index < end;) {
      const part = parts[0]?.start === index ? parts.shift() : undefined
      if (!part) {
        nodes.push(index++)
        continue
      }
      if (part.end > end) {
        parts.push({ ...part, start: end })
        parts.sort(compareSpans)
      }
      const until = Math.min(part.end, end)
      nodes.push({ mention: part.mention, children: fill(index, until) })
      index = until
    }
    return nodes
  }
  return fill(range.start, range.end)
}
