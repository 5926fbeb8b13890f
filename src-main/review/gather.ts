// Sums a build's sentences into the two ranked lists of the Review screen.
import type { ByteRange } from '@main/hands/build-files'
import { mayOpen } from '@main/hands/words'
import type { SilverMention, SilverSentence } from '@shared/build'
import { decisionKey } from '@shared/decisions'
import { surfaceOf } from '@shared/sentence'
import { doubtsAbout } from './doubt'

interface Group {
  id: number
  name: string
  entity: string
  spans: number
  articles: number
  lastArticle?: string
  doubt: number
  reasons: Map<string, number>
}

export class RelinkGroups {
  private readonly groups = new Map<string, Group>()

  /** Returns the id of the span's group. */
  add({ tokens, fileid }: SilverSentence, mention: SilverMention): number {
    const { name, entity } = mention.reviewed ?? { name: surfaceOf(tokens, mention), entity: mention.link }
    const key = decisionKey({ kind: 'link', name, entity })
    let group = this.groups.get(key)
    if (!group) {
      group = { id: this.groups.size, name, entity, spans: 0, articles: 0, doubt: 0, reasons: new Map() }
      this.groups.set(key, group)
    }
    const { chance, reasons } = doubtsAbout(tokens, mention)
    group.spans++
    group.doubt += chance
    if (group.lastArticle !== fileid) group.articles++
    group.lastArticle = fileid
    for (const reason of reasons) group.reasons.set(reason, (group.reasons.get(reason) ?? 0) + 1)
    return group.id
  }

  /** Rows of review_groups. Frequency counts by its square root, or every country would come before any mistake. */
  rows(): unknown[][] {
    return Array.from(this.groups, ([key, { id, name, entity, spans, articles, doubt, reasons }]) => {
      const usual = [...reasons].flatMap(([reason, count]) => (count >= spans / 3 ? reason : []))
      return [id, key, name, entity, spans, articles, usual, doubt / Math.sqrt(spans)]
    })
  }
}

export type MissingExample = [range: ByteRange, start: number, end: number]

interface Missing {
  kind: 'page' | 'name'
  name: string
  blocks: number
  frees: number
  examples: MissingExample[]
}

const EXAMPLES = 4
const LISTED = 20_000
const HELD = 500_000

/** A lone letter or a quotation's opening "The" blocks sentences too, but typing it would do harm. */
const isNoName = (name: string) => /^\p{L}\.?$/u.test(name) || mayOpen(name)

export class MissingNames {
  private entries = new Map<string, Missing>()

  add({ tokens, blockers = [], reason }: SilverSentence, range: ByteRange): void {
    if (reason === 'malformed') return
    const subjects = new Map(
      blockers.map((span) => {
        const subject = { kind: span.link ? 'page' : 'name', name: span.link ?? surfaceOf(tokens, span) } as const
        return [decisionKey(subject), { subject, span }]
      }),
    )
    for (const [key, { subject, span }] of subjects) {
      if (subject.kind === 'name' && isNoName(subject.name)) continue
      let entry = this.entries.get(key)
      if (!entry) this.entries.set(key, (entry = { ...subject, blocks: 0, frees: 0, examples: [] }))
      entry.blocks++
      if (subjects.size === 1) entry.frees++
      // The 1st, 2nd, 4th, 8th... and of those the latest, so that they come from different articles.
      if ((entry.blocks & (entry.blocks - 1)) === 0)
        entry.examples = [...entry.examples.slice(1 - EXAMPLES), [range, span.start, span.end]]
    }
    // A very large corpus has more rare names than fit in memory, and they would never be listed.
    if (this.entries.size > HELD) this.entries = new Map(this.ranked().slice(0, HELD / 2))
  }

  /** Rows of review_missing. */
  rows(): unknown[][] {
    return this.ranked()
      .slice(0, LISTED)
      .map(([key, { kind, name, blocks, frees, examples }], rank) => [rank, key, kind, name, blocks, frees, examples])
  }

  private ranked(): [string, Missing][] {
    return [...this.entries].sort(([, a], [, b]) => b.blocks - a.blocks || b.frees - a.frees)
  }
}
