/** Anything that `normaliseTitle` might change. Most titles have none of it. */
const IRREGULAR = /^[a-z ]|[_%]|[^ -~]| {2}| $/
const OUTSIDE = /^(?:[a-z][a-z0-9+.-]*:\/\/|\/\/|(?:mailto|wikt|wiktionary):)/i
const INVISIBLE = /[\u200e\u200f\u202a-\u202e\ufeff]/g

/** A title as MediaWiki stores it: URL-decoded, with single spaces for underscores, and a capital first letter. */
export function normaliseTitle(title: string): string {
  if (!IRREGULAR.test(title)) return title
  const spaced = decodePercents(title)
    .replace(INVISIBLE, '')
    .replace(/[\s_\0]+/g, ' ')
    .trim()
  const [first = ''] = spaced
  const capital = first.toUpperCase()
  // A letter such as ß has no one-letter capital, and stays.
  return (capital.length === first.length ? capital + spaced.slice(first.length) : spaced).normalize()
}

/** The title that a link points at, or nothing for a link to the web, to Wiktionary or within the page. */
export function normaliseTarget(target: string): string | undefined {
  // A # before a space or the end belongs to a name such as C#.
  const fragment = target.search(/^#|#\S/)
  const title = normaliseTitle(fragment < 0 ? target : target.slice(0, fragment))
  return title && !OUTSIDE.test(title) ? title : undefined
}

export function decodePercents(text: string): string {
  return text.replace(/(?:%[0-9a-f]{2})+/gi, (run) => {
    try {
      return decodeURIComponent(run)
    } catch {
      return run
    }
  })
}
