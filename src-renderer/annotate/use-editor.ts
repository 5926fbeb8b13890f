import { computed, ref, watch } from 'vue'
import { contains, overlaps, sameSpan, type Annotation, type Mark } from '@shared/annotation'
import * as drafts from '@shared/draft'
import { UserError } from '@shared/errors'
import { typeName } from '@shared/hierarchy'
import { precedentsIn } from '@shared/likely-types'
import { extendSelection, moveCaret, moveEdge, neighbour, selectionOf, spanOf } from '@shared/selection'
import { surfaceOf, type Mention, type Span } from '@shared/sentence'
import { spanMover, splitToken } from '@shared/tokenisation'
import { hierarchy } from '../shell/project'
import { submit } from '../store/outbox'
import { preferences } from '../store/preferences'
import { useLikely } from './use-likely'
import type { Place } from './use-place'

/** A longer record is drawn a page of this many tokens at a time. */
const PAGE = 250

const MARK_VERBS = { skipped: { add: 'Skip', remove: 'Unskip' }, flagged: { add: 'Flag', remove: 'Unflag' } }

export type Editor = ReturnType<typeof useEditor>

/** The open sentence and all that can be done to it. Each act is one edit. */
export function useEditor(annotator: string, place: Place) {
  const { selection } = place
  /** Why the last act did nothing. */
  const refusal = ref('')

  const draft = computed(() => {
    const task = place.task.value
    if (!task) return undefined
    const suggestions = preferences.blind ? {} : task.suggestions
    return drafts.openDraft(task.sentence, place.annotation.value, suggestions, hierarchy.value)
  })
  const tokens = computed(() => draft.value?.annotation.tokens ?? [])
  const spans = computed(() => (draft.value ? drafts.spansOf(draft.value) : []))
  const span = computed(() => {
    const selected = selection.value && spanOf(selection.value)
    return selected && selected.end <= tokens.value.length ? selected : undefined
  })
  const mention = computed(() => spans.value.find((one) => span.value && sameSpan(one, span.value)))
  const page = computed<Span>(() => {
    const start = Math.floor((span.value ? selection.value!.head : 0) / PAGE) * PAGE
    return { start, end: Math.min(start + PAGE, tokens.value.length) }
  })
  const { likely, learn } = useLikely(annotator, draft, span)

  function select(target: Span | undefined): void {
    selection.value = target && selectionOf(target)
  }

  watch(
    () => draft.value && place.id.value,
    () => draft.value && !span.value && select(draft.value.pending[0] ?? spans.value[0]),
  )
  watch([selection, place.id], () => (refusal.value = ''), { flush: 'sync' })

  const quoted = (target: Span) => `“${surfaceOf(tokens.value, target).slice(0, 80)}”`

  /** Returns whether the edit was possible. One that changes nothing is not a step. */
  function commit(label: string, change: (draft: drafts.Draft) => Annotation): boolean {
    if (!draft.value) return false
    try {
      const [before, after] = [place.annotation.value, change(draft.value)]
      if (!isUnchanged(draft.value.annotation, after)) {
        submit({ annotator, label, changes: [{ sentenceId: place.id.value!, before, after }] })
      }
      refusal.value = ''
      return true
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      refusal.value = error.message
      return false
    }
  }

  /** Moves on to the next suggestion, if there is one further along. */
  function advance(from: Span): void {
    const later = draft.value?.pending.find((one) => one.start >= from.start)
    if (later) select(later)
  }

  function withMention(act: (mention: Mention) => void): void {
    if (mention.value) act(mention.value)
    else refusal.value = 'Select a span first, with ↓ or ↑.'
  }

  function remove(): void {
    withMention((target) => {
      if (commit(`Delete ${quoted(target)}`, (now) => drafts.removeSpan(now, target))) advance(target)
    })
  }

  function label(labels: string[], stay = false): void {
    const target = span.value
    if (!target) return void (refusal.value = 'Select some words first: press the full stop, or use the arrows.')
    if (labels.length === 0) return void (refusal.value = 'A span needs at least one type.')
    const closed = hierarchy.value.withAncestors(labels)
    const names = labels.map(typeName).join(' and ')
    if (!commit(`Label ${quoted(target)} as ${names}`, (now) => drafts.labelSpan(now, target, closed))) return
    learn(precedentsIn(tokens.value, [mention.value!]))
    if (!stay) advance(target)
  }

  function replace(verb: string, target: Span, parts: Span[]): void {
    if (sameSpan(target, parts[0]!)) return
    if (commit(`${verb} ${quoted(target)}`, (now) => drafts.replaceSpan(now, target, parts))) select(parts[0])
  }

  function resize(to: Span): void {
    if (mention.value) replace('Resize', mention.value, [to])
    else select(to)
  }

  const step = (by: 1 | -1) => select(neighbour(spans.value, span.value, by) ?? span.value)

  function acceptSpan(): void {
    const target = mention.value
    if (
      !target ||
      !drafts.isSuggested(target) ||
      commit(`Accept ${quoted(target)}`, (now) => drafts.acceptSpan(now, target))
    ) {
      step(1)
    }
  }

  /** Only what has been shown can be accepted, so in a long record this accepts a page and turns to the next. */
  function acceptSentence(): void {
    if (!draft.value) return
    const { pending } = draft.value
    const shown = pending.filter((one) => overlaps(one, page.value))
    const untyped = spans.value.find((one) => one.labels.length === 0 && overlaps(one, page.value))
    if (untyped) select(untyped)
    const unseen = pending.find((one) => !shown.includes(one))
    const last = page.value.end === tokens.value.length
    const opening = quoted({ start: page.value.start, end: page.value.start + 6 })
    const change = last && !unseen ? drafts.finish : (now: drafts.Draft) => drafts.acceptAll(now, shown)
    if (!commit(`Accept the sentence ${opening.replace(/”$/, '…”')}`, change)) return
    learn(precedentsIn(tokens.value, shown))
    if (!last) select({ start: page.value.end, end: page.value.end + 1 })
    else if (unseen) select(unseen)
    else place.next()
  }

  /** Skips or flags the sentence and moves on; a second time takes the mark off. */
  function mark(status: Mark): void {
    const undoing = draft.value?.annotation.status === status
    const label = `${MARK_VERBS[status][undoing ? 'remove' : 'add']} the sentence`
    const done = commit(label, ({ annotation }) => drafts.toggleMark(annotation, status))
    if (done && !undoing) place.next()
  }

  function splitWord(index: number, at: number): void {
    const [before, target] = [tokens.value, mention.value]
    const word = quoted({ start: index, end: index + 1 })
    if (!commit(`Split the word ${word}`, ({ annotation }) => splitToken(annotation, index, at))) return
    select(target ? spanMover(before, tokens.value)(target) : { start: index, end: index + 1 })
  }

  return {
    draft,
    tokens,
    spans,
    span,
    mention,
    page,
    likely,
    refusal,
    learn,
    /** The selected span, or else the smallest one around the selection. */
    enclosing: computed(() => spans.value.findLast((one) => span.value && contains(one, span.value))),
    select,
    step,
    moveCaret: (by: 1 | -1) => (selection.value = moveCaret(span.value && selection.value, by, tokens.value.length)),
    extend: (by: 1 | -1) => (selection.value = extendSelection(span.value && selection.value, by, tokens.value.length)),
    moveEdge: (edge: keyof Span, by: 1 | -1) =>
      span.value && resize(moveEdge(span.value, edge, by, tokens.value.length)),
    resize,
    label,
    remove,
    withMention,
    acceptSpan,
    acceptSentence,
    mark,
    splitWord,
    splitSpan: (target: Span, at: number) =>
      replace('Split', target, [
        { start: target.start, end: at },
        { start: at, end: target.end },
      ]),
    describe: (target: Span, details: Pick<Mention, 'link' | 'note'>) =>
      commit(`Change the link or note of ${quoted(target)}`, (now) => drafts.describeSpan(now, target, details)),
  }
}

function isUnchanged(before: Annotation, after: Annotation): boolean {
  const said = ({ status, tokens, dismissed, unknown, mentions }: Annotation) =>
    JSON.stringify([
      status,
      tokens,
      dismissed,
      unknown,
      mentions.map((m) => [m.start, m.end, m.labels, m.link, m.note]),
    ])
  return said(before) === said(after)
}
