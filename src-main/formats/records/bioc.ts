// BioC's JSON, in which documents hold passages, passages may hold sentences, and offsets count from the document's start.
import { z } from 'zod'
import { UserError, type Place } from '@shared/errors'
import type { JsonObject } from '../format'
import { checked, isObject } from '../shape'

const annotationShape = z.object({
  infons: z.record(z.string(), z.unknown()).default({}),
  text: z.string().optional(),
  locations: z.array(z.object({ offset: z.int(), length: z.int() })),
})
const sentenceShape = z.object({
  offset: z.int().default(0),
  text: z.string().nullish(),
  annotations: z.array(annotationShape).default([]),
  relations: z.array(z.unknown()).default([]),
})
const passageShape = sentenceShape.extend({ sentences: z.array(sentenceShape).default([]) })
const documentShape = sentenceShape.extend({
  id: z.union([z.string(), z.number()]).optional(),
  passages: z.array(passageShape),
})

/** Whether `record` is a BioC document. A collection is a wrapper like any other. */
export function isBioC({ passages }: JsonObject): boolean {
  return Array.isArray(passages) && isObject(passages[0]) && 'offset' in passages[0] && 'infons' in passages[0]
}

/** A span record for each passage, or for each of its sentences. */
export function* expandBioC(record: JsonObject, place: Place): Generator<JsonObject> {
  const { id, passages, ...document } = checked(documentShape, record, place)
  const isDivided = ({ sentences, text, annotations }: z.infer<typeof passageShape>) =>
    sentences.length > 0 && !(text && annotations.length > 0)
  const parts = passages.flatMap((passage) => (isDivided(passage) ? passage.sentences : [passage]))
  const others = [document, ...passages.flatMap((passage) => (isDivided(passage) ? [passage] : passage.sentences))]
  if (others.some(({ annotations }) => annotations.length > 0))
    throw new UserError('"annotations" must all be in the BioC passages or sentences that hold their text.', place)
  for (const { offset, text, annotations, relations } of parts)
    if (text || annotations.length > 0)
      yield {
        fileid: id,
        text,
        spans: annotations.map((annotation) => convertAnnotation(annotation, offset)),
        relations: relations.length > 0 ? relations : document.relations,
      }
}

/** A discontinuous annotation gets no offsets, so that the reader reports it. */
function convertAnnotation({ infons, text, locations }: z.infer<typeof annotationShape>, offset: number): JsonObject {
  const [first] = locations
  if (!first || locations.length > 1) return { text, locations }
  const start = first.offset - offset
  const identifier = infons.identifier ?? infons.MESH ?? infons.MeSH
  return { ...infons, ...(identifier !== '-' && { link: identifier }), text, start, end: start + first.length }
}
