import { Recogniser } from '@main/inference/recogniser'
import { readModel } from '@main/model/folder'
import { labelTranslator } from '@main/project/former-types'
import type { Project } from '@main/project/project'
import { readRun } from '@main/project/runs'
import type { TypeEntry } from '@shared/hierarchy'

/** A run's model, speaking of its types as the project now does, so that a renamed type does not count as an error. */
export async function loadRun(project: Project, id: number): Promise<Recogniser> {
  const model = await readModel(readRun(project, id).folder)
  return Recogniser.create({ ...model, config: { ...model.config, types: renamed(project, model.config.types) } })
}

/** A type that was deleted, or merged into another of the model's, keeps its old name: each has a row of its own. */
function renamed(project: Project, types: TypeEntry[]): TypeEntry[] {
  const { hierarchy } = project
  const translate = labelTranslator(project)
  const taken = new Set(types.map(({ label }) => label))
  const names = new Map<string, string>()
  for (const { label } of types.filter(({ label }) => !hierarchy.get(label))) {
    const [successor, ...others] = hierarchy.mostSpecific(translate([label]))
    if (!successor || others.length > 0 || taken.has(successor)) continue
    names.set(label, successor)
    taken.delete(label)
    taken.add(successor)
  }
  const nameOf = (label: string) => names.get(label) ?? label
  return types.map((type) => {
    const { label, parents, definition } = hierarchy.get(nameOf(type.label)) ?? type
    return { label, definition, parents: parents.map(nameOf).filter((parent) => taken.has(parent)) }
  })
}
