import { readHead } from '@main/files/bytes'
import { readBrat } from './brat'
import type { Entry, Reading } from './format'
import { readPlainText } from './plain-text'
import { isPubTator, readPubTator } from './pubtator'
import { PREAMBLE, readJsonDocumentSources, readJsonLineSources } from './records/json-sources'
import { readRecords, type RecordSource } from './records/read-records'
import { inferCsvLayout, inferInlineSeparator, readCsvSources, readInlineSources } from './records/row-sources'
import { inferLayout, resemblesProse, sampleTable } from './table/layout'
import { readTokenTable } from './table/read-table'
import { readTokenObjects, sampleTokenObjects } from './table/token-objects'
import { checkBinary, checkProse, hasTableExtension } from './unsupported'
import { readWebAnno } from './webanno'

const HEAD_BYTES = 1 << 16

const QUOTED = String.raw`[ur]?(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')`
/** The start of a list of objects, of an object over many lines, or of a list or tuple that is a record. */
const DOCUMENT_OPENING = new RegExp(
  String.raw`^(\[\s*(\{\s*["'}]|\]\s*$|null\s*,)|\{[ \t\r]*\n|([[(]\s*){1,3}(${QUOTED}\s*,\s*([[{]|${QUOTED}\s*[,\])])|[ur]?"""|[ur]?["'][^\n]{5000})|(\[\s*){2}\{\s*["'])`,
)

const PROSE_AFTER_BRACKET = /^[[(][^\n{]{1,200}[\])] +\p{L}[^\n"'\])]*(\n|$)/u

/** The records of one file, whose content shows its format. Only brat, being a pair of files, goes by name. */
export async function openFile(file: string, reading: Reading): Promise<AsyncIterable<Entry> | Entry[]> {
  return /\.ann$/i.test(file) ? [await readBrat(file, reading)] : chooseReader(file, await readOpening(file), reading)
}

function chooseReader(file: string, head: string, reading: Reading) {
  const { mapping, listener } = reading
  checkBinary(head, file)
  const lines = splitHead(head)
  const opening = lines.filter((line) => line.trim()).slice(0, 5)
  // The first token of CoNLL may be spelled like the opening of any other format.
  const isTagged = /^\S+\t(O|B-\S+)$/.test(opening[0] ?? '')
  const body = head.slice(PREAMBLE.exec(head)![0].length)
  if (!mapping?.plainText && !isTagged && DOCUMENT_OPENING.test(body) && !PROSE_AFTER_BRACKET.test(body))
    return readJson(file, readJsonDocumentSources(file, listener), reading)
  if (mapping?.plainText) {
    listener.reportMapping?.({ file, fields: [], spanFields: [], settings: ['plainText'], applied: {} })
    return readPlainText(file, reading)
  }
  if (/^#FORMAT=WebAnno TSV 3/m.test(head)) return readWebAnno(file, reading)
  if (isPubTator(head)) return readPubTator(file, reading)
  const hasObjects = opening.some((line) => /^\s*\{\s*["'][^"']*["']\s*:/.test(line))
  if ((hasObjects && !isTagged) || /\.jsonl?(\.gz)?$/i.test(file)) {
    // An object that is not closed on its first line, and is followed by no other, was printed over several.
    const isSpread = opening.length > 1 && /^\s*\{.*[,[{]\s*$/.test(opening[0]!) && /^\s+\S|^["']/.test(opening[1]!)
    return readJson(file, isSpread ? readJsonDocumentSources(file, listener) : readJsonLineSources(file), reading)
  }

  const sample = sampleTable(lines)
  const isProse = sample && !hasTableExtension(file) && !mapping?.annotationFields && resemblesProse(sample, lines)
  const table = isProse ? undefined : sample
  const hasTags = Boolean(table?.candidates.length)
  const csv = hasTags && !head.includes('[') ? undefined : inferCsvLayout(head, mapping?.textField)
  if (csv && (hasTags ? csv.hasLists && !isTagged && csv.skippedRowCount > 0 : csv.hasLists || !table))
    return readRecords(file, readCsvSources(file, csv), reading)
  const separator = table?.dialect.delimiter === '\t' ? undefined : inferInlineSeparator(lines)
  if (separator) return readRecords(file, readInlineSources(file, separator), reading)
  if (table && hasTags) return readTokenTable(file, table, reading)
  checkProse(head, file, reading, Boolean(table))
  if (table) return readTokenTable(file, table, reading)
  return readPlainText(file, reading)
}

/** The first batch shows whether the objects are records or the rows of a token table. */
async function readJson(file: string, sources: AsyncGenerator<RecordSource[]>, reading: Reading) {
  let next = await sources.next()
  const table = next.done ? undefined : sampleTokenObjects(next.value)
  async function* readBatches() {
    try {
      for (; !next.done; next = await sources.next()) yield next.value
    } finally {
      await sources.return(undefined)
    }
  }
  return table ? readTokenObjects(file, readBatches(), table, reading) : readRecords(file, readBatches(), reading)
}

/** Whether this is a token table with gold and predicted tags side by side. */
export async function hasGoldColumn(file: string): Promise<boolean> {
  const table = sampleTable(splitHead(await readOpening(file)))
  return table !== undefined && inferLayout(table, { column: 'gold' }, { file }).hasPredictions
}

/** In a file without line feeds, carriage returns end the lines. */
async function readOpening(file: string): Promise<string> {
  const head = await readHead(file, HEAD_BYTES)
  return head.includes('\n') ? head : head.replaceAll('\r', '\n')
}

/** The lines of `head`, without one that it cuts short. */
function splitHead(head: string): string[] {
  const lines = head.split(/\r?\n/)
  return Buffer.byteLength(head) >= HEAD_BYTES - 3 && lines.length > 1 ? lines.slice(0, -1) : lines
}
