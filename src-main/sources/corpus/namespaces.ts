/** What a link with a prefix is: one that shows nothing in the text, or one that leads to something else than an article. */
export type PrefixKind = 'hidden' | 'other'

const FILE = 6
const CATEGORY = 14
const HIDDEN = ['file', 'image', 'category']
const OTHER = `media special talk user wikipedia wp project mediawiki template help portal draft module timedtext
  wikt wiktionary wikisource wikiquote wikibooks wikinews wikiversity wikivoyage wikispecies wikidata commons meta`

/** The prefixes that set a title apart from the articles: English ones, and those that a dump lists. */
export class Namespaces {
  private readonly kinds = new Map<string, PrefixKind>([
    ...HIDDEN.map((name) => [name, 'hidden'] as const),
    ...OTHER.split(/\s+/).map((name) => [name, 'other'] as const),
  ])

  declare(number: number, name: string): void {
    if (name) this.kinds.set(name.toLowerCase(), number === FILE || number === CATEGORY ? 'hidden' : 'other')
  }

  /** Nothing for an article, which may well have a colon in its title. */
  kindOf(title: string): PrefixKind | undefined {
    const colon = title.indexOf(':')
    if (colon < 0) return undefined
    const prefix = title.slice(0, colon).replaceAll('_', ' ').trim().toLowerCase()
    // A page saved on its own does not say what its wiki calls files and categories.
    if (
      /^[ck]at[eé]gor\p{L}*$/u.test(prefix) ||
      /\.(jpe?g|png|gif|svg|tiff?|webp|og[gav]|webm)$/i.test(title.trimEnd())
    )
      return 'hidden'
    return this.kinds.get(prefix) ?? (prefix.endsWith(' talk') ? 'other' : undefined)
  }
}
