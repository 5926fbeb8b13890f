import { rm } from 'node:fs/promises'
import { beginRun, begunFolder, completeRun, resumableRun, resumeRun, type RunRequest } from '@main/project/begun-run'
import { Project } from '@main/project/project'
import { runFolder } from '@main/project/runs'
import { wishesOf } from '@main/project/train-settings'
import { trainingFilesIn } from '@main/project/training-files'
import { train } from '@main/training/train'
import type { Watcher } from '@shared/progress'
import type { TrainProgress } from '@shared/training'

/** Trains a new model on the project's silver and gold, never on a dev or test sentence. Earlier models are kept. */
export default async function trainOnProject(
  { folder, resume, ...request }: { folder: string; resume?: boolean } & RunRequest,
  watcher: Watcher<TrainProgress>,
) {
  const project = await Project.open(folder)
  await completeRun(project)
  try {
    const run = (resume && (await resumeRun(project, watcher.signal))) || (await beginRun(project, request, watcher))
    // Another device does not change what is learned, and may be why the training is now able to go on.
    const wishes = wishesOf({ ...run.settings, device: request.settings.device })
    await train(
      { ...trainingFilesIn(begunFolder(project)), ...wishes, plannedFor: run.size, out: runFolder(project, run.id) },
      watcher,
    )
    await completeRun(project)
  } finally {
    if (!resumableRun(project)) await rm(begunFolder(project), { recursive: true, force: true })
  }
}
