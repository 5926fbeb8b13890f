// Finds where a file's spans lie in its text. Files seldom say what their offsets count, so the evidence decides.
import type { Place } from '@shared/errors'
import { OFFSET_UNITS, UNIT_WORDS, type OffsetUnit } from '@shared/formats'
import type { Mention, Span } from '@shared/sentence'
import type { Offsets } from '@main/text/tokens'
import type { Reading } from './format'
import { countsOneWay, ruler, type Counting } from './offsets'
import { brief } from './shape'

/** A mention whose `start` and `end` count characters as its file does. */
export interface FileSpan extends Mention {
  /** The text that the file says is there. */
  quote?: string
  /** It was given in several pieces, and `quote` holds only those. */
  isFragmented?: boolean
  place?: Place
}

export interface SpannedText {
  text: string
  spans: FileSpan[]
  place: Place
  /** The unit that the format fixes. */
  unit?: OffsetUnit
  /** The unit that the record names, which an edit in another tool may have made untrue. */
  statedUnit?: OffsetUnit
  /** The text is a file of its own, so offsets may include its byte-order mark. */
  isWholeFile?: boolean
}

interface Trial {
  counting: Counting
  found: (Span | undefined)[]
  fit: number
}

/** Each span's place in UTF-16 units, or nothing where it cannot be placed. Those are reported. */
export function locateSpans(source: SpannedText, tokens: Offsets[], reading: Reading): (Span | undefined)[] {
  const { text, spans, place } = source
  if (spans.length === 0) return []
  const starts = new Set(tokens.map(([start]) => start))
  const ends = new Set(tokens.map(([, end]) => end))

  const trials = countings(source, reading).map((counting): Trial => {
    const measure = ruler(text, counting)
    const found = spans.map(({ start: from, end: to, quote }) => {
      const [start, end] = [measure(from), measure(to)]
      if (start === undefined || end === undefined || start > end) return undefined
      return quote === undefined || loosely(quote) === loosely(text.slice(start, end)) ? { start, end } : undefined
    })
    const fitOf = (span?: Span) => (span ? 3 + Number(starts.has(span.start)) + Number(ends.has(span.end)) : 0)
    return { counting, found, fit: found.reduce((sum, span) => sum + fitOf(span), 0) }
  })
  const best = trials.reduce((leader, trial) => (trial.fit > leader.fit ? trial : leader))
  if (best.fit > 0) announce(best, trials, source, reading)

  return spans.map((span, index) => {
    // Old and new clients may have written to one file, so a quotation may prove another unit for its own span.
    const proven = span.quote === undefined ? undefined : trials.find(({ found }) => found[index])?.found[index]
    const found = best.found[index] ?? proven
    if (!found) reading.listener.skip(complaint(span, text, best.counting), span.place ?? place)
    return found
  })
}

/** The ways of counting to try, the likeliest first. */
function countings({ text, spans, unit, statedUnit, isWholeFile }: SpannedText, reading: Reading): Counting[] {
  if (unit) return [{ unit }]
  const likeliest = reading.unit ?? statedUnit ?? reading.provenUnit ?? 'code-points'
  const units =
    reading.unit || countsOneWay(text.replaceAll('\r', '')) ? [likeliest] : [...new Set([likeliest, ...OFFSET_UNITS])]
  const plain = units.map((unit): Counting => ({ unit }))
  // CRLF is also one grapheme, but a tool that lost the CR is the commoner cause, so graphemes are tried after it.
  const rare = plain.filter(({ unit }) => unit === 'graphemes' && unit !== likeliest)
  const common = plain.filter((counting) => !rare.includes(counting))
  return [
    ...common,
    ...(text.includes('\r\n') ? common.map(({ unit }) => ({ unit, crlfAsOne: true })) : []),
    ...rare,
    ...(isWholeFile && spans.every(({ quote }) => quote) ? common.map(({ unit }) => ({ unit, countsBom: true })) : []),
  ]
}

/** Tells the user how offsets were counted, but only where that made a difference. */
function announce(best: Trial, trials: Trial[], { place, statedUnit }: SpannedText, reading: Reading): void {
  const { listener } = reading
  const { unit, crlfAsOne, countsBom } = best.counting
  const differs = ({ found }: Trial) =>
    found.some((span, at) => span?.start !== best.found[at]?.start || span?.end !== best.found[at]?.end)

  if (countsBom)
    return listener.repair('the offsets are all one too high, as after a byte-order mark; moved back.', place)
  if (crlfAsOne)
    return listener.repair('the offsets count each CRLF line ending as one character; moved to fit the text.', place)

  const rivals = trials.filter((trial) => !trial.counting.countsBom && !trial.counting.crlfAsOne && differs(trial))
  if (rivals.length === 0 || unit === statedUnit) return
  const tied = rivals.find(({ fit }) => fit === best.fit)
  if (tied && !reading.provenUnit) {
    const choices = `${UNIT_WORDS[unit]} and ${UNIT_WORDS[tied.counting.unit]}`
    return listener.repair(
      `the offsets fit both ${choices}; read as the first. If that is wrong, choose the unit.`,
      place,
    )
  }
  reading.provenUnit = unit
  listener.notice(`Offsets are read as ${UNIT_WORDS[unit]}, which fit the text best`, place)
}

/** Tools trim and normalize quotations, and write a line break as a space or as a backslash and an n. */
function loosely(text: string): string {
  return text.replace(/\\n|[\s\x85]/g, '').normalize()
}

function complaint({ start, end, quote, isFragmented }: FileSpan, text: string, counting: Counting): string {
  const measure = ruler(text, counting)
  const [from, to] = [measure(start), measure(end)]
  const span = `the span from ${start} to ${end}`
  if (start > end) return `${span} ends before it starts. Mend its offsets.`
  if (from === undefined || to === undefined)
    return `${span} does not lie within the text, which has ${text.length} characters. Mend its offsets.`
  if (isFragmented)
    return `the span ${brief(quote)} is discontinuous, and a mention must be one piece. Join or split it.`
  return `${span} should read ${brief(quote)}, but the text there is ${brief(text.slice(from, to))}. Check that the text was not changed after it was annotated.`
}
