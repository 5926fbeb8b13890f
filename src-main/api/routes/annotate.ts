import { concordance } from '@main/project/concordance'
import { applyEdit } from '@main/project/edits'
import { sentenceTranslator } from '@main/project/former-types'
import { guidelines } from '@main/project/guidelines'
import { listLayers, readAnnotation, readRuling, recentWork } from '@main/project/layers'
import { lookUpLink } from '@main/project/links'
import { findSentence, readParagraph } from '@main/project/pool'
import { readSuggestions } from '@main/project/suggestions'
import { annotateApi, editApplied, guidelinesChanged, LIST_PAGE } from '@shared/api/annotate'
import { UserError } from '@shared/errors'
import { precedentsIn } from '@shared/likely-types'
import { route } from '../route'

/** How many of an annotator's latest sentences inform the ranking of types. */
const REMEMBERED = 5000

export const annotateRoutes = [
  route(annotateApi.overview, (_, { project: { db, settings } }) => ({
    sentences: db.get<{ count: number }>('SELECT count(*) AS count FROM sentences')!.count,
    layers: listLayers(db),
    guidelines: settings.get(guidelines),
  })),
  route(annotateApi.read, ({ annotator, ids }, { project }) => {
    const { db } = project
    const translate = sentenceTranslator(project)
    return ids.flatMap((id) => {
      const sentence = findSentence(db, id)
      if (!sentence) return []
      return {
        sentence,
        annotation: readAnnotation(db, id, annotator),
        ruling: readRuling(db, id),
        suggestions: readSuggestions(db, id, translate),
      }
    })
  }),
  route(annotateApi.edit, (edit, { project, events }) => {
    const result = applyEdit(project, edit)
    const sentenceIds = edit.changes.map(({ sentenceId }) => sentenceId)
    if ('annotations' in result) events.emit(editApplied, { id: edit.id, annotator: edit.annotator, sentenceIds })
    return result
  }),
  route(annotateApi.precedents, ({ annotator }, { project }) =>
    recentWork(project.db, annotator, 'done', REMEMBERED)
      .reverse()
      .flatMap(({ annotation }) => precedentsIn(annotation.tokens, annotation.mentions)),
  ),
  route(annotateApi.lookUp, ({ title }, { project }) => lookUpLink(project, title)),
  route(annotateApi.paragraph, ({ id }, { project }) => readParagraph(project.db, id)),
  route(annotateApi.concordance, async (search, { project: { db } }) => {
    const { found, more } = await concordance(db, search)
    return { found: found.map((worked) => ({ ...worked, ruling: readRuling(db, worked.sentence.id) })), more }
  }),
  route(annotateApi.list, ({ annotator, status, offset }, { project }) =>
    recentWork(project.db, annotator, status, LIST_PAGE, offset),
  ),
  route(annotateApi.setGuidelines, ({ before, text }, { project: { settings }, events }) => {
    if (![before, text].includes(settings.get(guidelines))) {
      throw new UserError('The guidelines were changed in another window. Your draft is kept: compare the two.')
    }
    settings.set(guidelines, text)
    events.emit(guidelinesChanged)
  }),
]
