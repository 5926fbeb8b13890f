import type { TypeEntry } from '@shared/hierarchy'
import { labelTranslator } from './former-types'
import type { Project } from './project'

/** A type of the project, with the indices of the model's types that now stand for it. */
export interface CurrentType extends TypeEntry {
  sourceIndices: number[]
}

/**
 * A model's types as the project now has them, in the model's order. Merged types become one, a deleted type passes to
 * its parents or is omitted, and a parent that the model lacks stands for the types below it.
 */
export function mapToCurrentTypes(project: Project, modelTypes: readonly TypeEntry[]): CurrentType[] {
  const { hierarchy } = project
  const translate = labelTranslator(project)
  const closures = modelTypes.map(({ label }) => translate([label]))
  const sources = new Map<string, number[]>()
  closures.forEach((closure, index) => {
    for (const label of hierarchy.mostSpecific(closure)) sources.getOrInsert(label, []).push(index)
  })
  const direct = new Set(sources.keys())
  closures.forEach((closure, index) => {
    for (const label of closure) if (!direct.has(label)) sources.getOrInsert(label, []).push(index)
  })
  return Array.from(sources, ([label, sourceIndices]) => ({ ...hierarchy.get(label)!, sourceIndices }))
}
