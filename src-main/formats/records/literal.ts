// Parses JSON, or data as Python prints it: tuples, single quotes, None, and NumPy's arrays and scalars.

const TOKEN = new RegExp(
  [
    String.raw`(?<skipped>[\s,:]+|#[^\n]*|dtype=['"<\w]+|(?:np|numpy)\.\w+(?=\()|array(?=\())`,
    String.raw`[ur]?(?<quote>"""|'''|["'])`,
    String.raw`(?<number>-?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?)`,
    String.raw`(?<constant>True|False|None|true|false|null|nan|NaN)`,
    String.raw`(?<bracket>[[\](){}])`,
  ].join('|'),
  'y',
)
const CONSTANTS: Record<string, unknown> = { True: true, true: true, False: false, false: false }
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', f: '\f', b: '\b', v: '\v', a: '\x07', '\n': '' }
const CLOSERS: Record<string, string> = { '[': ']', '(': ')', '{': '}' }
const MAX_DEPTH = 100

/** The index after the string that `quote` opened just before `start`, or -1 if its line or `source` ends first. */
export function findStringEnd(source: string, start: number, quote: string): number {
  for (let index = start; index < source.length; index++) {
    const character = source[index]
    if (character === '\\') index++
    else if (character === quote[0] && source.startsWith(quote, index)) return index + quote.length
    else if (character === '\n' && quote.length === 1) break
  }
  return -1
}

function unescapeString(body: string): string {
  return body.replace(
    /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U(?:000[\da-fA-F]|0010)[\da-fA-F]{4}|.)/gs,
    (all, code: string) =>
      code.length > 1
        ? String.fromCodePoint(parseInt(code.slice(1), 16))
        : (ESCAPES[code] ?? (/['"\\/]/.test(code) ? code : all)),
  )
}

/** Commas are optional, as NumPy prints none. Returns `undefined` unless all of `source` is one value. */
export function parsePythonLiteral(source: string): unknown {
  const stack: { opener: string; items: unknown[]; isCall?: boolean }[] = [{ opener: '', items: [] }]
  let isCall = false
  for (let index = 0; index < source.length;) {
    TOKEN.lastIndex = index
    const match = TOKEN.exec(source)
    if (!match) return undefined
    const { quote, number, constant, bracket } = match.groups!
    const { items } = stack.at(-1)!
    index = TOKEN.lastIndex
    if (quote) {
      const end = findStringEnd(source, index, quote)
      if (end < 0) return undefined
      const body = source.slice(index, end - quote.length)
      items.push(match[0][0] === 'r' ? body : unescapeString(body))
      index = end
    } else if (number) items.push(Number(number))
    else if (constant) items.push(CONSTANTS[constant] ?? null)
    else if (bracket && bracket in CLOSERS) {
      if (stack.push({ opener: bracket, items: [], isCall }) > MAX_DEPTH) return undefined
    } else if (bracket) {
      const closed = stack.pop()!
      if (CLOSERS[closed.opener] !== bracket || (bracket === '}' && items.length % 2 === 1)) return undefined
      stack.at(-1)!.items.push(bracket === '}' ? toObject(items) : closed.isCall ? items[0] : items)
    }
    isCall = /^(np|numpy|array)/.test(match[0])
  }
  return stack.length === 1 && stack[0]!.items.length === 1 ? stack[0]!.items[0] : undefined
}

function toObject(items: unknown[]): Record<string, unknown> {
  return Object.fromEntries(items.flatMap((key, index) => (index % 2 === 0 ? [[String(key), items[index + 1]]] : [])))
}

/** The list or object that a cell of a spreadsheet spells, or else the cell itself. */
export function parseCell(cell: string): unknown {
  if (!/^\s*[[{]/.test(cell) || !/[\]}]\s*$/.test(cell)) return cell
  try {
    return JSON.parse(cell)
  } catch {
    return parsePythonLiteral(cell) ?? cell
  }
}
