import { SPLITS } from '@shared/annotation'
import type { ExportFormat } from '@shared/formats'
import { bratWriter } from '@main/formats/brat'
import { cardAsMarkdown, describeGold, type DataCard } from '@main/formats/data-card'
import { formatHierarchy } from '@main/formats/hierarchy'
import { GOLD_CARD, GOLD_TYPES } from '@main/formats/inputs'
import { writeFolder, type Content } from '@main/files/output'
import { findLosses, namedFiles, type OutputOptions } from '@main/formats/write'
import { coverageTarget } from '@main/queue/coverage'
import { nothingToExport, plainSentences } from './export'
import { guidelines } from './guidelines'
import type { Project } from './project'
import { assignSplits } from './splits'
import { teamOverview } from './team'

const GOLD_FOLDER = {
  marker: GOLD_CARD,
  names: /^((train|dev|test)(\.jsonl|\.json|\.conll|\.config\.xml)?|types\.tsv|README\.md)$/,
  inner: bratWriter.folder,
}

/** Writes the gold as a folder: its splits, its hierarchy, and a data card for people and for programs. */
export async function exportGoldSet(project: Project, folder: string, format: ExportFormat, options: OutputOptions) {
  async function* files(): AsyncGenerator<[string, Content]> {
    const gold = await assignSplits(project)
    if (gold.length === 0) throw nothingToExport()
    const { db, hierarchy, info, settings } = project
    const { annotators, agreement, open } = await teamOverview(db)
    const card: DataCard = {
      name: info.name,
      format,
      ...describeGold(gold, hierarchy, settings.get(coverageTarget)),
      annotators: annotators.filter(({ done }) => done > 0).map(({ name, done }) => ({ name, sentences: done })),
      agreement: agreement.pairs,
      disputed: open,
      losses: await findLosses(plainSentences(gold), format, options),
      guidelines: settings.get(guidelines),
    }
    for (const split of SPLITS) {
      const sentences = gold.filter((sentence) => sentence.split === split)
      if (sentences.length > 0) yield* namedFiles(split, plainSentences(sentences), format, options)
    }
    yield [GOLD_TYPES, formatHierarchy(hierarchy)]
    yield ['README.md', cardAsMarkdown(card)]
    yield [GOLD_CARD, JSON.stringify(card, null, 2) + '\n']
  }
  await writeFolder(folder, GOLD_FOLDER, files(), options.overwrite)
}
