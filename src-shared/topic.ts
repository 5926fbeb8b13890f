/** What to fetch from Wikipedia and Wikidata. */
export interface Topic {
  /** Titles or addresses of articles and categories. */
  pages: string[]
  /** How many levels of subcategories to enter. */
  depth: number
  /** The most articles to fetch. */
  limit: number
}

export interface TopicSummary {
  articles: number
  /** The articles and the pages that they link to. */
  entities: number
  /** Those of them to which Wikidata gives a type. */
  typed: number
  requests: number
  warnings: string[]
}

export const TOPIC_DEFAULTS = { depth: 1, limit: 300 }
/** Past these, a dump is quicker, and kinder to Wikimedia's servers. */
export const TOPIC_LIMITS = { depth: 5, limit: 20_000 }
