// Type maps, silver files, models and suggestions are not rewritten when a type changes. The project remembers what
// their labels have become, and translates them as they are read.
import { Hierarchy, pathParent } from '@shared/hierarchy'
import { type Carryover, labelCarrier, mentionCarrier } from '@shared/relabel'
import type { Sentence } from '@shared/sentence'
import type { Revision } from '@shared/type-edits'
import type { Database } from './database'
import type { Project } from './project'

type Types = Pick<Project, 'db' | 'hierarchy'>

interface FormerType {
  parents: string[]
  /** None for a type that was deleted with nothing above it; itself for one that only changed parents. */
  successors: string[]
}

export function readFormerTypes(db: Database): Map<string, FormerType> {
  const rows = db.all<Record<'label' | 'parents' | 'successors', string>>('SELECT * FROM former_types')
  const list = (json: string) => JSON.parse(json) as string[]
  return new Map(rows.map((row) => [row.label, { parents: list(row.parents), successors: list(row.successors) }]))
}

/** Notes what a revision did to each type. A name that is in use again means the new type from then on. */
export function rememberFormerTypes(db: Database, before: Hierarchy, { hierarchy, successors }: Revision): void {
  const former = readFormerTypes(db)
  const now = (label: string) => successors.get(label) ?? [label]
  const save = (label: string, parents: string[], leadsTo: string[]) => {
    const lists = [parents, leadsTo].map((list) => JSON.stringify([...new Set(list)]))
    db.run('INSERT OR REPLACE INTO former_types VALUES (?, ?, ?)', label, ...lists)
  }
  for (const [label, type] of former) {
    if (hierarchy.get(label) && !before.get(label)) db.run('DELETE FROM former_types WHERE label = ?', label)
    else if (type.successors.some((old) => successors.has(old))) save(label, type.parents, type.successors.flatMap(now))
  }
  for (const { label, parents } of before.entries) {
    const lostParent = hierarchy.get(label) && parents.some((parent) => !hierarchy.parentsOf(label).includes(parent))
    if (!successors.has(label) && !lostParent) continue
    save(label, [...(former.get(label)?.parents ?? []), ...parents], now(label))
    for (const name of now(label))
      if (!before.get(name)) db.run('INSERT OR REPLACE INTO renamed_types VALUES (?, ?)', name, label)
  }
}

/** Brings a type set from a build or a model up to date. Labels that mean nothing in the project are left out. */
export function labelTranslator(project: Types): (labels: readonly string[]) => string[] {
  return labelCarrier(carryoverOf(project))
}

/**
 * Brings a sentence from a build or a model up to date. A mention whose types were all deleted goes; one whose types
 * the project does not know is still an entity, and stays untyped.
 */
export function sentenceTranslator(project: Types): <S extends Sentence>(sentence: S) => S {
  const carry = mentionCarrier(carryoverOf(project))
  const former = readFormerTypes(project.db)
  const wasDeleted = (label: string) => former.get(label)?.successors.length === 0
  return (sentence) => ({
    ...sentence,
    mentions: sentence.mentions.flatMap((mention) => {
      const carried = carry(mention)
      return carried.labels.length === 0 && mention.labels.some(wasDeleted) ? [] : carried
    }),
  })
}

/** The project's types with its former ones, so that a type map that still has the old names can be built with. */
export function hierarchyWithFormerTypes({ db, hierarchy }: Project): Hierarchy {
  const former = readFormerTypes(db)
  const gone = [...former].filter(([label]) => !hierarchy.get(label))
  const entries = gone.map(([label, { parents }]) => ({
    label,
    parents: parents.filter((parent) => hierarchy.get(parent) ?? former.has(parent)),
    definition: '',
  }))
  const whole = new Hierarchy([...hierarchy.entries, ...entries])
  // A type that has been both above and below another leaves a cycle, which no hierarchy file may hold.
  if (!whole.findCycle()) return whole
  return new Hierarchy([...hierarchy.entries, ...entries.map((entry) => ({ ...entry, parents: [] }))])
}

function carryoverOf({ db, hierarchy }: Types): Carryover {
  const former = readFormerTypes(db)
  const renames = db.all<{ label: string; previous: string }>('SELECT * FROM renamed_types')
  const previous = new Map(renames.map((row) => [row.label, row.previous]))
  const successorsOf = (label: string): string[] => {
    // A set's iterator visits what is added during the loop, and never the same name twice.
    const guesses = new Set([label])
    for (const guess of guesses) {
      if (hierarchy.get(guess)) return [guess]
      if (former.has(guess)) return former.get(guess)!.successors.filter((successor) => hierarchy.get(successor))
      guesses.add(previous.get(guess) ?? pathParent(guess) ?? guess)
    }
    return []
  }
  if (former.size + previous.size === 0) return { before: hierarchy, after: hierarchy, successorsOf }
  const entries = [...new Set([...hierarchy.labels, ...former.keys(), ...previous.keys()])].map((label) => {
    const parents = [...hierarchy.parentsOf(label), ...(former.get(label)?.parents ?? [])]
    const above = hierarchy.get(label) || former.has(label) ? undefined : pathParent(label)
    return { label, parents: above ? [above] : parents, definition: '' }
  })
  return { before: new Hierarchy(entries), after: hierarchy, successorsOf }
}
