// How much of a hierarchy a tagger with CoNLL's four types could find at all, as in Abhishek et al. (2019).
import { readFileSync } from 'node:fs'
import { packagePath } from '@main/files/package-path'
import { CONLL_CLASSES, type ConllClass, type ConllCoverage } from '@shared/analysis/report'
import { typeName, type Hierarchy } from '@shared/hierarchy'
import { levelsOf } from './levels'

const NAMES: Record<ConllClass, string[]> = JSON.parse(
  readFileSync(packagePath('resources', 'analysis', 'conll-classes.json'), 'utf8'),
)

export function conllCoverage(hierarchy: Hierarchy): ConllCoverage {
  // Parents come first, so a type can take the class of one: /organization/music is no work of art.
  const inherited = new Map<string, ConllClass>()
  const counts = { PER: 0, LOC: 0, ORG: 0, MISC: 0, outside: 0 }
  const outside: string[] = []
  for (const label of levelsOf(hierarchy).flatMap((level) => level.labels)) {
    const named = classByName(label)
    const above = hierarchy.withAncestors([label]).flatMap((ancestor) => inherited.get(ancestor) ?? [])
    const found = named === 'outside' ? named : (above[0] ?? named ?? 'outside')
    counts[found]++
    if (found === 'outside') outside.push(label)
    else inherited.set(label, found)
  }
  return { counts, covered: 100 * (1 - outside.length / hierarchy.entries.length), outside }
}

function classByName(label: string): ConllClass | undefined {
  // WordNet's names end in a sense, as in "person.n.01".
  const name = typeName(label)
    .toLowerCase()
    .replace(/\.n\.\d+$/, '')
  return CONLL_CLASSES.find((conllClass) => NAMES[conllClass].includes(name))
}
