import { join } from 'node:path'
import { expect } from 'vitest'
import { readAnnotation } from '@main/project/layers'
import { addSentences } from '@main/project/pool'
import { Project } from '@main/project/project'
import { setSuggestions } from '@main/project/suggestions'
import { openWorkbench } from './e2e'
import { marked, unmarked } from './marked'
import { scratch } from './scratch'
import { startAnnotating } from './start-annotating'

/** The Annotate screen on one paragraph of `marked` sentences, whose mentions are the model's suggestions. */
export async function openAnnotate(...texts: string[]) {
  const folder = join(scratch(), 'project')
  const project = await Project.create(folder)
  const sentences = texts.map((text, senid) => ({ ...marked(text), fileid: 'Article', pid: 0, senid }))
  const ids = addSentences(project.db, sentences, 'imported')
  setSuggestions(
    project.db,
    'model',
    ids.map((id, index) => [id, sentences[index]!]),
  )
  const workbench = await openWorkbench({ project: folder, screen: 'annotate?order=sequence' })
  const { page } = workbench
  await startAnnotating(page, 'one')

  return {
    ...workbench,
    folder,
    project,
    /** Presses the keys that spaces separate. */
    async press(keys: string, on = page) {
      for (const key of keys.split(' ')) await on.keyboard.press(key)
    },
    showing: (id: number, on = page) => on.locator(`[data-sentence="${id}"]`).waitFor(),
    /** What the project folder holds for a sentence, as `status: marked text`. */
    stored: (id: number, layer = 'one') =>
      expect.poll(
        () => {
          const annotation = readAnnotation(project.db, id, layer)
          return annotation && `${annotation.status}: ${unmarked(annotation)}`
        },
        { timeout: 20_000 },
      ),
  }
}
