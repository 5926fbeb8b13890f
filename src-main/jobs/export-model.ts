import { exportOnnx } from '@main/inference/export-onnx'
import { mapToCurrentTypes } from '@main/project/current-types'
import { Project } from '@main/project/project'
import { readRun } from '@main/project/runs'

/** Exports a run's model with its types as the project now has them. */
export default async function exportRun({ folder, run, out }: { folder: string; run: number; out: string }) {
  const project = await Project.open(folder)
  return exportOnnx({
    model: readRun(project, run).folder,
    out,
    mapTypes: (types) => mapToCurrentTypes(project, types),
  })
}
