import { readFile, rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { writeFileAtomic } from '@main/files/atomic'
import { KbIndex } from '@main/sources/kb/kb-index'
import { BUILD_FILES, type BuildReport } from '@shared/build'
import { UserError } from '@shared/errors'
import type { Watcher } from '@shared/progress'
import { Decisions } from './apply-decisions'
import { kbNames } from './kb-names'
import { kbFile } from './label-chunk'
import { readMerged, settingsOf } from './steps'
import { type SavedTally, Tally } from './tally'
import { type Plan, savedResult, WORK } from './work-folder'

const PIECES = ['sentences', 'rejected', 'dropped', 'articles'] as const

/** Where a file waits until all are written, so that a full disk or a stop leaves an earlier build as it was. */
export const stagedFile = (out: string, file: keyof typeof BUILD_FILES) => join(out, WORK, 'staged', BUILD_FILES[file])

/** Joins the labelled chunks in the corpus's order, and writes the report. */
export async function finishBuild(plan: Plan, { onProgress, signal }: Watcher): Promise<BuildReport> {
  const { out, mode = 'hands', decisions = [] } = plan.options
  const {
    kb: { warnings, ...kb },
    documents,
    tasks,
  } = await readMerged(plan)
  const tally = new Tally(plan.hierarchy.labels)
  for (const task of tasks) {
    const saved = await savedResult<SavedTally>(task.out)
    if (!saved)
      throw new UserError(
        'some articles are not labelled. Run every shard of --step label with the same options first.',
        { file: out },
      )
    tally.add(saved)
  }
  const report: BuildReport = {
    format: 1,
    mode,
    settings: settingsOf(plan.options),
    kb,
    warnings,
    documents,
    ...tally.summary(),
    decisions,
  }
  warnings.push(...advise(report))

  onProgress?.({ stage: 'Writing the silver data' })
  async function* joined(piece: string) {
    for (const task of tasks) {
      signal?.throwIfAborted()
      yield await readFile(`${task.out}.${piece}`)
    }
  }
  for (const piece of PIECES) await writeFileAtomic(stagedFile(out, piece), joined(piece))
  await writeFileAtomic(stagedFile(out, 'names'), nameLines(plan, report))
  await writeFileAtomic(stagedFile(out, 'report'), JSON.stringify(report, null, 2) + '\n')

  // The report goes first and comes last, so that no mixture of two builds has one.
  const files = [...PIECES, 'names', 'report'] as const
  for (const file of files.toReversed()) await rm(join(out, BUILD_FILES[file]), { force: true })
  for (const file of files) await rename(stagedFile(out, file), join(out, BUILD_FILES[file]))
  return report
}

function nameLines({ merged, hierarchy }: Plan, { settings, decisions }: BuildReport): string {
  const kb = new KbIndex(kbFile(merged))
  try {
    const names = kbNames(kb, hierarchy, settings.namesPerType, new Decisions(decisions, hierarchy))
    return Array.from(names, (name) => JSON.stringify(name) + '\n').join('')
  } finally {
    kb.close()
  }
}

function advise({ links, sentences, mentions, settings }: BuildReport): string[] {
  if (sentences.found === 0)
    return [
      `No paragraph has ${settings.shortestParagraph} characters or more, so nothing was labelled. Lower the shortestParagraph setting.`,
    ]
  if (links.found === 0) return ['The corpus has no links, so only the subject of each article could be labelled.']
  // A link trail or a hyphen misplaces a link now and then, but not one in five.
  if (links.dropped.misaligned > links.kept / 4)
    return [
      'Many links do not lie on whole words. In linked JSON, count Unicode code points from 0, with an exclusive end.',
    ]
  if (mentions.original === 0)
    return [
      'No kept sentence has a link to a typed entry. Check that the knowledge base uses the same titles as the corpus and that its types map to your hierarchy, and see rejected.jsonl for the sentences that were not kept.',
    ]
  return []
}
