// Forms that no reader takes. They would otherwise pass for plain text, and lose their annotations without a word.
import { UserError } from '@shared/errors'
import type { Reading } from './format'
import { MappingError } from './mapping'
import { brief } from './shape'

const BINARY: [RegExp, string][] = [
  [/^PK.\x04/s, 'this is a zip archive or a workbook. Unpack it and name the folder, or save it as CSV.'], // eslint-disable-line no-control-regex
  [/^(PAR1|ARROW1).*\0/s, 'this is a Parquet or Arrow file. Export its rows as JSON lines.'],
  [/\0/, "this is not UTF-8 text. Save the file as UTF-8; export spaCy's .spacy files with Doc.to_json."],
]

const OTHER_FORMATS: [RegExp, string][] = [
  [/^\s*<(\?xml|!doctype|html)/i, 'this is XML or HTML. Export the annotations as CoNLL, brat or WebAnno TSV 3.'],
  [/^#FORMAT=|^ ?# webanno\.|^#id=\d+\s+#text=/, 'this version of WebAnno TSV cannot be read. Export version 3.'],
  [/^## intent: ?\S+\r?\n- /m, "this is Rasa's Markdown, with entities as inline brackets. Convert it to Rasa's JSON."],
  [/^T\d+\t\S+ \d+ \d+[;\t]/, 'these are brat annotations. Name the file NAME.ann, beside its text NAME.txt.'],
]

/** Signs of annotations inside a text. */
const INLINE_MARKUP: [RegExp, string][] = [
  [
    /<(ENAMEX|TIMEX|NUMEX|START:|(?:entity|ne|mark) \w+=)|<([A-Z][A-Z_]{2,30}|per(?:son|sName)?|loc(?:ation)?|org\w{0,10}|e1)>[^<]{1,200}<\/\2>/,
    'inline XML tags',
  ],
  [
    /\[[^\][]{1,200}\](\([A-Z][A-Z_]{2,30}\)|\{"entity")|\[(PER|LOC|ORG|GPE|MISC)\w* [^\][]{1,200}\]|^\s*- intent: /,
    'inline brackets',
  ],
  // YEDDA's "[@Oslo#City*]" and MASSIVE's "[city : oslo]".
  [/\[[@$][^\][#]{1,200}#[\w-]{1,50}\*\]|\[[a-z_]{3,30} : [^\][]{1,200}\]/, 'inline brackets'],
]

/** Signs of annotations in one line of a file. */
const MARKUP: [RegExp, string][] = [
  ...INLINE_MARKUP,
  [
    /["'](start|start_offset|entities|ner_tags)["']+\s*:|[[(]\d+, ?\d+, ?["']/,
    'spans in a syntax that is not JSON, Python or CSV',
  ],
  [
    /(^|[\s,;:|/])[BI]-[A-Z]{3,}\w*($|[\s,;|])|\S\tO$|^[^\s,;|]+[,;|]O$|^\S+\t[BI]\t/,
    'tags such as B-PER, but not in even columns',
  ],
  [
    /(^|[\t,;|])\d{1,7}[\t,;|]\d{1,7}[\t,;|](?:[^\t,;|]+[\t,;|])?[A-Z][A-Za-z_]{2,}($|[\t,;|])/,
    'offsets and types without a header that names them',
  ],
  [
    /^\d{1,7}\t\d{1,7}\t[^\t]+\t\/\w|^\d{1,7},\d{1,7}(,\d{1,7}){0,2} (G#\w|[A-Z]{3,}($|\|))/,
    'offsets and types without a header that names them',
  ],
]
const MIN_MARKED_SHARE = 0.2
const MAX_SEARCHED_LENGTH = 5000

export function checkBinary(head: string, file: string): void {
  const reason = BINARY.find(([pattern]) => pattern.test(head))?.[1]
  if (reason) throw new UserError(reason, { file })
}

/** The first of `texts` that has annotations in one of `forms`, if enough of them have. */
function findMarkup(texts: string[], forms: [RegExp, string][]): { text: string; reason: string } | undefined {
  for (const [pattern, form] of forms) {
    const marked = texts.filter((text) => pattern.test(text))
    if (marked.length > 0 && marked.length >= MIN_MARKED_SHARE * texts.length)
      return {
        text: marked[0]!,
        reason: `${brief(marked[0])} holds annotations as ${form}, which cannot be read. Convert them to span records or to a token table.`,
      }
  }
  return undefined
}

/** Refuses records without spans whose `texts` have annotations inside them. */
export function checkInlineMarkup(texts: unknown[], file: string): void {
  const openings = texts.filter((text) => typeof text === 'string').map((text) => text.slice(0, MAX_SEARCHED_LENGTH))
  const markup = findMarkup(openings, INLINE_MARKUP)
  if (markup) throw new MappingError(`${markup.reason} Or read only the text (--annotation-fields "").`, { file })
}

export const hasTableExtension = (file: string) => /\.(conll\w*|\w+_conll|bio|bioes|bilou|iob2?|io)$/i.test(file)

/** Refuses a file that no reader recognized, unless it is prose or, with `isTable`, a table that may be mapped. */
export function checkProse(head: string, file: string, { listener }: Reading, isTable: boolean): void {
  const reason = OTHER_FORMATS.find(([pattern]) => pattern.test(head))?.[1]
  if (reason) throw new UserError(reason, { file })
  if (isTable) return
  const refuse = (cause: string, line?: number) => {
    listener.reportMapping?.({ file, fields: [], spanFields: [], settings: ['plainText'], applied: {} })
    throw new MappingError(`${cause} If the file is prose, read it as plain text (--plain-text).`, { file, line })
  }
  const allLines = head.split(/\r?\n/)
  const lines = allLines.filter((line) => line.trim()).slice(0, 200)
  const markup = findMarkup(lines, MARKUP)
  if (markup) refuse(markup.reason, allLines.indexOf(markup.text) + 1)
  if (hasTableExtension(file) && lines.length > 0)
    refuse('no column of tags was found. Give a token on each line, and beside it a tag such as O or B-PER.')
  if (lines.length > 1 && lines.slice(0, 5).every((line) => /\S\t/.test(line)))
    listener.notice('The file has columns but no tags, so all of it is read as plain text', { file })
}
