import { overlaps, sameSpan } from './annotation'
import type { Draft } from './draft'
import type { Hierarchy } from './hierarchy'
import { sentenceKey, type Mention, type Sentence, type Span } from './sentence'

export type Reason = 'same text' | 'same link' | 'linked' | 'imported' | 'model' | 'recent' | 'frequent'

/** A set of types to offer, by its most specific members. */
export interface Choice {
  labels: string[]
  reason?: Reason
}

/** A span that an annotator labelled, without its sentence. */
export interface Precedent extends Pick<Mention, 'labels' | 'link'> {
  text: string
}

function textOf(tokens: readonly string[], { start, end }: Span): string {
  return sentenceKey(tokens.slice(start, end)).toLowerCase()
}

export function precedentsIn(tokens: readonly string[], mentions: readonly Mention[]): Precedent[] {
  return mentions.map((mention) => ({ text: textOf(tokens, mention), labels: mention.labels, link: mention.link }))
}

const OFFERED = 40
const RECENT = 3
const KEPT_A_TEXT = 3
/** Below this the model's score says less than the annotator's habits do. */
const TELLING_SCORE = 0.02

/** What an annotator has chosen so far, for guessing what they will choose next. */
export class TypeMemory {
  private readonly byText = new Map<string, string[][]>()
  private readonly byLink = new Map<string, string[][]>()
  private readonly counts = new Map<string, number>()
  private recent: string[] = []

  /** `precedents` are oldest first. */
  constructor(
    private readonly hierarchy: Hierarchy,
    precedents: readonly Precedent[] = [],
  ) {
    this.learn(precedents)
  }

  learn(precedents: readonly Precedent[]): void {
    for (const { text, link, labels } of precedents) {
      const chosen = this.hierarchy.mostSpecific(labels)
      const latestFirst = (sets: string[][] = []) =>
        [chosen, ...sets.filter((set) => set.join() !== chosen.join())].slice(0, KEPT_A_TEXT)
      this.byText.set(text, latestFirst(this.byText.get(text)))
      if (link) this.byLink.set(link, latestFirst(this.byLink.get(link)))
      for (const label of chosen) this.counts.set(label, (this.counts.get(label) ?? 0) + 1)
      this.recent = [...new Set([...chosen, ...this.recent])].slice(0, RECENT)
    }
  }

  /** Type sets for a span, likeliest first. Nothing outside the hierarchy is offered. */
  likely({ annotation, hints }: Draft, span: Span, typesOfLink: string[] = []): Choice[] {
    const choices = new Map<string, Choice>()
    const offer = (reason: Reason, sets: string[][] = []) => {
      for (const set of sets) {
        if (choices.size >= OFFERED) return
        const labels = this.hierarchy.mostSpecific(set.filter((label) => this.hierarchy.get(label))).sort()
        if (labels.length > 0 && !choices.has(labels.join())) choices.set(labels.join(), { labels, reason })
      }
    }
    const singly = (labels: string[]) => labels.map((label) => [label])
    const here = (mention: Span) => sameSpan(mention, span)
    // When an edge was misplaced, the types that were suggested beside it are still good evidence.
    const near = hints.filter((hint) => overlaps(hint, span)).sort((a, b) => Number(here(b)) - Number(here(a)))
    const scored = rankedScores(near)

    offer('same text', this.byText.get(textOf(annotation.tokens, span)))
    for (const { link } of [...annotation.mentions, ...hints].filter(here)) offer('same link', this.byLink.get(link!))
    offer('linked', [typesOfLink, ...singly(this.hierarchy.mostSpecific(typesOfLink))])
    for (const { source, labels } of near) offer(REASONS[source], [labels])
    for (const { source, labels } of near) offer(REASONS[source], singly(this.hierarchy.mostSpecific(labels)))
    offer('model', singly(scored.slice(0, 5)))
    offer('recent', singly(labelsBeside(annotation, span, this.hierarchy).concat(this.recent)))
    offer('model', singly(scored))
    offer('frequent', singly([...this.counts].sort((a, b) => b[1] - a[1]).map(([label]) => label)))
    return [...choices.values()]
  }
}

const REASONS = { hands: 'linked', import: 'imported', model: 'model' } as const

function rankedScores(mentions: Mention[]): string[] {
  const scores = mentions.flatMap((mention) => Object.entries(mention.scores ?? {}))
  return scores
    .filter(([, score]) => score >= TELLING_SCORE)
    .sort((a, b) => b[1] - a[1])
    .map(([label]) => label)
}

/** The types of the nearest span before this one: names in a list are mostly of one kind. */
function labelsBeside({ mentions }: Sentence, span: Span, hierarchy: Hierarchy): string[] {
  return hierarchy.mostSpecific(mentions.findLast((mention) => mention.end <= span.start)?.labels ?? [])
}
