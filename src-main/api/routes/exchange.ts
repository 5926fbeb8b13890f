import { existsSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { userPath } from '@main/files/user-path'
import { countSplits } from '@main/formats/data-card'
import { OutputExists } from '@main/files/output'
import { findLosses, writeSentences } from '@main/formats/write'
import { findSplitLosses, nothingToExport, plainSentences, selectSentences } from '@main/project/export'
import { disputedIds } from '@main/project/gold'
import { exportGoldSet } from '@main/project/gold-set'
import { listLayers } from '@main/project/layers'
import { toPortablePath } from '@main/project/portable-path'
import type { Project } from '@main/project/project'
import { setting } from '@main/project/settings'
import { assignSplits, plannedGold, splitShares } from '@main/project/splits'
import { exchangeApi, type ImportRequest, type ImportSummary } from '@shared/api/exchange'
import { hierarchyChanged } from '@shared/api/project'
import { poolChanged } from '@shared/api/queue'
import { UserError } from '@shared/errors'
import type { Engine } from '../engine'
import { route } from '../route'
import { suggestForNewSentences } from '../suggest'

const exportFolder = setting('export.folder', '')

/** The last export's directory, unless it is gone: exporting would recreate a moved directory or a disk's mount point. */
function getExportDirectory(project: Project): string {
  const storedPath = project.settings.get(exportFolder)
  const directory = userPath(storedPath, project.info.folder)
  return storedPath && existsSync(directory) ? directory : project.path('exports')
}

export const exchangeRoutes = [
  route(exchangeApi.overview, async (_, { project }) => ({
    splits: countSplits(await plannedGold(project)),
    shares: project.settings.get(splitShares),
    disputed: (await disputedIds(project.db)).length,
    layers: listLayers(project.db).filter(({ done }) => done > 0),
    folder: getExportDirectory(project),
  })),

  route(exchangeApi.setShares, (shares, { project }) => project.settings.set(splitShares, shares)),

  route(exchangeApi.previewExport, async ({ content, format, ...options }, { project }) => {
    const sentences = await selectSentences(project, content)
    return {
      sentences: sentences.length,
      mentions: sentences.reduce((sum, { mentions }) => sum + mentions.length, 0),
      losses: [
        ...findSplitLosses(sentences, content),
        ...(await findLosses(plainSentences(sentences), format, options)),
      ],
    }
  }),

  route(exchangeApi.export, async ({ content, format, folder: typed, name, ...options }, { project }) => {
    const folder = userPath(typed)
    const path = join(folder, name)
    if (existsSync(folder) && realpathSync.native(folder) === project.info.folder)
      throw new UserError("this is the project's own folder. Export to a folder inside it, or elsewhere.", {
        file: folder,
      })
    let written = [path]
    try {
      if (content.kind === 'gold-set') await exportGoldSet(project, path, format, options)
      else {
        if (content.kind === 'gold' && content.split) await assignSplits(project)
        const sentences = await selectSentences(project, content)
        if (sentences.length === 0) throw nothingToExport()
        written = (await writeSentences(path, plainSentences(sentences), format, options)).paths
      }
    } catch (error) {
      if (error instanceof OutputExists) return { exists: error.place!.file }
      throw error
    }
    try {
      project.settings.set(exportFolder, toPortablePath(folder, project.info.folder))
    } catch {
      // The project's disk may be full, and the export has been written all the same.
    }
    return { written }
  }),

  route(exchangeApi.previewImport, (request, engine) => runImport(engine, request, true)),

  route(exchangeApi.import, async (request, engine) => {
    const summary = await runImport(engine, request, false)
    // Even a cancelled job may have got as far as saving.
    engine.events.emit(hierarchyChanged)
    engine.events.emit(poolChanged)
    if (summary?.sentences.fresh) await suggestForNewSentences(engine)
    return summary
  }),
]

async function runImport({ project, jobs }: Engine, request: ImportRequest, isPreview: boolean) {
  const outcome: { summary?: ImportSummary; refusal?: string } = {}
  const input = { folder: project.info.folder, request: { ...request, path: userPath(request.path) }, isPreview }
  await jobs.start('import', input, {
    title: isPreview ? 'Reading the import' : 'Importing',
    onDone: (result) => void Object.assign(outcome, 'refusal' in result ? result : { summary: result }),
  })
  if (outcome.refusal) throw new UserError(outcome.refusal)
  return outcome.summary ?? null
}
