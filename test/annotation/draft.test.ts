import { expect, test } from 'vitest'
import type { Annotation, Suggestions } from '@shared/annotation'
import { acceptSpan, finish, labelSpan, openDraft, removeSpan, replaceSpan } from '@shared/draft'
import { Hierarchy } from '@shared/hierarchy'
import { marked, unmarked } from '../support/marked'

const hierarchy = Hierarchy.fromLabels(['/person', '/place/city', '/firm'])
const span = (start: number, end: number) => ({ start, end })

function drafting(suggestions: Suggestions) {
  const sentence = Object.values(suggestions)[0]!
  const open = (saved: Annotation | null = null) => openDraft(sentence, saved, suggestions, hierarchy)
  const pending = (saved: Annotation | null = null) => {
    const draft = open(saved)
    return unmarked({ tokens: draft.annotation.tokens, mentions: draft.pending })
  }
  return { open, pending }
}

test('the model comes before HAnDS, which fills its gaps and lends its links', () => {
  const hands = marked('[Ada /firm] saw [New York /place] and [Rome /place/city]')
  hands.mentions[0]!.link = 'Ada Lovelace'
  const { open, pending } = drafting({ hands, model: marked('[Ada /person] saw New [York /place/city] and Rome') })
  expect(pending()).toBe('[Ada /person] saw New [York /place/city] and [Rome /place/city]')
  expect(finish(open()).mentions).toMatchObject([
    { accepted: 'model', link: 'Ada Lovelace' },
    { accepted: 'model' },
    { accepted: 'hands' },
  ])
})

test('a span drawn over a suggestion replaces it; one drawn inside an accepted span nests', () => {
  const { open, pending } = drafting({ import: marked('[Bank of [Rome /place] /firm] fell') })
  expect(pending(labelSpan(open(), span(2, 4), ['/firm']))).toBe('Bank of Rome fell')
  const outer = acceptSpan(open(), span(0, 3))
  expect(pending(outer)).toBe('Bank of [Rome /place] fell')
  expect(unmarked(finish(open(outer)))).toBe('[Bank of [Rome /place] /firm] fell')
  expect(() => labelSpan(open(outer), span(2, 4), ['/firm'])).toThrow('may nest but not cross')
})

test('a deleted span does not come back as a suggestion, and labelling a span twice makes one', () => {
  const { open, pending } = drafting({ model: marked('[Ada /person] ran') })
  const twice = labelSpan(open(acceptSpan(open(), span(0, 1))), span(0, 1), ['/person'])
  expect(twice.mentions).toEqual([{ start: 0, end: 1, labels: ['/person'], accepted: 'model' }])
  expect(pending(removeSpan(open(twice), span(0, 1)))).toBe('Ada ran')
})

test('a resized span no longer counts as accepted, and never swallows another', () => {
  const { open } = drafting({ model: marked('[Ada /person] King ran') })
  const resized = replaceSpan(open(), span(0, 1), [span(0, 2)])
  expect(resized.mentions).toEqual([{ start: 0, end: 2, labels: ['/person'] }])
  const nested = labelSpan(open(resized), span(1, 2), ['/firm'])
  expect(() => replaceSpan(open(nested), span(0, 2), [span(1, 2)])).toThrow('is a span already')
})

test('a suggestion whose types are not in the hierarchy cannot be accepted untyped', () => {
  const { open } = drafting({ model: marked('[Mice /animal] ran') })
  expect(() => finish(open())).toThrow('“Mice” has no type')
})

test('finishing judges the unknown tokens, and a finished sentence is offered nothing more', () => {
  const { open, pending } = drafting({ model: marked('[Ada /person] ran') })
  const imported: Annotation = { ...marked('Ada ran'), status: 'in-progress', unknown: [span(0, 2)] }
  expect(finish(open(imported))).not.toHaveProperty('unknown')
  expect(pending({ ...imported, status: 'done' })).toBe('Ada ran')
})

test('a sentence cannot be finished while an imported span has no type', () => {
  const { open } = drafting({ hands: marked('Ada left') })
  const imported: Annotation = {
    tokens: ['Ada', 'left'],
    mentions: [{ ...span(0, 1), labels: [] }],
    status: 'in-progress',
  }
  expect(() => finish(open(imported))).toThrow('“Ada” has no type')
})
