import { z } from 'zod'
import { SPLITS, type LayerSummary, type Split } from '../annotation'
import { fieldMappingSchema } from '../field-mapping'
import { EXPORT_FORMATS, OFFSET_UNITS, type Loss, type ReadReport } from '../formats'
import type { Sentence } from '../sentence'
import type { SplitShares } from '../splits'
import { annotatorName } from './annotate'
import { endpoint, path } from './contract'

const selection = z.object({
  /** The gold as one file, the gold as a folder of splits with a data card, or what one annotator has finished. */
  content: z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('gold'), split: z.enum(SPLITS).optional() }),
    z.object({ kind: z.literal('gold-set') }),
    z.object({ kind: z.literal('layer'), layer: z.string() }),
  ]),
  format: z.enum(EXPORT_FORMATS),
  flatten: z.boolean().optional(),
  utf16: z.boolean().optional(),
})
export type ExportSelection = z.infer<typeof selection>

const destination = z.object({
  folder: path,
  name: path.refine((name) => !/[/\\]|^\.+$/.test(name), 'Give a name without slashes.'),
  overwrite: z.boolean().optional(),
})

export interface SplitCount {
  sentences: number
  mentions: number
  types: number
}

export interface ExportOverview {
  /** As they would be if every gold sentence were given its split now. */
  splits: Record<Split, SplitCount>
  shares: SplitShares
  disputed: number
  layers: LayerSummary[]
  /** Where the last export went, or a folder in the project. */
  folder: string
}

export interface ExportPreview {
  sentences: number
  mentions: number
  losses: Loss[]
}

export const IMPORT_SPLITS = [...SPLITS, 'unassigned'] as const

const importRequest = z.object({
  path,
  /** Whose finished work the annotations become. Without it they become suggestions. */
  layer: annotatorName.optional(),
  /** By default, what names and records say. `unassigned` ignores those, and leaves the choice to the shares. */
  split: z.enum(IMPORT_SPLITS).optional(),
  unit: z.enum(OFFSET_UNITS).optional(),
  mapping: fieldMappingSchema.optional(),
  /** Lets the file win where the layer already has another version of a sentence. */
  replace: z.boolean().optional(),
})
export type ImportRequest = z.infer<typeof importRequest>

export interface ImportSummary extends ReadReport {
  sentences: {
    total: number
    /** Not in the project before. */
    fresh: number
    /** With annotations that a person made. */
    annotated: number
    /** With mentions that the file marks as a model's or as silver. They are always only suggestions. */
    suggested: number
    /** Of the annotated, those that the layer has otherwise. */
    differing: number
    /** Those that stay in another split than the one asked for. */
    splitElsewhere: number
    /** Those that are in both train and a held-out split, in the files or the project. They are held out. */
    overlapping: number
    /** Sentences of the project that move to a stricter split. */
    moved: number
  }
  /** How many of the sentences each split holds afterwards. */
  splits: Record<(typeof IMPORT_SPLITS)[number], number>
  newTypes: string[]
  examples: Sentence[]
}

const share = z.int().min(0).max(100)
const shares = z
  .object({ train: share, dev: share, test: share })
  .refine(({ train, dev, test }) => train + dev + test === 100, 'The shares must add up to 100.')

export const exchangeApi = {
  overview: endpoint('exchange.overview').returns<ExportOverview>(),
  setShares: endpoint('exchange.setShares', shares).returns(),
  previewExport: endpoint('exchange.previewExport', selection).returns<ExportPreview>(),
  /** `exists` names what is in the way; nothing was written, and `overwrite` would replace it. */
  export: endpoint('exchange.export', selection.extend(destination.shape)).returns<
    { written: string[] } | { exists: string }
  >(),
  /** These two run as the job `import`, and answer when it ends: with nothing if it failed or was cancelled. */
  previewImport: endpoint('exchange.previewImport', importRequest).returns<ImportSummary | null>(),
  import: endpoint('exchange.import', importRequest).returns<ImportSummary | null>(),
}
