import { setImmediate } from 'node:timers/promises'
import type { Database } from '@main/project/database'
import { labelTranslator, readFormerTypes } from '@main/project/former-types'
import { goldSentences } from '@main/project/gold'
import { readHierarchy, typesRevision } from '@main/project/type-store'
import { seededRandom } from '@shared/random'
import type { Mention } from '@shared/sentence'
import { joinOffers, type Offer } from './offers'
import { summarise, type Summary } from './summary'
import { typeNumber } from './type-numbers'

export interface Entry extends Summary {
  id: number
  offers: (Offer & { type: number })[]
  /** Its place in the random order, which is the same for every annotator and at every launch. */
  lot: number
  gold: Mention[] | undefined
}

type Change = [revision: number, id: number, stored: Summary | null]

const CHANGES_AT_A_TIME = 1000
// Joined as text: SQLite's JSON functions would parse every summary once more.
const CHANGES = `
  SELECT group_concat('[' || revision || ',' || sentence_id || ',' || coalesce(summary, 'null') || ']') AS changes
  FROM (SELECT * FROM pool_changes WHERE revision > ? ORDER BY revision LIMIT ${CHANGES_AT_A_TIME})`

class PoolIndex {
  readonly entries = new Map<number, Entry>()
  private revision = 0
  private readonly names = new Map<string, string>()
  private types = { revision: '', successorsOf: (_: string): string[] | undefined => undefined }
  /** For each label in the summaries, the types that it stands for now; nothing if it still means what it did. */
  private readonly successors = new Map<string, string[] | undefined>()

  constructor(private readonly db: Database) {}

  /** Takes in some of the changes, and says whether more may be waiting. */
  advance(): boolean {
    this.followTypes()
    const text = this.db.get<{ changes: string | null }>(CHANGES, this.revision)!.changes
    const changes = JSON.parse(`[${text ?? ''}]`) as Change[]
    const unsummarised = changes.filter(([, , stored]) => !stored).map(([, id]) => id)
    const fresh = summarise(this.db, unsummarised)
    const annotated: number[] = []
    for (const [revision, id, stored] of changes) {
      this.revision = Math.max(this.revision, revision)
      const summary = stored ?? fresh.get(id)
      if (summary) this.entries.set(id, this.entryOf(id, summary))
      else this.entries.delete(id)
      if (summary?.statuses) annotated.push(id)
    }
    for (const { id, mentions } of goldSentences(this.db, annotated)) this.entries.get(id)!.gold = mentions
    return changes.length === CHANGES_AT_A_TIME
  }

  /** Summaries keep the labels that they were made with, so all are read again when one of those changes meaning. */
  private followTypes(): void {
    const { db } = this
    const revision = typesRevision(db)
    if (revision === this.types.revision) return
    const [hierarchy, former] = [readHierarchy(db), readFormerTypes(db)]
    const translate = labelTranslator({ db, hierarchy })
    const successorsOf = (label: string) =>
      hierarchy.get(label) && !former.has(label) ? undefined : translate([label])
    this.types = { revision, successorsOf }
    if ([...this.successors].every(([label, known]) => successorsOf(label)?.join('\n') === known?.join('\n'))) return
    this.successors.clear()
    this.revision = 0
  }

  private inPresentTypes(offers: Offer[]): Offer[] {
    for (const offer of offers) {
      offer.label = this.shared(offer.label)
      if (!this.successors.has(offer.label)) this.successors.set(offer.label, this.types.successorsOf(offer.label))
    }
    if (!offers.some(({ label }) => this.successors.get(label))) return offers
    return joinOffers(
      offers.flatMap((offer) => this.successors.get(offer.label)?.map((label) => ({ ...offer, label })) ?? offer),
    )
  }

  private entryOf(id: number, summary: Summary): Entry {
    const { paragraph, position, tokens, retired, doubt, statuses } = summary
    const article = typeof summary.article === 'string' ? this.shared(summary.article) : summary.article
    const offers = this.inPresentTypes(summary.offers).map(({ label, suggested, expected, link }) => ({
      label,
      type: typeNumber(label),
      suggested,
      expected,
      link,
    }))
    const lot = seededRandom(id)()
    return { id, article, paragraph, position, tokens, retired, offers, doubt, statuses, lot, gold: undefined }
  }

  /** One copy of each name for the whole pool, which saves memory and makes looking it up quicker. */
  private shared(name: string): string {
    return this.names.get(name) ?? this.names.set(name, name).get(name)!
  }
}

const indexes = new WeakMap<Database, PoolIndex>()

/** The whole pool, kept in memory. Only what has changed since the last call is read. */
export async function poolEntries(db: Database): Promise<Entry[]> {
  const index = indexes.get(db) ?? new PoolIndex(db)
  indexes.set(db, index)
  // Edits are answered in between.
  while (index.advance()) await setImmediate()
  return [...index.entries.values()]
}
