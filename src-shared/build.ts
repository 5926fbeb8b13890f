import type { Decision } from './decisions'
import type { FieldMapping } from './field-mapping'
import type { Mention, Sentence, Span } from './sentence'

export const BUILD_MODES = ['hands', 'no-selection', 'naive'] as const
export type BuildMode = (typeof BUILD_MODES)[number]

export interface BuildSettings {
  /** Shorter paragraphs, in characters, are skipped. */
  shortestParagraph: number
  /** Shorter sentences, in tokens, are rejected. */
  shortestSentence: number
  /** An untyped page is a common word when more than this many links to it are lowercase... */
  lowercaseLinks: number | 'auto'
  /** ...and they are more than this share of its links. */
  lowercaseShare: number
  /** How many of the corpus's commonest first words may open a sentence unlinked. */
  starters: number
  /** Adds no link on part of a longer name or on an adjective, and joins a person's first and last names. */
  wholeNames: boolean
  /** Marks titles, and words that the knowledge base cannot judge, as unknown. */
  markDoubts: boolean
  /** Takes further names of a page from the text of the corpus's links. */
  learnedAliases: boolean
  /** Types an article that the knowledge base lacks by its first sentence. */
  subjectTypes: boolean
  /** Keeps a sentence that holds unlinked names, with those marked unknown, if it also holds a mention. */
  keepRejected: boolean
  /** Keeps the capitalised name of an untyped page as a mention with no labels. */
  untypedMentions: boolean
  /** How many names of each type to take from the knowledge base, for the typer. */
  namesPerType: number
}

export const PAPER_SETTINGS: BuildSettings = {
  shortestParagraph: 100,
  shortestSentence: 6,
  lowercaseLinks: 'auto',
  lowercaseShare: 0.5,
  starters: 150,
  wholeNames: false,
  markDoubts: false,
  learnedAliases: false,
  subjectTypes: false,
  keepRejected: false,
  untypedMentions: false,
  namesPerType: 0,
}

export const DEFAULT_SETTINGS: BuildSettings = {
  ...PAPER_SETTINGS,
  wholeNames: true,
  markDoubts: true,
  learnedAliases: true,
  subjectTypes: true,
  namesPerType: 150,
}

export interface BuildOptions {
  /** Files or folders of linked text. */
  corpus: string[]
  kb: string[]
  /** `figer`, the default, or a hierarchy file. */
  types?: string
  typeMap?: string
  mode?: BuildMode
  /** Files of sentences that must stay out of the silver data. */
  exclude?: string[]
  /** The fields or columns of the files in `exclude`. */
  mapping?: FieldMapping
  settings?: Partial<BuildSettings>
  /** What was settled in review, oldest first. */
  decisions?: Decision[]
  /** The folder to write. */
  out: string
  /** Allows `out` to hold a finished build. */
  overwrite?: boolean
  /** By default every core that there is memory for. The output does not depend on it. */
  threads?: number
  /** Leaves the indexes in `out`, so that building again from the same sources need only label. */
  keepWork?: boolean
}

/** The files of a build's folder. The report is written last, so a folder without one is unfinished. */
export const BUILD_FILES = {
  sentences: 'sentences.jsonl',
  names: 'names.jsonl',
  rejected: 'rejected.jsonl',
  dropped: 'dropped-links.jsonl',
  articles: 'articles.jsonl',
  report: 'report.json',
} as const

export const SKIP_REASONS = {
  'not-an-article': 'It is not an article',
  disambiguation: 'It is a disambiguation page',
  oversized: 'It is too large',
  'too-nested': 'It is nested too deeply',
  'unrecognised-file': 'It is a file that holds no linked text',
} as const
export type SkipReason = keyof typeof SKIP_REASONS

export const DROP_REASONS = {
  untyped: 'The knowledge base gives its target no type',
  'not-a-name': 'Its text is not a name of its target',
  'non-entity': 'Its target is a common word, not an entity',
  misaligned: 'It does not lie on whole tokens of one sentence',
  reviewed: 'It was rejected in review',
} as const
export type DropReason = keyof typeof DROP_REASONS

export const REJECT_REASONS = {
  malformed: 'It is too short, or not a whole sentence',
  'first-word': 'Its first word may be an unlinked name',
  capitalised: 'It holds an unlinked capitalised word',
} as const
export type RejectReason = keyof typeof REJECT_REASONS

/** Where a candidate name came from. */
export const NAME_SOURCES = {
  title: 'the title of its page',
  alias: 'an alias or redirect',
  learned: 'the text of other links',
  'last-name': 'a last name',
  'first-name': 'a first name',
  lowercase: 'a name in lowercase',
  review: 'a name typed in review',
} as const
export type NameSource = keyof typeof NAME_SOURCES

export interface SilverMention extends Mention {
  link: string
  /** For an added mention, where `matchedName` came from. */
  nameSource?: NameSource
  /** What the link was before a decision in review applied to it. */
  reviewed?: { name: string; entity: string; start: number }
}

/** A line of sentences.jsonl or rejected.jsonl. */
export interface SilverSentence extends Sentence {
  fileid: string
  pid: number
  senid: number
  mentions: SilverMention[]
  /** Why stage III rejected it, or would have but for `keepRejected`. */
  reason?: RejectReason
  /** The unlinked names that it holds, each with its page where the article links to one. */
  blockers?: (Span & { link?: string })[]
}

/** A line of articles.jsonl: how many bytes of each file, in turn, are this article's. */
export interface ArticleEntry {
  title: string
  bytes: { sentences: number; rejected: number; dropped: number }
  /** Digests of the article's excluded sentences, and of its title if an excluded sentence gave that as its id. */
  excluded?: string[]
}

/** A line of dropped-links.jsonl. `start` and `end` are the tokens that the link touched. */
export interface DroppedLink extends Span {
  fileid: string
  pid: number
  senid: number
  anchor: string
  link: string
  reason: DropReason
}

export interface Overlap {
  hands: number
  naive: number
  both: number
}

export interface BuildReport {
  format: 1
  mode: BuildMode
  settings: BuildSettings
  kb: { entries: number; redirects: number; unmappedTypes: { type: string; entries: number }[] }
  /** Things for the user to know, as sentences. */
  warnings: string[]
  documents: { read: number; skipped: Record<string, number> }
  /** Stage I: links in the paragraphs that were used. */
  links: { found: number; kept: number; dropped: Record<DropReason, number> }
  /** Stage II: entity links added, in kept and rejected sentences alike. */
  added: number
  /** Stage III. */
  sentences: {
    found: number
    kept: number
    withMentions: number
    /** Those kept only by `keepRejected`. */
    partial: number
    excluded: number
    rejected: Record<RejectReason, number>
  }
  /** The rest describes the kept sentences. */
  tokens: number
  mentions: { total: number; original: number; added: number }
  /** Mentions of each type of the hierarchy, in its order. */
  types: Record<string, number>
  /** The paper's comparison with naive distant supervision on the same sentences. */
  comparison: { mentions: Overlap; entities: Overlap }
  /** The review decisions that it was built with. */
  decisions: Decision[]
}
