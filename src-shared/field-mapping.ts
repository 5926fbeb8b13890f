import { z } from 'zod'

export const SPAN_ENDS = ['exclusive', 'inclusive'] as const

const fieldName = z.string().min(1).max(1000)

/**
 * How the fields of a span record or the columns of a token table are read. A column is given by its name or by its
 * number from 1. Each property that is absent is inferred from the file.
 */
export const fieldMappingSchema = z.object({
  /** The field that holds the text or the tokens. */
  textField: fieldName.optional(),
  /** The fields that hold the spans or the tags. */
  annotationFields: z.array(fieldName).max(100).optional(),
  /** The field of a span, or the feature of a WebAnno layer, that holds its type. */
  typeField: fieldName.optional(),
  /** The column whose value changes where a sentence begins. */
  sentenceField: fieldName.optional(),
  /** The tag that each number stands for, from 0. */
  tagNames: z.array(fieldName).max(100_000).optional(),
  /** Whether the end offset of a span is its last position or the one after it. */
  spanEnd: z.enum(SPAN_ENDS).optional(),
  /** Reads the file as unannotated prose, whatever it resembles. */
  plainText: z.boolean().optional(),
})
export type FieldMapping = z.infer<typeof fieldMappingSchema>

export interface FieldSample {
  name: string
  /** The first values of the field, shortened for display. */
  sample: string
}

/** The mapping that a file was read with, and the choices that the user has. */
export interface MappingReport {
  file: string
  fields: FieldSample[]
  /** The candidates for `typeField`. */
  spanFields: FieldSample[]
  /** The properties of a mapping that apply to this file. */
  settings: (keyof FieldMapping)[]
  applied: FieldMapping
}
