import { type ByteRange, readRecords } from '@main/hands/build-files'
import type { Database } from '@main/project/database'
import { labelTranslator } from '@main/project/former-types'
import { step } from '@main/project/history'
import type { Project } from '@main/project/project'
import { SILVER_FOLDER } from '@main/project/silver'
import {
  type ArticleSummary,
  EXAMPLES_A_PAGE,
  LISTED,
  type MissingEntry,
  type RelinkGroup,
  type ReviewedMention,
  type ReviewedSentence,
  type ReviewStatus,
  type SampleTally,
  type SpanInSentence,
} from '@shared/api/review'
import type { DroppedLink, SilverMention, SilverSentence } from '@shared/build'
import {
  type DecisionIndex,
  describeDecision,
  findDecisions,
  getScope,
  indexDecisions,
  type LinkDecision,
  resolveVerdict,
  type Verdict,
  withinScope,
} from '@shared/decisions'
import { UserError } from '@shared/errors'
import { sentenceKey, surfaceOf } from '@shared/sentence'
import { readDecisions, saveDecision } from './decision-store'
import type { MissingExample } from './gather'
import { buildStamp, indexedBuild } from './index-build'

const UNDECIDED = 'key NOT IN (SELECT key FROM review_decisions)'
const holds = (column: string) => `instr(lower(${column}), lower(?1))`

type SpanRow = { id: number; range: string; start: number }

export function reviewState(project: Project): ReviewStatus['state'] {
  const stamp = buildStamp(project)
  return !stamp ? 'unbuilt' : stamp === project.settings.get(indexedBuild) ? 'ready' : 'unindexed'
}

/** The project's build as the Review screen sees it, with the decisions as they stand when this is made. */
export class SilverReview {
  private readonly db: Database
  private readonly stamp: string
  private readonly translate: (labels: string[]) => string[]
  private decisions?: DecisionIndex

  constructor(private readonly project: Project) {
    if (reviewState(project) !== 'ready')
      throw new UserError('The silver data is not ready for review. Build it first.')
    this.db = project.db
    this.stamp = project.settings.get(indexedBuild)
    this.translate = labelTranslator(project)
  }

  queue(query: string) {
    const rows = this.db.all<Omit<RelinkGroup, 'doubts'> & { doubts: string }>(
      `SELECT id, name, entity, spans, articles, doubts FROM review_groups
       WHERE ${UNDECIDED} AND (${holds('name')} OR ${holds('entity')}) ORDER BY priority DESC LIMIT ${LISTED}`,
      query,
    )
    const counts = this.db.get<{ open: number; settled: number }>(
      `SELECT total(spans * (${UNDECIDED})) AS open, total(spans * NOT (${UNDECIDED})) AS settled FROM review_groups`,
    )!
    return { groups: rows.map((row): RelinkGroup => ({ ...row, doubts: JSON.parse(row.doubts) })), ...counts }
  }

  /** In random order: the verdict is on the whole group, so its worst spans would mislead. */
  examples(group: number, offset: number): Promise<SpanInSentence[]> {
    const page = `SELECT * FROM review_spans WHERE relink = ? ORDER BY draw LIMIT ${EXAMPLES_A_PAGE} OFFSET ?`
    return Promise.all(this.db.all<SpanRow>(page, group, offset).map((row) => this.span(row)))
  }

  articles(query: string): ArticleSummary[] {
    return this.db.all(
      `SELECT id, title, kept, rejected FROM review_articles WHERE ${holds('title')}
       ORDER BY title = ?1 DESC, kept + rejected = 0, id LIMIT ${LISTED}`,
      query,
    )
  }

  async article(id: number): Promise<ReviewedSentence[]> {
    const row = this.db.get<{ ranges: string }>('SELECT ranges FROM review_articles WHERE id = ?', id)
    if (!row) throw new UserError('That article is not in the latest build.')
    const ranges: Record<ByteRange[0], ByteRange> = JSON.parse(row.ranges)
    const dropped = new Map<string, DroppedLink[]>()
    for (const link of await this.read<DroppedLink>(ranges.dropped))
      dropped.set(`${link.pid} ${link.senid}`, [...(dropped.get(`${link.pid} ${link.senid}`) ?? []), link])
    const shown = async (range: ByteRange) =>
      (await this.read<SilverSentence>(range)).map((sentence): ReviewedSentence => {
        const { tokens, pid, senid, reason, blockers } = sentence
        const mentions = sentence.mentions.map((mention) => this.reviewed(sentence, mention))
        const kept = range === ranges.sentences
        return { tokens, pid, senid, reason, blockers, mentions, kept, dropped: dropped.get(`${pid} ${senid}`) ?? [] }
      })
    const sentences = [...(await shown(ranges.sentences)), ...(await shown(ranges.rejected))]
    return sentences.sort((a, b) => a.pid - b.pid || a.senid - b.senid)
  }

  /** Titles that a link might be pointed at. */
  entities(query: string): string[] {
    const rows = this.db.all<{ title: string }>(
      `SELECT title FROM (SELECT entity AS title FROM review_groups UNION SELECT title FROM review_articles)
       WHERE ${holds('title')} ORDER BY length(title) LIMIT 20`,
      query,
    )
    return rows.map(({ title }) => title)
  }

  async missing(query: string, limit = LISTED): Promise<MissingEntry[]> {
    const rows = this.db.all<Omit<MissingEntry, 'examples'> & { examples: string; labels: string | null }>(
      `SELECT kind, name, blocks, frees, examples, labels FROM review_missing LEFT JOIN review_suggestions USING (key)
       WHERE ${UNDECIDED} AND ${holds('name')} ORDER BY rank LIMIT ?2`,
      query,
      limit,
    )
    const example = async ([range, start, end]: MissingExample) => {
      const { fileid, tokens } = (await this.read<SilverSentence>(range))[0]!
      return { article: fileid, tokens, start, end }
    }
    const entries: MissingEntry[] = []
    for (const { labels, ...row } of rows) {
      const examples = await Promise.all((JSON.parse(row.examples) as MissingExample[]).map(example))
      entries.push({ ...row, examples, suggestion: labels ? this.translate(JSON.parse(labels)) : undefined })
    }
    return entries
  }

  /** Whether any listed entry has not been shown to this training run's model. */
  lacksSuggestions(run: number): boolean {
    const listed = `SELECT key FROM review_missing WHERE ${UNDECIDED} ORDER BY rank LIMIT ${LISTED}`
    return (
      this.db.all(`SELECT 1 FROM (${listed}) LEFT JOIN review_suggestions USING (key) WHERE run IS NOT ?`, run).length >
      0
    )
  }

  /** The next span of a uniformly random order, and the verdicts so far on this build and on the one before. */
  async sample() {
    const unjudged = 'id NOT IN (SELECT span FROM review_samples WHERE build = ?)'
    const row = this.db.get<SpanRow>(`SELECT * FROM review_spans WHERE ${unjudged} ORDER BY draw LIMIT 1`, this.stamp)
    const tallyWhere = (comparison: string) =>
      this.db.get<SampleTally>(
        `SELECT count(*) AS judged, sum(is_right) AS "right" FROM review_samples WHERE build ${comparison} ?
         GROUP BY build ORDER BY max(rowid) DESC LIMIT 1`,
        this.stamp,
      )
    return {
      next: row && { id: row.id, ...(await this.span(row)) },
      total: this.db.get<{ total: number }>('SELECT count(*) AS total FROM review_spans')!.total,
      tally: tallyWhere('=') ?? { judged: 0, right: 0 },
      earlier: tallyWhere('!='),
    }
  }

  /** A link with the right span and entity counts as right, whatever its types. The verdict is also a decision. */
  async judge(id: number, verdict: Verdict): Promise<void> {
    const row = this.db.get<SpanRow>('SELECT * FROM review_spans WHERE id = ?', id)
    if (!row) throw new UserError('That span is not in the latest build.')
    const { mention } = await this.span(row)
    const isRight = !verdict.reject && !verdict.resize && !verdict.entity
    const decision = { ...withinScope(mention.subject, 'span'), verdict }
    // The sample shows the span as built. Accepting it is an exception to a wider resize or retarget that awaits a build.
    const isKept = (earlier: LinkDecision) =>
      Boolean(mention.reviewed || earlier.span) || !(earlier.verdict.resize || earlier.verdict.entity)
    step(this.db, { label: describeDecision(decision) }, () => {
      this.db.run('INSERT OR REPLACE INTO review_samples VALUES (?, ?, ?)', this.stamp, id, Number(isRight))
      saveDecision(this.db, decision, isKept)
    })
  }

  private async read<Record>(range: ByteRange): Promise<Record[]> {
    return (await readRecords<Record>(this.project.path(SILVER_FOLDER), range)).map(({ record }) => record)
  }

  private async span({ range, start }: SpanRow): Promise<SpanInSentence> {
    const sentence = (await this.read<SilverSentence>(JSON.parse(range)))[0]!
    const mention = sentence.mentions.find((one) => one.start === start)!
    return { tokens: sentence.tokens, mention: this.reviewed(sentence, mention) }
  }

  private reviewed({ tokens, fileid }: SilverSentence, mention: SilverMention): ReviewedMention {
    this.decisions ??= indexDecisions(readDecisions(this.db))
    const { name, entity, start } = mention.reviewed ?? {
      name: surfaceOf(tokens, mention),
      entity: mention.link,
      start: mention.start,
    }
    const subject = { name, entity, article: fileid, span: { sentence: sentenceKey(tokens), start } }
    const decisions = findDecisions(subject, this.decisions)
    const verdictScope = decisions[0] && getScope(decisions[0])
    return {
      ...mention,
      labels: this.translate(mention.labels),
      subject,
      verdict: resolveVerdict(decisions),
      verdictScope,
    }
  }
}
