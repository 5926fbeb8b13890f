// Finds the records of JSON lines, of a JSON array, or of objects printed over many lines; Python literals too.
import { UserError, type Place } from '@shared/errors'
import { parseJsonLine, readLineBatches, readText, type Line } from '@main/files/lines'
import type { Listener } from '../format'
import { checkByteCount } from '../limits'
import { brief } from '../shape'
import { findStringEnd, parsePythonLiteral } from './literal'
import type { RecordSource } from './read-records'

const BATCH_LENGTH = 500
/** A Python assignment, as in `TRAIN_DATA = [`, and any comments before it. */
export const PREAMBLE = /^(?:\s*#[^\n]*\n)*\s*(?:\w+\s*=\s*(?=\[))?/
/** A bracket that opens a list of records, as opposed to a record that is itself a list. */
const LIST_OPENING = /\[\s*(?!["']|[[(]\s*(?:"[^"\n]*"|'[^'\n]*')\s*,\s*["'])/y

/** A class, because a closure for each line of a batch raises the peak memory. */
class JsonSource implements RecordSource {
  constructor(
    private readonly source: Line,
    readonly startsGroup: boolean,
    readonly number?: number,
  ) {}

  get place(): Place {
    return { file: this.source.file, line: this.source.line }
  }

  parse(): unknown {
    const { text } = this.source
    checkByteCount(text, this.place)
    try {
      return parseJsonLine(this.source)
    } catch (error) {
      // The Python parser is lenient about commas, so it must not see what is only damaged JSON.
      const isPython = /^\s*\(|[[{(,:]\s*[ur]?['(]|\b(None|True|False|NaN)\b|,\s*[\]}]|\},\s*$/.test(text)
      const value = isPython ? parsePythonLiteral(text) : undefined
      if (value === undefined) throw error
      return value
    }
  }
}

export async function* readJsonLineSources(file: string): AsyncGenerator<RecordSource[]> {
  let previousLine = 0
  for await (const batch of readLineBatches(file))
    yield batch
      .filter(({ text }) => text.trim())
      .map((line) => {
        const followsBlank = line.line > previousLine + 1
        previousLine = line.line
        return new JsonSource(line, followsBlank)
      })
}

export async function* readJsonDocumentSources(file: string, listener: Listener): AsyncGenerator<RecordSource[]> {
  const text = await readText(file)
  const sources = scanRecords(text, file)
  let batch: RecordSource[] = []
  let next = sources.next()
  for (; !next.done; next = sources.next()) {
    if (batch.push(next.value) < BATCH_LENGTH) continue
    yield batch
    batch = []
  }
  yield batch
  if (next.value !== undefined)
    listener.skip('the file ends in the middle of its JSON. Export or copy it again.', { file, line: next.value })
}

/**
 * Cuts the text at its outermost brackets without parsing it, so that one bad record does not take the others with it.
 * Returns the line of the value that is still open at the end, if any.
 */
function* scanRecords(text: string, file: string): Generator<RecordSource, number | undefined> {
  const preamble = PREAMBLE.exec(text)![0]
  let [line, depth, number] = [preamble.split('\n').length, 0, 0]
  let start = { index: 0, line, brackets: '' }
  let [isListOpen, startsGroup] = [false, false]
  for (let index = preamble.length; index < text.length; index++) {
    const character = text[index]!
    if (character === '\n') line++
    else if (depth > 0) {
      if (character === '"' || character === "'") {
        const quote = text.startsWith(character.repeat(3), index) ? character.repeat(3) : character
        const end = findStringEnd(text, index + quote.length, quote)
        if (quote.length > 1 && end >= 0) line += text.slice(index, end).split('\n').length - 1
        const lineEnd = end < 0 ? text.indexOf('\n', index) : end
        index = (lineEnd < 0 ? text.length : lineEnd) - 1
      } else if (character === start.brackets[0]) depth++
      else if (character === start.brackets[1] && --depth === 0) {
        const source = { text: text.slice(start.index, index + 1), file, line: start.line }
        yield new JsonSource(source, startsGroup, isListOpen ? ++number : undefined)
        startsGroup = false
      }
    } else if (isListOpen ? character === ']' : character === '[' && opensList(text, index))
      [isListOpen, startsGroup] = [!isListOpen, true]
    else if ('{[('.includes(character)) {
      start = { index, line, brackets: { '{': '{}', '[': '[]' }[character] ?? '()' }
      depth = 1
    } else if (text.startsWith('null', index)) index += 3
    else if (!/[\s,]/.test(character)) {
      const found = brief(text.slice(index, index + 30))
      throw new UserError(`${found} stands where a record should begin. Give a list of objects.`, { file, line })
    }
  }
  return depth > 0 ? start.line : isListOpen ? line : undefined
}

function opensList(text: string, index: number): boolean {
  LIST_OPENING.lastIndex = index
  return LIST_OPENING.test(text) && !/^\[\s*["']/.test(text.slice(index, index + 200))
}
