// PubTator: a title and an abstract, then a line for each mention. Offsets count one space between the two.
import { UserError, type Place } from '@shared/errors'
import { readLineBatches } from '@main/files/lines'
import { fromCharacters, NO_SPANS } from './characters'
import type { Entry, Reading } from './format'
import { MAX_RECORD_MENTIONS } from './limits'
import type { FileSpan } from './locate-spans'
import { brief } from './shape'

interface Document {
  id: string
  place: Place
  passages: string[]
  spans: FileSpan[]
  isPartial?: boolean
}

const PASSAGE = /^([^\s|]+)\|([a-z_]+)\|(.*)$/s

export const isPubTator = (head: string) => /^\s*([^\s|]+)\|t\|.*\r?\n\s*(\1(\|a\||\t)|$)/.test(head)

/** A space at the end of the title counts only if the last mention's offsets say so. */
function joinPassages(passages: string[], spans: FileSpan[]): string {
  const trimmed = passages.map((passage) => passage.trimEnd()).join(' ')
  const last = spans.at(-1)
  return !last || trimmed.slice(last.start, last.end) === last.quote ? trimmed : passages.join(' ')
}

export async function* readPubTator(file: string, reading: Reading): AsyncGenerator<Entry> {
  const { listener } = reading
  let document: Document | undefined

  function* finishDocument(): Generator<Entry> {
    if (!document) return
    const { id, spans, passages, ...rest } = document
    const record = { ...rest, text: joinPassages(passages, spans) }
    let entry: Entry
    try {
      entry = fromCharacters({ ...record, spans, format: 'pubtator' }, reading)
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      return listener.skip(error.reason, error.place ?? record.place)
    }
    if (spans.length === 0) listener.notice(NO_SPANS, record.place)
    entry.sentence.fileid = id
    yield entry
  }

  for await (const batch of readLineBatches(file))
    for (const { text, line } of batch) {
      if (!text.trim()) continue
      const place = { file, line }
      const [, passageId, kind, passage] = PASSAGE.exec(text) ?? []
      const [id, start, end, quote, type, link] = text.split('\t', 6)
      if (passageId !== undefined && (kind === 't' || passageId !== document?.id)) {
        yield* finishDocument()
        document = { id: passageId, place, passages: [passage!], spans: [] }
      } else if (passageId !== undefined) {
        document!.passages.push(passage!)
      } else if (document && id!.trim() === document.id && /^\d+$/.test(start!) && /^\d+$/.test(end!) && type) {
        // MedMentions joins several semantic types by commas. "-1" and "-" stand for no concept.
        const labels = type.split(',').map((label) => label.trim())
        const span: FileSpan = { start: Number(start), end: Number(end), labels, quote, place }
        if (link?.trim() && !/^(-1?|None)$/.test(link.trim())) span.link = link.trim()
        if (document.spans.length <= MAX_RECORD_MENTIONS) document.spans.push(span)
      } else if (id === document?.id && quote && !/^\d/.test(start!)) listener.notice('Relations are not read', place)
      else {
        const expected = 'A mention has the id of its document, start, end, text and type, separated by tabs.'
        listener.skip(`${brief(text)} is not a line of PubTator's. ${expected}`, place)
        if (document) document.isPartial = true
      }
    }
  yield* finishDocument()
}
