import { outermost } from '@shared/sentence'
import type { FileWriter } from './format'
import { mergeMentions } from './mentions'
import { encodeTags } from './table/tags'

export const DOCUMENT_START = '-DOCSTART-'
const ESCAPED_MARKER = /^%(25)*2DDOCSTART-$/

/** With the tag of an entity, `-DOCSTART-` is a token. */
export function isDocumentStart(cells: string[], tokenColumn = 0): boolean {
  const isMarker =
    cells[tokenColumn] === DOCUMENT_START || cells[0]!.startsWith(`${DOCUMENT_START} `) || cells[0] === DOCUMENT_START
  return isMarker && !/^[BIESLU]-./.test(cells.at(-1)!)
}

/** A token spelled `-DOCSTART-` would begin a document, so its first character is percent-encoded. */
function escapeToken(token: string): string {
  if (token === DOCUMENT_START) return `%2D${token.slice(1)}`
  return ESCAPED_MARKER.test(token) ? `%25${token.slice(1)}` : token.replace(/\s/g, '_') || '_'
}

export function unescapeToken(token: string): string {
  return token[0] === '%' && ESCAPED_MARKER.test(token) ? decodeURIComponent(token) : token
}

export const conllWriter: FileWriter = {
  cannotHold: ['nested', 'spacedTokens', 'tokenless', 'articles', 'spacing', 'links', 'notes', 'unknown', 'origins'],

  record({ tokens, mentions }) {
    const tags = encodeTags(tokens.length, outermost(mergeMentions(mentions)))
    const rows = tokens.map((token, index) => `${escapeToken(token)}\t${tags[index]}\n`)
    return rows.length > 0 ? rows.join('') + '\n' : ''
  },
}
