import { type BuildReport, DROP_REASONS, REJECT_REASONS } from '@shared/build'
import type { LabelledSentence } from './label-document'

type Funnel = Pick<BuildReport, 'links' | 'added' | 'sentences' | 'tokens' | 'mentions' | 'types'>

/** A tally as it is saved beside each labelled chunk. */
export interface SavedTally {
  funnel: Funnel
  mentions: { naive: number; both: number }
  entities: [title: string, finders: number][]
}

const [HANDS, NAIVE] = [1, 2]

const zeros = <Key extends string>(keys: readonly Key[]) =>
  Object.fromEntries(keys.map((key) => [key, 0])) as Record<Key, number>
const keysOf = <Key extends string>(record: Record<Key, unknown>) => Object.keys(record) as Key[]

/** The counts in a report. Tallies add up, so it does not matter how a corpus is divided. */
export class Tally {
  private readonly funnel: Funnel
  private readonly mentions = { naive: 0, both: 0 }
  /** Which of the two methods found each entity. */
  private readonly entities = new Map<string, number>()

  constructor(labels: string[]) {
    this.funnel = {
      links: { found: 0, kept: 0, dropped: zeros(keysOf(DROP_REASONS)) },
      added: 0,
      sentences: {
        found: 0,
        kept: 0,
        withMentions: 0,
        partial: 0,
        excluded: 0,
        rejected: zeros(keysOf(REJECT_REASONS)),
      },
      tokens: 0,
      mentions: { total: 0, original: 0, added: 0 },
      types: zeros(labels),
    }
  }

  count({ sentence, kept, source, dropped }: LabelledSentence, excluded: boolean): void {
    const { funnel } = this
    const { mentions, reason } = sentence
    const added = mentions.filter(({ origin }) => origin === 'added').length
    funnel.links.found += source.length
    funnel.links.kept += source.length - dropped.length
    for (const link of dropped) funnel.links.dropped[link.reason]++
    funnel.added += added
    funnel.sentences.found++
    if (excluded) return void funnel.sentences.excluded++
    if (!kept) return void funnel.sentences.rejected[reason!]++

    funnel.sentences.kept++
    if (reason) funnel.sentences.partial++
    if (mentions.length > 0) funnel.sentences.withMentions++
    funnel.tokens += sentence.tokens.length
    addInto(funnel.mentions, { total: mentions.length, original: mentions.length - added, added })
    for (const { labels, link } of mentions) {
      for (const label of labels) funnel.types[label]!++
      this.mark(link, HANDS)
    }
    for (const { start, end, target, aligned } of source) {
      if (!aligned || !target.typedByKb) continue
      this.mentions.naive++
      if (mentions.some((mention) => mention.start === start && mention.end === end)) this.mentions.both++
      this.mark(target.title, NAIVE)
    }
  }

  add(saved: SavedTally): void {
    addInto(this.funnel, saved.funnel)
    addInto(this.mentions, saved.mentions)
    for (const [title, finders] of saved.entities) this.mark(title, finders)
  }

  toJSON(): SavedTally {
    return { funnel: this.funnel, mentions: this.mentions, entities: [...this.entities] }
  }

  summary(): Funnel & Pick<BuildReport, 'comparison'> {
    const entities = { hands: 0, naive: 0, both: 0 }
    for (const finders of this.entities.values()) {
      if (finders & HANDS) entities.hands++
      if (finders & NAIVE) entities.naive++
      if (finders === (HANDS | NAIVE)) entities.both++
    }
    return {
      ...this.funnel,
      comparison: { mentions: { hands: this.funnel.mentions.total, ...this.mentions }, entities },
    }
  }

  private mark(title: string, finders: number): void {
    this.entities.set(title, (this.entities.get(title) ?? 0) | finders)
  }
}

/** Adds every number in `part`, at any depth, to its like in `total`. */
export function addInto<Counts extends object>(total: Counts, part: Counts): void {
  const sums = total as Record<string, number | object>
  for (const [key, value] of Object.entries(part)) {
    if (typeof value === 'number') sums[key] = ((sums[key] as number) ?? 0) + value
    else addInto(sums[key] as object, value)
  }
}
