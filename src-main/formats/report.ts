import type { Place } from '@shared/errors'
import type { MappingReport } from '@shared/field-mapping'
import type { Notice, Problem, ReadReport } from '@shared/formats'
import { Spellings } from '@shared/spellings'
import type { Entry, Listener } from './format'

const MAX_LISTED = 200

/** Lets reading go on past bad records, and keeps an account of it. */
export class Reporter implements Listener {
  private readonly notices = new Map<string, Notice>()
  private readonly spellings = new Spellings()
  private readonly totals: Omit<ReadReport, 'notices'> = {
    formats: [],
    records: 0,
    mentions: 0,
    skipped: 0,
    repaired: 0,
    problems: [],
  }

  get report(): ReadReport {
    return { ...this.totals, notices: [...this.notices.values()] }
  }

  /** Returns the number of records so far. */
  count({ sentence, format, place }: Entry): number {
    for (const { labels } of sentence.mentions)
      for (const label of labels) {
        const warning = this.spellings.add(label)
        if (warning) this.notice(warning, place)
      }
    this.totals.mentions += sentence.mentions.length
    if (!this.totals.formats.includes(format)) this.totals.formats.push(format)
    return ++this.totals.records
  }

  skip(reason: string, place: Place): void {
    this.add({ ...place, outcome: 'skipped', reason })
  }

  repair(reason: string, place: Place): void {
    this.add({ ...place, outcome: 'repaired', reason })
  }

  notice(text: string, place: Place): void {
    const known = this.notices.get(text)
    if (known) known.count++
    else if (this.notices.size < MAX_LISTED) this.notices.set(text, { ...place, text, count: 1 })
  }

  /** Keeps the mapping of the first file. */
  reportMapping(mapping: MappingReport): void {
    if (!this.totals.mapping || this.totals.mapping.file === mapping.file) this.totals.mapping = mapping
  }

  private add(problem: Problem): void {
    if (++this.totals[problem.outcome] <= MAX_LISTED) this.totals.problems.push(problem)
  }
}
