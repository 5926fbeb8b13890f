// Which types are coarse and which are fine. UFET's list is flat, so its levels and its pairs come from the papers.
import { readFileSync } from 'node:fs'
import { packagePath } from '@main/files/package-path'
import { Hierarchy } from '@shared/hierarchy'

interface Ufet {
  coarse: string[]
  fineTypes: number
  subtypes: Record<string, string[]>
}

const UFET: Ufet = JSON.parse(readFileSync(packagePath('resources', 'analysis', 'ufet.json'), 'utf8'))

export interface Level {
  name: string
  labels: string[]
}

export function isUfet({ entries }: Hierarchy): boolean {
  return (
    UFET.coarse.every((label, at) => entries[at]?.label === label) && entries.every(({ parents }) => !parents.length)
  )
}

/** The coarsest first. A type with several parents stands one below the highest. */
export function levelsOf(hierarchy: Hierarchy): Level[] {
  if (isUfet(hierarchy)) {
    const { labels } = hierarchy
    const [fine, ultraFine] = [UFET.coarse.length, UFET.coarse.length + UFET.fineTypes]
    return [
      { name: 'coarse', labels: labels.slice(0, fine) },
      { name: 'fine', labels: labels.slice(fine, ultraFine) },
      { name: 'ultra-fine', labels: labels.slice(ultraFine) },
    ].filter((level) => level.labels.length)
  }
  const levels: Level[] = []
  const placed = new Set<string>()
  for (let labels = [...hierarchy.childrenOf()]; labels.length;) {
    levels.push({ name: `level ${levels.length + 1}`, labels })
    for (const label of labels) placed.add(label)
    labels = [...new Set(labels.flatMap((label) => hierarchy.childrenOf(label)))].filter((label) => !placed.has(label))
  }
  return levels
}

/** The hierarchy to hold a model to: its own or, for UFET's types, the 30 pairs. */
export function expectedHierarchy(hierarchy: Hierarchy): Hierarchy {
  if (!isUfet(hierarchy)) return hierarchy
  const supertypes = Object.keys(UFET.subtypes)
  return new Hierarchy(
    hierarchy.entries.map((entry) => ({
      ...entry,
      parents: supertypes.filter((supertype) => UFET.subtypes[supertype]!.includes(entry.label)),
    })),
  )
}
