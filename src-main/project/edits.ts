import { sameMentions, type Annotation } from '@shared/annotation'
import { mergeChange, type Change, type Edit, type EditResult } from '@shared/edit'
import { UserError } from '@shared/errors'
import { labelTranslator, readFormerTypes } from './former-types'
import { step } from './history'
import { readAnnotation, saveAnnotation } from './layers'
import { findSentence } from './pool'
import type { Project } from './project'

/**
 * The types may change while an edit waits. It then gets what it would have got had it come first, unless one of the
 * types that it gives has gone with nothing in its place: that is for the annotator to decide.
 */
function inPresentTypes(project: Project, force?: boolean): (change: Change) => Change {
  const { db, hierarchy } = project
  const [translate, former] = [labelTranslator(project), readFormerTypes(db)]
  const isLost = (label: string) => !hierarchy.get(label) && !former.get(label)?.successors.length
  const carry = (annotation: Annotation): Annotation => ({
    ...annotation,
    mentions: annotation.mentions.flatMap((mention) => {
      if (mention.labels.every((label) => hierarchy.get(label))) return mention
      const labels = translate(mention.labels)
      return labels.length > 0 ? { ...mention, labels } : []
    }),
  })
  return ({ sentenceId, before, after }) => {
    const given = after.mentions.filter((mention) => !before?.mentions.some((held) => sameMentions([held], [mention])))
    const lost = given.flatMap(({ labels }) => labels).find(isLost)
    if (lost && !force) throw new UserError(`The type ${lost} is no longer one of the project's.`)
    return { sentenceId, before: before && carry(before), after: carry(after) }
  }
}

/** Commits an edit as one step, or none of it. It never overwrites what the window had not seen, unless forced. */
export function applyEdit(project: Project, { id, annotator, label, changes, force }: Edit): EditResult {
  const { db } = project
  const sentenceId = changes.length === 1 ? changes[0]!.sentenceId : undefined
  try {
    step(db, { id, annotator, label, sentenceId }, () => {
      for (const change of changes.map(inPresentTypes(project, force))) {
        const { merged, clashes } = mergeChange(change, readAnnotation(db, change.sentenceId, annotator))
        if (clashes && !force) throw new UserError('The same words were changed in another window.')
        saveAnnotation(db, change.sentenceId, annotator, merged)
      }
    })
  } catch (error) {
    if (error instanceof UserError) return { clash: error.message }
    throw error
  }
  const present = changes.filter((change) => findSentence(db, change.sentenceId))
  return { annotations: present.map((change) => [change.sentenceId, readAnnotation(db, change.sentenceId, annotator)]) }
}
