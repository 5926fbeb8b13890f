import type { ImportRequest, ImportSummary } from '@shared/api/exchange'
import type { Watcher } from '@shared/progress'
import { explain } from '@main/files/explain'
import { updateArticleLinks } from '@main/project/article-links'
import { applyImport, previewImport } from '@main/project/import'
import { Project } from '@main/project/project'
import { readImport } from '@main/project/read-import'

interface Input {
  folder: string
  request: ImportRequest
  isPreview: boolean
}

/** A file that cannot be read is no failure of the job: its message belongs beside the field that named it. */
export default async function importJob(
  { folder, request, isPreview }: Input,
  watcher: Watcher,
): Promise<ImportSummary | { refusal: string }> {
  const read = await readImport(request, watcher).catch((error: unknown) => ({ refusal: explain(error) }))
  watcher.signal?.throwIfAborted()
  if ('refusal' in read) return read
  watcher.onProgress?.({ stage: 'Comparing with the project' })
  const project = await Project.open(folder)
  try {
    if (isPreview) return previewImport(project, read, request)
    const summary = await applyImport(project, read, request, watcher)
    if (summary.sentences.fresh > 0) await updateArticleLinks(project)
    return summary
  } finally {
    project.close()
  }
}
