import type { Split } from '@shared/annotation'
import type { Place } from '@shared/errors'
import type { FieldMapping, MappingReport } from '@shared/field-mapping'
import type { FormatName, OffsetUnit, WriteOptions } from '@shared/formats'
import type { Sentence } from '@shared/sentence'
import type { LossKind } from './losses'
import type { FolderKind } from '@main/files/output'

/** One record of a file. */
export interface Entry {
  sentence: Sentence
  place: Place
  format: FormatName
  /** The record is running text, which may hold many sentences. */
  isDocument?: boolean
  /** The split that the record gives itself. */
  split?: Split
}

export interface ReadSettings {
  /** What character offsets count. By default each record's own evidence decides. */
  unit?: OffsetUnit
  /** Which tags to take from a CoNLL file that ends in a gold and a predicted column. */
  column?: 'gold' | 'predicted'
  /** Cuts plain text into sentences. By default each line is one record. */
  splitText?: boolean
  /** The user's choice of fields and columns. Formats with fixed fields, such as 1k-WFB-g lines, ignore it. */
  mapping?: FieldMapping
}

/** Where a reader sends what it has to say about a file. */
export interface Listener {
  /** A span or a record is left out. A strict listener throws. */
  skip(reason: string, place: Place): void
  repair(reason: string, place: Place): void
  notice(text: string, place: Place): void
  reportMapping?(report: MappingReport): void
}

export interface Reading extends ReadSettings {
  listener: Listener
  /** The unit that earlier records proved, which settles a later tie. */
  provenUnit?: OffsetUnit
}

export type JsonObject = Record<string, unknown>

/** A format with one JSON object a record. */
export interface JsonFormat {
  recognises(record: JsonObject): boolean
  /** Throws a `UserError` when the whole record is unusable. */
  read(record: JsonObject, place: Place, reading: Reading): Entry
}

export type Sentences = Iterable<Sentence> | AsyncIterable<Sentence>

interface WriterBase {
  cannotHold: LossKind[]
  /** Throws a `UserError` for a sentence whose output would be over a limit. */
  checkRecord?(sentence: Sentence): void
}

export interface FileWriter extends WriterBase {
  /** One sentence's part of the file. `index` counts from 0. */
  record(sentence: Sentence, index: number, options: WriteOptions): string
  opening?: string
  closing?: string
  /** A second file that the other tool needs, which differs from the first in its ending. */
  companion?: { ending: string; content(labels: string[]): string }
}

export interface FolderWriter extends WriterBase {
  folder: FolderKind
  files(sentences: Sentences): AsyncIterable<[name: string, content: string]>
}

export type Writer = FileWriter | FolderWriter
