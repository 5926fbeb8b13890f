import { join } from 'node:path'
import { measureRobustness } from '@main/analysis/robustness'
import { withPartial } from '@main/files/atomic'
import { CONFIG_FILE, isTransformer, ModelConfig } from '@main/model/config'
import { readJsonFile } from '@main/model/json-file'
import { Project } from '@main/project/project'
import { MODELS_FOLDER } from '@main/project/runs'
import { goldIn } from '@main/project/splits'
import { wishesOf } from '@main/project/train-settings'
import { trainingFilesIn, writeTrainingFiles } from '@main/project/training-files'
import type { TrainSettings } from '@shared/api/train'
import type { Watcher } from '@shared/progress'

/** Trains three throwaway models like `model` on the project's present data, and scores them on its dev split. */
export default async function robustness(
  { folder, model, settings, minutes }: { folder: string; model: string; settings: TrainSettings; minutes: number },
  watcher: Watcher,
) {
  const project = await Project.open(folder)
  // The settings leave these to a plan, which would choose otherwise for another length and task.
  const config = await readJsonFile(join(model, CONFIG_FILE), ModelConfig)
  const alike = {
    encoder: config.encoder.name,
    ...(isTransformer(config) && {
      input: config.input,
      trainedLayers: config.encoder.layers - config.encoder.frozenLayers,
    }),
  }
  // Under such a name, what a kill leaves is swept up when the project is next opened.
  return withPartial(project.path(MODELS_FOLDER, 'robustness'), async (scratch) => {
    await writeTrainingFiles(project, scratch, watcher)
    const options = { ...trainingFilesIn(scratch), ...wishesOf(settings), ...alike, minutes, scratch }
    return measureRobustness(options, await goldIn(project, 'dev'), watcher)
  })
}
