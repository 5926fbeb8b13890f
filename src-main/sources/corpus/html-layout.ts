// Which parts of an HTML page are prose.

const words = (text: string) => new Set(text.split(/\s+/))

/** Elements that end a paragraph. */
export const BLOCKS = words(`address article aside blockquote body caption center dd details div dl dt fieldset figure
  footer form h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table td th tr ul`)

const NEVER_PROSE = words(`aside audio button canvas caption dialog figure footer h2 h3 h4 h5 h6 iframe label math nav
  noscript object pre rp rt script select style svg template textarea th video`)
const NEVER_PROSE_ROLES = words('navigation banner contentinfo complementary search note doc-noteref doc-endnotes')
const NEVER_PROSE_CLASSES = words(`reference references mw-ref reflist footnote-ref footnotes noprint mw-editsection
  navbox infobox sidebar hatnote dablink rellink thumb gallery toc metadata shortdescription mw-empty-elt sortkey
  autonumber error breadcrumb breadcrumbs headerlink sr-only visually-hidden`)
/** On a wiki these hold references, bibliographies and data far more often than sentences. */
const NOT_WIKI_PROSE = words('table ul ol dl')
const UNRENDERED_CLASSES = words('mwe-math-element texhtml IPA')

export type Attributes = Record<string, string | undefined>

const hasClass = (attributes: Attributes, classes: Set<string>) =>
  attributes.class?.split(' ').some((name) => classes.has(name)) ?? false

/** A formula or a pronunciation. */
export function isUnrendered(name: string, attributes: Attributes): boolean {
  return name === 'math' || hasClass(attributes, UNRENDERED_CLASSES)
}

export function isSkipped(name: string, attributes: Attributes, isWiki: boolean): boolean {
  return (
    NEVER_PROSE.has(name) ||
    (isWiki && NOT_WIKI_PROSE.has(name)) ||
    NEVER_PROSE_ROLES.has(attributes.role ?? '') ||
    hasClass(attributes, NEVER_PROSE_CLASSES) ||
    attributes.id === 'coordinates' ||
    attributes.hidden !== undefined ||
    /display: ?none/.test(attributes.style ?? '')
  )
}

/** Where a page marks its content, the rest of it is left out. */
export function isContent(name: string, attributes: Attributes): boolean {
  return name === 'main' || name === 'article' || attributes.role === 'main' || attributes.id === 'mw-content-text'
}

export function marksDisambiguation({ id, property }: Attributes): boolean {
  return property === 'mw:PageProp/disambiguation' || id === 'disambigbox' || id === 'disambig'
}

/** Pages as MediaWiki serves them, and as its Parsoid renders them for dumps. */
export function isWikiHtml(html: string): boolean {
  return /<meta name="generator" content="MediaWiki|<[^<>]{1,200}(?:mw-parser-output|mw-content-text|mediawiki\.org\/rdf)/.test(
    html,
  )
}
