// Reads records from JSON, CSV or any other source. Each record's own fields show its format.
import { UserError, type Place } from '@shared/errors'
import { getRecordSplit } from '@main/held-out/split-names'
import type { Entry, JsonFormat, JsonObject, Listener, Reading } from '../format'
import { labelStudio } from '../label-studio'
import { MappingError } from '../mapping'
import { prodigy, ProdigyDataset } from '../prodigy'
import { isObject } from '../shape'
import { box4Types, ufet } from '../ufet'
import { wfb } from '../wfb'
import { expandRecord } from './fields'
import { RecordReader } from './record-reader'
import { SpanRowGrouper } from './span-rows'

/** One record before it is parsed. In an array many may share a line, so they are numbered as well. */
export interface RecordSource {
  place: Place
  number?: number
  /** It follows a blank line, or is the first of a list. */
  startsGroup?: boolean
  /** Throws a `UserError` for bad syntax. */
  parse(): unknown
}

/** The formats with fixed fields. Every other record goes to the `RecordReader`. */
const FORMATS: JsonFormat[] = [wfb, ufet, box4Types, labelStudio, prodigy]
const SAMPLE_LENGTH = 200

const findFormat = (record: JsonObject) => FORMATS.find((format) => format.recognises(record))

export async function* readRecords(
  file: string,
  batches: AsyncIterable<RecordSource[]>,
  outer: Reading,
): AsyncGenerator<Entry> {
  let number: number | undefined
  const addNumber = (reason: string) => (number ? `record ${number}: ${reason}` : reason)
  const listener: Listener = {
    skip: (reason, place) => outer.listener.skip(addNumber(reason), place),
    repair: (reason, place) => outer.listener.repair(addNumber(reason), place),
    notice: (text, place) => outer.listener.notice(text, place),
    reportMapping: (report) => outer.listener.reportMapping?.(report),
  }
  const reading = { ...outer, listener }
  const dataset = new ProdigyDataset(reading)
  const grouper = new SpanRowGrouper()
  let batch: RecordSource[] = []
  let index = 0
  const reader = new RecordReader(file, reading, () => sampleRecords(batch.slice(index, index + SAMPLE_LENGTH)))
  const entries: Entry[] = []

  /** A bad record costs only itself, but a `MappingError` concerns the whole file. */
  function reportErrors(place: Place, action: () => void): void {
    try {
      action()
    } catch (error) {
      if (!(error instanceof UserError) || error instanceof MappingError) throw error
      outer.listener.skip(error.reason.startsWith(addNumber('')) ? error.reason : addNumber(error.reason), place)
    }
  }
  function addEntry(record: JsonObject, place: Place, format?: JsonFormat): void {
    if (format === prodigy && ProdigyDataset.holds(record)) return dataset.add(record, place)
    const entry = format ? format.read(record, place, reading) : reader.readRecord(record, place)
    const split = getRecordSplit(record)
    if (split) entry.split = split
    entries.push(entry)
  }
  function addValue(value: unknown, place: Place): void {
    const format = isObject(value) ? findFormat(value) : undefined
    if (format) return addEntry(value as JsonObject, place, format)
    for (const child of expandRecord(value, place))
      for (const ready of grouper.addRecord(child, place))
        reportErrors(ready.place, () => addEntry(ready.record, ready.place, findFormat(ready.record)))
  }

  for await (batch of batches) {
    for (index = 0; index < batch.length; index++) {
      const source = batch[index]!
      number = source.number
      const { place } = source
      reportErrors(place, () => addValue(source.parse(), place))
      // Only a wrapper gives more than one entry.
      if (entries.length === 1) yield entries.pop()!
      else yield* entries.splice(0)
    }
  }
  number = undefined
  for (const { record, place } of grouper.flush()) reportErrors(place, () => addEntry(record, place))
  for (const { place, read } of dataset.listReaders()) reportErrors(place, () => entries.push(read()))
  reader.finishFile()
  yield* entries
}

/** The first general records of `sources`. Bad ones are reported when they are read. */
function sampleRecords(sources: RecordSource[]): JsonObject[] {
  const sample: JsonObject[] = []
  const grouper = new SpanRowGrouper()
  for (const source of sources) {
    const { place } = source
    try {
      for (const child of expandRecord(source.parse(), place)) {
        if (!findFormat(child)) sample.push(...grouper.addRecord(child, place).map(({ record }) => record))
        if (sample.length >= SAMPLE_LENGTH) return sample
      }
    } catch (error) {
      if (!(error instanceof UserError)) throw error
    }
  }
  return sample
}
