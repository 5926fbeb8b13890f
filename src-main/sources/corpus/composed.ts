import type { LinkedDocument } from './items'

/** The document with each accented letter as one character (NFC), as titles and aliases have it. */
export function composed(document: LinkedDocument): LinkedDocument {
  if (document.text.normalize() === document.text) return document
  let [text, reached] = ['', 0]
  const copyUpTo = (offset: number) => {
    text += document.text.slice(reached, offset).normalize()
    reached = offset
    return text.length
  }
  const links = document.links.map(({ start, end, target }) => ({ start: copyUpTo(start), end: copyUpTo(end), target }))
  copyUpTo(document.text.length)
  return { ...document, text, links }
}
