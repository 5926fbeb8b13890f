import { z } from 'zod'
import type { Place } from '@shared/errors'
import { getRecordSplit } from '@main/held-out/split-names'
import { fromCharacters, toCharacters } from './characters'
import type { Entry, FileWriter, JsonFormat, JsonObject, Reading } from './format'
import type { FileSpan } from './locate-spans'
import { isProgramMade, isUnjudged, labelsOrPlaceholder } from './mentions'
import { codePointCounter } from './offsets'
import { parseSpan } from './records/spans'
import { checked, isObject } from './shape'

const ANSWERS = ['accept', 'reject', 'ignore'] as const
const answerShape = z.enum(ANSWERS).optional()

const taskShape = z.object({
  text: z.string(),
  tokens: z.array(z.object({ text: z.string() })).optional(),
  spans: z
    .array(
      z.object({
        start: z.int(),
        end: z.int(),
        label: z.string().optional(),
        text: z.string().optional(),
        kb_id: z.string().optional(),
        note: z.string().optional(),
        score: z.number().optional(),
        answer: answerShape,
      }),
    )
    .optional(),
  answer: answerShape,
  _view_id: z.string().nullish(),
  _input_hash: z.number().optional(),
  handbox: z.unknown().optional(),
})
type Task = z.infer<typeof taskShape>

/** All that a dataset's records have said about one text. */
interface Verdict {
  task: Task
  place: Place
  spans: FileSpan[]
  isComplete: boolean
  split?: Entry['split']
}

export const prodigy: JsonFormat = {
  /** Without answers or hashes, a record with `spans` is a general span record, whatever wrote it. */
  recognises(record) {
    const hasAnswer = (item: unknown) => isObject(item) && ANSWERS.some((answer) => answer === item.answer)
    const isTask =
      ProdigyDataset.holds(record) ||
      (typeof record.text === 'string' && hasAnswer(record)) ||
      (Array.isArray(record.spans) && record.spans.some(hasAnswer)) ||
      (isObject(record.handbox) && Array.isArray(record.tokens))
    const isOtherSpans = ([name, value]: [string, unknown]) =>
      name !== 'spans' && name !== 'tokens' && Array.isArray(value) && parseSpan(value[0])?.hasType
    return isTask && ('spans' in record || !Object.entries(record).some(isOtherSpans))
  },
  read(record, place, reading) {
    const task = checked(taskShape, record, place)
    return entryOf(judge({ task, place, spans: [], isComplete: false }, task, place, reading), reading)
  },
}

/** A dataset only grows, so one text may recur, as when its spans were judged one at a time. This joins its records. */
export class ProdigyDataset {
  private readonly verdicts = new Map<string, Verdict>()

  constructor(private readonly reading: Reading) {}

  static holds(record: JsonObject): boolean {
    return '_input_hash' in record
  }

  add(record: JsonObject, place: Place): void {
    const task = checked(taskShape, record, place)
    // The hash has only 32 bits, so it may be shared by two texts.
    const key = `${task._input_hash} ${task.text}`
    const earlier = this.verdicts.get(key)
    if (earlier) this.reading.listener.notice('Records of one text are joined, and a later answer wins', place)
    const verdict = judge(earlier ?? { task, place, spans: [], isComplete: false }, task, place, this.reading)
    this.verdicts.set(key, { ...verdict, split: getRecordSplit(record) ?? earlier?.split })
  }

  /** For each text, the function that reads it, which may throw a `UserError`. */
  listReaders(): { place: Place; read(): Entry }[] {
    return Array.from(this.verdicts.values(), (verdict) => ({
      place: verdict.place,
      read: () => ({ ...entryOf(verdict, this.reading), split: verdict.split }),
    }))
  }
}

function judge(earlier: Verdict, task: Task, place: Place, { listener }: Reading): Verdict {
  const { spans = [], answer, _view_id: view } = task
  const isBinary = view ? view === 'ner' : spans.some((span) => span.answer || (answer && !task.tokens && span.score))
  const answered = spans.map(({ start, end, label, text, kb_id: link, note, answer: own }) => ({
    span: {
      start,
      end,
      labels: label ? [label] : [],
      quote: text,
      place,
      ...(link && { link }),
      ...(note && { note }),
    },
    answer: own ?? answer ?? 'accept',
  }))
  const spansAnswered = (wanted: string) => answered.filter(({ answer }) => answer === wanted).map(({ span }) => span)
  const accepted = spansAnswered('accept')
  if (accepted.length < spans.length || (answer ?? 'accept') !== 'accept')
    listener.notice('What was rejected or ignored is read as text that is not yet annotated', place)

  if (!isBinary) {
    const isAnnotated = answer === 'accept' || (!answer && task.spans !== undefined)
    return isAnnotated ? { task, place, spans: accepted, isComplete: true } : earlier
  }
  const key = ({ start, end, labels }: FileSpan) => `${start} ${end} ${labels[0]}`
  const replaced = new Set([...spansAnswered('reject'), ...accepted].map(key))
  return { ...earlier, spans: [...earlier.spans.filter((span) => !replaced.has(key(span))), ...accepted] }
}

function entryOf({ task, place, spans, isComplete }: Verdict, reading: Reading): Entry {
  const { text, handbox: extras } = task
  const tokens = task.tokens?.map((token) => token.text)
  return fromCharacters({ format: 'prodigy', text, spans, place, tokens, extras, isPartial: !isComplete }, reading)
}

export const prodigyWriter: FileWriter = {
  cannotHold: ['partlyUnknown', 'origins', 'blankTokens'],

  record(sentence) {
    const { text, offsets, spans, extras } = toCharacters(sentence)
    const count = codePointCounter(text)
    const tokens = offsets.map(([start, end], id) => ({
      text: text.slice(start, end),
      start: count(start),
      end: count(end),
      id,
      ws: (offsets[id + 1]?.[0] ?? text.length) > end,
    }))
    const labelled = spans.flatMap(({ mention, start, end, quote }) =>
      labelsOrPlaceholder(mention).map((label) => ({
        start: count(start),
        end: count(end),
        token_start: mention.start,
        token_end: mention.end - 1,
        text: quote,
        label,
        kb_id: mention.link,
        note: mention.note,
      })),
    )
    const isSuggested = isProgramMade(sentence)
    const work = !isUnjudged(sentence) && { spans: labelled, answer: isSuggested ? undefined : 'accept' }
    const handbox = { ...extras, tokens: undefined, unit: 'code-points' }
    return JSON.stringify({ text, tokens, ...work, handbox }) + '\n'
  },
}
