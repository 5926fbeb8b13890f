import { sameLabels } from '@shared/annotation'
import type { TypeImpact } from '@shared/api/types'
import type { Hierarchy } from '@shared/hierarchy'
import { mentionCarrier } from '@shared/relabel'
import type { Mention } from '@shared/sentence'
import { editTypes, replaceTypes, type Revision, type TypeEdit } from '@shared/type-edits'
import type { Database } from './database'
import { labelTranslator, readFormerTypes, rememberFormerTypes } from './former-types'
import { step } from './history'
import type { Project } from './project'

export type TypeChange = TypeEdit | { kind: 'load'; loaded: Hierarchy; name: string }

/** Suggestions are left as they are stored, so a change does not count them. */
type Impact = Omit<TypeImpact, 'suggestions'>

interface SpanRow {
  id: number
  sentence_id: number
  mentions: string
}

/** How many spans in `mentions` columns have each label. */
function countLabels(db: Database, rows: string): Map<string, number> {
  const counts = db.all<{ label: string; spans: number }>(
    `SELECT label.value AS label, count(*) AS spans
     FROM (${rows}) AS row, json_each(row.mentions) AS mention, json_each(mention.value, '$.labels') AS label
     GROUP BY 1`,
  )
  return new Map(counts.map(({ label, spans }) => [label, spans]))
}

/** How many annotated spans have each type, over all layers. */
export function typeUsage(db: Database): Map<string, number> {
  return countLabels(db, 'SELECT mentions FROM annotations')
}

/** What a change would touch. It is worked out as `changeTypes` does it, so the two cannot differ. */
export function previewTypeChange(project: Project, change: TypeChange): Impact {
  return plan(project, change).impact
}

/** Changes the types and every layer's spans in one step of the history. Suggestions follow as they are read. */
export function changeTypes(project: Project, change: TypeChange): Impact {
  const { db } = project
  return db.transaction(() => {
    const { revision, impact, rows } = plan(project, change)
    step(db, { label: impact.step }, () => {
      db.run(
        'UPDATE annotations SET mentions = value ->> 1 FROM json_each(?) WHERE annotations.rowid = value ->> 0',
        JSON.stringify(rows),
      )
      // A type that a loaded file lacks was not deleted: it comes back with the file that has it.
      if (change.kind === 'load')
        rememberFormerTypes(db, project.hierarchy.flattened(), { ...revision, successors: new Map() })
      else rememberFormerTypes(db, project.hierarchy, revision)
      project.setHierarchy(revision.hierarchy)
    })
    return impact
  })
}

function plan(project: Project, change: TypeChange) {
  const { db, hierarchy: before } = project
  const revision =
    change.kind === 'load' ? replaceTypes(before, change.loaded, typesInUse(project)) : editTypes(before, change)
  const after = revision.hierarchy
  const { rows, ...touched } = rewriteSpans(db, before, revision, change.kind)
  const former = readFormerTypes(db)
  const added = after.labels.filter((label) => !before.get(label))
  const impact: Impact = {
    step: describe(change, revision),
    focus: revision.focus,
    types: after.entries.length,
    addedTypes: added.length,
    changedTypes: revision.successors.size,
    keptTypes: change.kind === 'load' ? after.entries.length - change.loaded.entries.length : 0,
    ...touched,
    reusedNames: added.flatMap((label) => {
      const meant = former.get(label)?.successors.flatMap((old) => revision.successors.get(old) ?? old) ?? []
      return meant.length > 0 && !meant.includes(label) ? { label, meant } : []
    }),
  }
  return { revision, impact, rows }
}

/** Imported suggestions count too: unlike those of a build or a model, they cannot be made again. */
export function typesInUse(project: Project): string[] {
  const imported = countLabels(project.db, `SELECT mentions FROM suggestions WHERE source = 'import'`)
  const translate = labelTranslator(project)
  return [...typeUsage(project.db).keys(), ...[...imported.keys()].flatMap((label) => translate([label]))]
}

function rewriteSpans(db: Database, before: Hierarchy, revision: Revision, kind: TypeChange['kind']) {
  const { hierarchy: after, successors } = revision
  const result = { rows: [] as [number, string][], spans: 0, removedSpans: 0, sentences: 0 }
  const moved = (label: string) => after.parentsOf(label).join('\n') !== before.parentsOf(label).join('\n')
  const affected = before.withDescendants(before.labels.filter((label) => successors.has(label) || moved(label)))
  if (affected.size === 0) return result

  const carry = mentionCarrier({
    // Loading must cost no span a type, so it treats every label as chosen and none as merely implied.
    before: kind === 'load' ? before.flattened() : before,
    after,
    successorsOf: (label) => successors.get(label) ?? [label],
  })
  const sentences = new Set<number>()
  for (const row of db.iterate<SpanRow>('SELECT rowid AS id, sentence_id, mentions FROM annotations')) {
    const mentions = (JSON.parse(row.mentions) as Mention[]).flatMap((mention) => {
      if (!mention.labels.some((label) => affected.has(label))) return mention
      const carried = carry(mention)
      if (sameLabels(carried.labels, mention.labels)) return mention
      result.spans++
      sentences.add(row.sentence_id)
      if (carried.labels.length > 0 || kind !== 'delete') return carried
      result.removedSpans++
      return []
    })
    const rewritten = JSON.stringify(mentions)
    if (rewritten !== row.mentions) result.rows.push([row.id, rewritten])
  }
  return { ...result, sentences: sentences.size }
}

function describe(change: TypeChange, { focus }: Revision): string {
  switch (change.kind) {
    case 'add':
      return `Add ${focus}`
    case 'define':
      return `Define ${change.label}`
    case 'rename':
      return `Rename ${change.label} to ${focus}`
    case 'move':
      return `Move ${change.label} ${change.parents.length > 0 ? `under ${change.parents.join(' and ')}` : 'to the top'}`
    case 'merge':
      return `Merge ${change.label} into ${change.into}`
    case 'delete':
      return `Delete ${change.label}`
    case 'load':
      return `Load ${change.name}`
  }
}
