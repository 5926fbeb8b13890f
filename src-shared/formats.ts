import type { Place } from './errors'
import type { MappingReport } from './field-mapping'

/** Every format that Handbox reads, by the name shown to users. */
export const FORMAT_TITLES = {
  wfb: '1k-WFB-g lines',
  handbox: 'Handbox lines',
  conll: 'CoNLL',
  doccano: 'doccano',
  'label-studio': 'Label Studio',
  prodigy: 'Prodigy',
  brat: 'brat',
  ufet: 'UFET',
  box4types: 'Box4Types',
  webanno: 'WebAnno TSV 3',
  pubtator: 'PubTator',
  spans: 'Span records',
  table: 'Token table',
  text: 'Plain text',
} as const

export type FormatName = keyof typeof FORMAT_TITLES

export const EXPORT_FORMATS = ['wfb', 'handbox', 'conll', 'doccano', 'label-studio', 'prodigy', 'brat', 'ufet'] as const
export type ExportFormat = (typeof EXPORT_FORMATS)[number]

/** brat's is empty because it is a folder. */
export const FILE_ENDINGS: Record<ExportFormat, string> = {
  wfb: '.jsonl',
  handbox: '.jsonl',
  conll: '.conll',
  doccano: '.jsonl',
  'label-studio': '.json',
  prodigy: '.jsonl',
  brat: '',
  ufet: '.jsonl',
}

/** What a character offset counts. In "👍🏽 Paris" the name starts at 3, 5 and 2. */
export const OFFSET_UNITS = ['code-points', 'utf-16', 'graphemes'] as const
export type OffsetUnit = (typeof OFFSET_UNITS)[number]

export const UNIT_WORDS = { 'code-points': 'code points', 'utf-16': 'UTF-16 units', graphemes: 'graphemes' }

export interface WriteOptions {
  /** Keeps one type a span: the deepest, and of those the first. */
  flatten?: boolean
  /** Counts doccano offsets as its web page does, not in code points. */
  utf16?: boolean
}

/** A fault in a file. The span or record was either left out or mended. */
export interface Problem extends Place {
  outcome: 'skipped' | 'repaired'
  reason: string
}

/** Something that is no fault but that the user should know, with where it was first met. */
export interface Notice extends Place {
  text: string
  count: number
}

export interface ReadReport {
  formats: FormatName[]
  records: number
  mentions: number
  skipped: number
  repaired: number
  /** The first few hundred of each outcome. */
  problems: Problem[]
  notices: Notice[]
  /** For the first file whose fields or columns are open to choice. */
  mapping?: MappingReport
}

/** Something that a format cannot hold, and how many sentences or mentions have it. */
export interface Loss {
  what: string
  count: number
  unit: 'sentence' | 'mention'
}
