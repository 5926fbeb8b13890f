import { z } from 'zod'
import { endpoint } from './contract'

/** What a change to the types touches. */
export interface TypeImpact {
  /** The change in words, as the history names it. */
  step: string
  /** The type that the change makes or ends at. */
  focus?: string
  /** How many types there are afterwards. */
  types: number
  addedTypes: number
  /** Types that are renamed or removed. */
  changedTypes: number
  /** Types that a loaded file lacks, kept because annotations use them. */
  keptTypes: number
  /** Annotated spans whose types change, over all layers, and the sentences that they are in. */
  spans: number
  sentences: number
  /** Those of the spans that are left with no type, and so go. */
  removedSpans: number
  /** Suggested spans of the type in sentences that are not gold yet. A load does not count them. */
  suggestions: number
  /** Old names that come into use again, with what builds and models have meant by them until now. */
  reusedNames: { label: string; meant: string[] }[]
}

const label = z.string()
const definition = z.string().max(2000)

const change = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('add'), name: z.string(), parent: label.optional(), definition }),
  z.object({ kind: z.literal('define'), label, definition }),
  z.object({ kind: z.literal('rename'), label, name: z.string() }),
  z.object({ kind: z.literal('move'), label, parents: z.array(label) }),
  z.object({ kind: z.literal('merge'), label, into: label }),
  z.object({ kind: z.literal('delete'), label }),
  /** `source` is a file, or `figer` for the built-in types. */
  z.object({ kind: z.literal('load'), source: z.string().trim().min(1) }),
])
export type TypeRequest = z.infer<typeof change>

export const typesApi = {
  /** How many annotated spans have each type, over all layers. */
  usage: endpoint('types.usage').returns<[label: string, spans: number][]>(),
  preview: endpoint('types.preview', change).returns<TypeImpact>(),
  change: endpoint('types.change', change).returns<TypeImpact>(),
  /** The text of a hierarchy file. */
  file: endpoint('types.file').returns<string>(),
}
