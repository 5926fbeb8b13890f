// Cuts one line of a token table into cells. A CSV parser does not fit: in CoNLL a quotation mark is a token.

export interface Dialect {
  delimiter: '\t' | ' ' | ',' | ';' | '|'
  /** A spreadsheet wrote the file, so a cell may be in quotation marks. */
  isQuoted: boolean
}

export function splitCells(text: string, { delimiter, isQuoted }: Dialect): string[] {
  const first = text.indexOf(delimiter)
  // Most tables have two columns, and slicing is several times faster than splitting.
  if (delimiter === '\t' && !isQuoted && first >= 0 && first === text.lastIndexOf(delimiter))
    return [text.slice(0, first).trim(), text.slice(first + 1).trim()]
  // Files that were edited by hand mix tabs and spaces.
  const isSpaced =
    delimiter === ' ' || (delimiter === '\t' && !text.includes('\t') && / (O|[BIESLU]-\S+)\s*$/.test(text))
  if (isSpaced) return text.split(text.includes('\t') ? /[ \t]/ : ' ').filter((cell) => cell.trim())
  // The rule under a Markdown table's header.
  if (delimiter === '|' && /^[|\s:-]+$/.test(text) && /-{3}.*\|.*-{3}/.test(text.slice(0, 500))) return ['']
  const cells = text.split(delimiter)
  return (isQuoted && text.includes('"') ? unquoteCells(cells, delimiter) : cells).map((cell) => cell.trim())
}

const MAX_DELIMITERS_IN_CELL = 50

/** Rejoins the pieces of each quoted cell. A quotation mark that opens no well-formed cell is text. */
function unquoteCells(pieces: string[], delimiter: string): string[] {
  const cells: string[] = []
  for (let start = 0; start < pieces.length; start++) {
    let cell = pieces[start]!
    const limit = cell.trimStart().startsWith('"') ? Math.min(pieces.length, start + MAX_DELIMITERS_IN_CELL) : 0
    for (let end = start; end < limit; end++) {
      const joined = pieces
        .slice(start, end + 1)
        .join(delimiter)
        .trim()
      const inner = joined.slice(1, -1)
      if (joined.length < 2 || !joined.endsWith('"') || inner.replaceAll('""', '').includes('"')) continue
      cell = inner.replaceAll('""', '"')
      start = end
      break
    }
    cells.push(cell)
  }
  return cells
}

/** The dialects that `lines` may be in, the likeliest first. */
export function listDialects(lines: string[]): Dialect[] {
  const filled = lines.filter((line) => line.trim() && !line.startsWith('#'))
  const isCommon = (delimiter: string) => filled.filter((line) => line.includes(delimiter)).length * 2 >= filled.length
  const hasLoneQuote = filled.some((line) => /(^|\t)"(\t|$)/.test(line))
  const hasQuotedCell = filled.some((line) => /(^|\t)(""""|"[,;O]"|"[BI]-\w+")(\t|$)/.test(line))
  if (isCommon('\t')) return [{ delimiter: '\t', isQuoted: hasQuotedCell && !hasLoneQuote }]
  const delimiters = ([',', ';', '|', ' '] as const).filter(isCommon)
  return delimiters.map((delimiter) => ({ delimiter, isQuoted: delimiter !== ' ' }))
}
