// A hierarchy file needs no header, so a title above its types can only be told by how it differs from them.
import { CODE_FENCE } from '@main/sources/table'
import { foldTypeName } from '@shared/spellings'

const MAX_TITLE_LINES = 5
const TITLE_WORDS = /\b(types|labels|hierarchy|taxonomy|ontology|tagset)\b|:$/i
const LONE_HEADER = /^((entity )?types?|labels?)$/i

interface HeadLine {
  line: number
  /** Without the empty ones at the end. */
  cells: string[]
  name: string
  followsBlank: boolean
}

/**
 * The number of the last title line in `head`, or 0 if it has none. A header of one word under a title counts as part
 * of it. A file that begins with a `#` comment has no title.
 */
export function findTitleEnd(head: string, separator: string | RegExp): number {
  if (head.trimStart().startsWith('#')) return 0
  const lines = parseHeadLines(head, separator)
  for (let count = Math.min(MAX_TITLE_LINES, lines.length - 1); count > 0; count--) {
    const [titles, body] = [lines.slice(0, count), lines.slice(count)]
    const header = body.length > 1 && isLoneHeader(body[0]!.cells) ? body[0] : undefined
    if (titles.every((title) => couldBeTitle(title.cells) && (header ?? differsFromBody(title.name, body))))
      return (header ?? titles.at(-1)!).line
  }
  return lines.length > 1 &&
    isLoneHeader(lines[0]!.cells) &&
    lines.slice(1).every((line) => isPath(line) && !isEdge(line))
    ? lines[0]!.line
    : 0
}

function parseHeadLines(head: string, separator: string | RegExp): HeadLine[] {
  let followsBlank = false
  return head.split(/\r\n?|\n/).flatMap((text, index) => {
    const quoted = /^\s*"((?:[^"]|"")*)"[\s,;|]*$/.exec(text)?.[1]
    const all = quoted ? [quoted] : text.split(separator).map((cell) => cell.trim().replace(/^"|"$/g, ''))
    const cells = all.slice(0, all.findLastIndex(Boolean) + 1)
    const line = { line: index + 1, cells, name: cells[0] ?? '', followsBlank }
    followsBlank = cells.length === 0
    return followsBlank || line.name.startsWith('#') || CODE_FENCE.test(line.name) ? [] : [line]
  })
}

export const isLoneHeader = (cells: string[]): boolean => cells.length === 1 && LONE_HEADER.test(cells[0]!)
const isPath = ({ name }: { name: string }) => name.startsWith('/')
const isEdge = ({ name }: { name: string }) => name.includes('->')
const isLowercaseWord = (name: string) => /^[^\s\p{Lu}]+$/u.test(name)

/** Whether a first line with these cells is a title in any file. */
export function couldBeTitle([name = '', ...others]: string[]): boolean {
  return name !== '' && others.length === 0 && !isPath({ name }) && !isEdge({ name }) && !isLowercaseWord(name)
}

function differsFromBody(title: string, body: HeadLine[]): boolean {
  const key = foldTypeName(title)
  const isNamedBelow = body.some(({ name }) => name.split('->').some((end) => foldTypeName(end.trim()) === key))
  if (isNamedBelow) return false
  if (body.every(isPath) || TITLE_WORDS.test(title)) return true
  if (!/^\P{Ll}\S* /u.test(title) || body.length < 2) return false
  return (
    body.every((line) => isEdge(line) || line.cells.length > 1) ||
    body.every(({ name }) => isLowercaseWord(name)) ||
    body.every(({ followsBlank }, index) => followsBlank === (index === 0))
  )
}
