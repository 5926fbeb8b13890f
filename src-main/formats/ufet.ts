// UFET and Box4Types: one mention a line, with the words on each side of it.
import { z } from 'zod'
import { UserError, type Place } from '@shared/errors'
import type { FormatName } from '@shared/formats'
import { surfaceOf } from '@shared/sentence'
import { sameTokens } from '@shared/tokenisation'
import { counted } from '@shared/words'
import type { Entry, FileWriter, JsonFormat } from './format'
import { checkTokenCount, MAX_RECORD_BYTES } from './limits'
import { mergeMentions, restUnknown } from './mentions'
import { brief, checked } from './shape'

const words = z.array(z.string())

const ufetShape = z.object({
  left_context_token: words,
  mention_span: z.string(),
  right_context_token: words,
  y_str: words.default([]),
  annot_id: z.union([z.string(), z.number()]).optional(),
})

const box4TypesShape = z.object({
  left_context: words,
  mention_as_list: words,
  right_context: words,
  y_category: words.default([]),
})

export const ufet: JsonFormat = {
  recognises: (record) => 'mention_span' in record || 'left_context_token' in record,
  read(record, place) {
    const line = checked(ufetShape, record, place)
    const mention = line.mention_span.split(' ').filter(Boolean)
    const entry = entryOf('ufet', [line.left_context_token, mention, line.right_context_token], line.y_str, place)
    // The crowd's ids read "document:sentence:mention".
    const [, fileid, senid] = /^(.+):(\d+):\d+$/s.exec(String(line.annot_id)) ?? []
    if (fileid) Object.assign(entry.sentence, { fileid, senid: Number(senid) })
    return entry
  },
}

export const box4Types: JsonFormat = {
  recognises: (record) => 'mention_as_list' in record || 'y_category' in record,
  read(record, place) {
    const line = checked(box4TypesShape, record, place)
    return entryOf('box4types', [line.left_context, line.mention_as_list, line.right_context], line.y_category, place)
  },
}

function entryOf(format: FormatName, parts: [string[], string[], string[]], labels: string[], place: Place): Entry {
  const [left, mention] = parts
  if (!mention.join('').trim()) throw new UserError('the mention is empty. Mend or remove the record.', place)
  checkTokenCount(left.length + mention.length + parts[2].length, place)
  const mentions = [{ start: left.length, end: left.length + mention.length, labels }]
  return { sentence: restUnknown({ tokens: parts.flat(), mentions }), place, format }
}

/** Makes one sentence of neighbouring lines that mark different mentions in the same tokens. */
export async function* joinMentionLines(entries: AsyncIterable<Entry>): AsyncGenerator<Entry> {
  let group: Entry[] = []
  const spans = new Set<string>()
  const joinGroup = (): Entry => {
    const mentions = mergeMentions(group.flatMap(({ sentence }) => sentence.mentions))
    return { ...group[0]!, sentence: restUnknown({ ...group[0]!.sentence, mentions }) }
  }
  for await (const entry of entries) {
    const isMentionLine = entry.format === 'ufet' || entry.format === 'box4types'
    const span = isMentionLine ? `${entry.sentence.mentions[0]!.start} ${entry.sentence.mentions[0]!.end}` : ''
    if (group.length > 0 && !(isMentionLine && !spans.has(span) && continues(group[0]!, entry))) {
      yield joinGroup()
      group = []
      spans.clear()
    }
    if (isMentionLine) {
      // Only the first line's tokens are kept in memory.
      group.push(group.length === 0 ? entry : { ...entry, sentence: { ...entry.sentence, tokens: [] } })
      spans.add(span)
    } else yield entry
  }
  if (group.length > 0) yield joinGroup()
}

function continues({ sentence: held }: Entry, { sentence: next }: Entry): boolean {
  return held.fileid === next.fileid && held.senid === next.senid && sameTokens(held.tokens, next.tokens)
}

export const ufetWriter: FileWriter = {
  cannotHold: ['mentionless', 'nonEntities', 'spacedMentionTokens', 'spacing', 'links', 'notes', 'origins'],

  /** Each line repeats the whole record, so the output grows with the product of its length and its mentions. */
  checkRecord({ tokens, mentions }) {
    const bytes = mentions.length * tokens.reduce((sum, token) => sum + token.length + 3, 0)
    if (bytes <= MAX_RECORD_BYTES) return
    const size = `${counted(mentions.length, 'mention')} in ${counted(tokens.length, 'token')}`
    throw new UserError(
      `The record that begins ${brief(tokens.slice(0, 8).join(' '))} has ${size}. UFET repeats it for each mention, ` +
        `which is over the limit of ${MAX_RECORD_BYTES >> 20} MB for one record. Import it, which cuts documents into sentences, and export those.`,
    )
  },

  record: ({ tokens, mentions, fileid = '', senid }, index) =>
    mentions
      .map((mention, number) => ({
        annot_id: `${fileid}:${senid ?? index}:${number}`,
        left_context_token: tokens.slice(0, mention.start),
        mention_span: surfaceOf(tokens, mention),
        right_context_token: tokens.slice(mention.end),
        y_str: mention.labels,
      }))
      .map((line) => JSON.stringify(line) + '\n')
      .join(''),
}
