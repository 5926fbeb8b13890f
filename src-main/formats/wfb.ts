// 1k-WFB-g lines and their relatives: AFET's, the HAnDS corpora's, and Handbox's own, which add optional fields.
import { z } from 'zod'
import { isInvisible } from '@main/text/tokens'
import { SUGGESTION_SOURCES } from '@shared/annotation'
import { UserError } from '@shared/errors'
import { surfaceOf, type Mention, type Sentence, type Span } from '@shared/sentence'
import type { FileWriter, JsonFormat } from './format'
import { checkMentionCount, checkSentenceSize, checkTokenCount } from './limits'
import { restUnknown } from './mentions'
import { isAnnotationName } from './records/fields'
import { checked, isObject, isStringList } from './shape'

export const spanShape = z.object({ start: z.int(), end: z.int() })

const mentionShape = spanShape.extend({
  labels: z.array(z.string()),
  link: z.string().nullish(),
  note: z.string().nullish(),
  origin: z.enum(['link', 'added', 'model']).optional(),
  matchedName: z.string().optional(),
  scores: z.record(z.string(), z.number()).optional(),
  confidence: z.number().optional(),
  accepted: z.enum(SUGGESTION_SOURCES).optional(),
  retyped: z.literal(true).optional(),
})

const articleShape = z.union([z.string(), z.number()]).nullish()
/** Some corpora number paragraphs with strings. A position that is no number is not worth refusing a line for. */
const positionShape = z.union([z.number(), z.string()]).nullish()

const lineShape = z.object({
  tokens: z.array(z.string()),
  mentions: z.array(mentionShape).optional(),
  links: z.array(mentionShape).optional(),
  fileid: articleShape,
  did: articleShape,
  pid: positionShape,
  senid: positionShape,
  sid: positionShape,
  text: z.string().optional(),
  offsets: z.array(z.tuple([z.int(), z.int()])).optional(),
  unknown: z.array(spanShape).optional(),
})

export const wfb: JsonFormat = {
  recognises(record) {
    const listed = record.mentions ?? record.links
    if (!Array.isArray(listed))
      return isStringList(record.tokens) && Object.keys(record).every((field) => field in lineShape.shape)
    // Mentions with other fields, or in a text without tokens, make a general span record.
    const isOtherAnnotation = (name: string) =>
      isAnnotationName(name) && Array.isArray(record[name]) && record[name].length > 0
    const hasOwnFields =
      listed.length === 0
        ? 'mentions' in record || !Object.keys(record).some(isOtherAnnotation)
        : isObject(listed[0]) && 'labels' in listed[0]
    return hasOwnFields && ('tokens' in record || ('mentions' in record && Object.keys(record).length === 1))
  },

  read(record, place, { listener }) {
    if (Array.isArray(record.tokens)) checkTokenCount(record.tokens.length, place)
    if (Array.isArray(record.mentions)) checkMentionCount(record.mentions.length, place)
    const line = checked(lineShape, record, place)
    const { tokens, text, offsets, unknown } = line
    const listed = line.mentions ?? line.links
    const sentence: Sentence = { tokens, mentions: [] }

    checkSentenceSize({ tokens, mentions: listed ?? [] }, place)

    let isComplete = listed !== undefined
    for (const { link, note, ...fields } of listed ?? []) {
      const mention: Mention = fields
      if (link) mention.link = link
      if (note) mention.note = note
      if (!fits(mention, tokens)) {
        listener.skip(describeMisfit('mention', mention, tokens), place)
        isComplete = false
      } else if (tokens[mention.start]!.trim() || surfaceOf(tokens, mention).trim()) sentence.mentions.push(mention)
      // A model or an annotator can mark a blank token, so this must not stop a training.
      else listener.repair(`the mention from ${mention.start} to ${mention.end} is blank, and is left out.`, place)
    }

    const fileid = String(line.fileid ?? line.did ?? '')
    const pid = Number(line.pid ?? NaN)
    const senid = Number(line.senid ?? line.sid ?? NaN)
    if (fileid) sentence.fileid = fileid
    if (Number.isInteger(pid)) sentence.pid = pid
    if (Number.isInteger(senid)) sentence.senid = senid

    if (text !== undefined && offsets) {
      if (offsetsFit(offsets, tokens, text)) Object.assign(sentence, { text, offsets })
      else listener.notice('"text" is left out where "offsets" do not place each token in it, in UTF-16 units', place)
    }
    const stray = unknown?.find((span) => !fits(span, tokens))
    if (stray) throw new UserError(describeMisfit('unknown span', stray, tokens), place)
    if (unknown?.length) sentence.unknown = unknown

    if (!listed) listener.notice('Records with tokens but no "mentions" are read as not yet annotated', place)
    return { sentence: isComplete ? sentence : restUnknown(sentence), place, format: offsets ? 'handbox' : 'wfb' }
  },
}

export function fits({ start, end }: Span, tokens: readonly string[]): boolean {
  return 0 <= start && start < end && end <= tokens.length
}

export function describeMisfit(what: string, { start, end }: Span, tokens: readonly string[]): string {
  const fault = start === end && start >= 0 ? 'is empty' : `does not lie within the ${tokens.length} tokens`
  return `the ${what} from ${start} to ${end} ${fault}. "start" and "end" count tokens from 0, and "end" is exclusive.`
}

/** An export by characters trusts the offsets alone, so wrong ones would move its spans. */
function offsetsFit(offsets: [number, number][], tokens: string[], text: string): boolean {
  const isRight = ([start, end]: [number, number], at: number) => {
    const before = offsets[at - 1]?.[1] ?? 0
    const isOrdered = before <= start && start <= end && end <= text.length
    return isOrdered && text.slice(start, end) === tokens[at] && isInvisible(text.slice(before, start))
  }
  return offsets.length === tokens.length && offsets.every(isRight) && isInvisible(text.slice(offsets.at(-1)?.[1]))
}

/** A sentence with all that Handbox knows of it, and a line ending. Any reader of 1k-WFB-g lines can read it. */
export function extendedLine({ fileid, pid, senid, tokens, mentions, ...rest }: Sentence): string {
  const named = mentions.map((mention) => ({ ...mention, name: surfaceOf(tokens, mention), link: mention.link ?? '' }))
  return JSON.stringify({ fileid, pid, senid, tokens, mentions: named, ...rest }) + '\n'
}

/** A sentence as the published files have it, byte for byte: their fields and order, Python's spacing, only ASCII. */
export function publishedLine({ fileid = '', pid = 0, senid, tokens, mentions }: Sentence, index = 0): string {
  const quote = (text: string) => JSON.stringify(text)
  const list = (items: string[]) => `[${items.join(', ')}]`
  const mentionJson = ({ labels, start, end, link = '' }: Mention) =>
    `{"labels": ${list(labels.map(quote))}, "name": ${quote(surfaceOf(tokens, { start, end }))}, ` +
    `"start": ${start}, "end": ${end}, "link": ${quote(link)}}`
  const line =
    `{"fileid": ${quote(fileid)}, "pid": ${pid}, "senid": ${senid ?? index}, ` +
    `"tokens": ${list(tokens.map(quote))}, "mentions": ${list(mentions.map(mentionJson))}}\n`
  return line.replace(/[\x7f-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

export const wfbWriter: FileWriter = {
  cannotHold: ['spacing', 'notes', 'unknown', 'origins'],
  record: publishedLine,
}

export const handboxWriter: FileWriter = { cannotHold: [], record: extendedLine }
