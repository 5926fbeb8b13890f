import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { checkCompanion } from '@main/files/confine'
import { loadHierarchy } from '@main/formats/hierarchy'
import { GOLD_CARD, GOLD_TYPES, goldFolder } from '@main/formats/inputs'
import type { Hierarchy } from '@shared/hierarchy'

/** The hierarchy that `types` names or, without it, that of the gold export that `goldPath` is or lies in, if any. */
export async function loadScoringHierarchies(goldPath: string, types?: string): Promise<Hierarchy[]> {
  if (types) return [await loadHierarchy(types)]
  const directory = existsSync(join(goldPath, GOLD_CARD)) ? goldPath : goldFolder(goldPath)
  if (!directory || !existsSync(join(directory, GOLD_TYPES))) return []
  await checkCompanion(join(directory, GOLD_TYPES), join(directory, GOLD_CARD))
  return [await loadHierarchy(join(directory, GOLD_TYPES))]
}
