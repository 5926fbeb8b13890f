import { computed, ref, shallowReactive, watch } from 'vue'
import { compareVersions, compromises, type Dispute, withLabels } from '@shared/adjudication'
import { ADJUDICATED, crosses, type GoldMention, sameMentions, sameSpan } from '@shared/annotation'
import type { Case } from '@shared/api/team'
import { moveEdge } from '@shared/selection'
import { compareSpans } from '@shared/sentence'
import { useDraft } from '../components/use-draft'
import { annotator } from '../store/preferences'

export const RULING_TITLE = 'Saved ruling'

/** An answer to a dispute, from annotators or made from theirs. */
export interface Answer {
  mentions: GoldMention[]
  annotators?: string[]
  title?: string
}

function answersTo(dispute: Dispute): Answer[] {
  const { union, intersection } = compromises(dispute)
  const answers: Answer[] = dispute.readings.map(({ annotators, mentions }) => ({
    annotators: annotators.map((name) => (name === ADJUDICATED ? RULING_TITLE : name)),
    mentions,
  }))
  if (union) answers.push({ title: 'All their types', mentions: [union] })
  if (intersection) answers.push({ title: 'Only the shared types', mentions: [intersection] })
  if (answers.every(({ mentions }) => mentions.length > 0)) answers.push({ title: 'Not a mention', mentions: [] })
  return answers
}

/** The unsaved answers for a sentence, each under the key of its dispute. */
export function useAnswerDraft(getSentenceId: () => number) {
  return useDraft<Record<string, GoldMention[]>>(() => `ruling.${annotator.value}.${getSentenceId()}`)
}

/** The adjudicator's way through the disputes of one sentence. */
export function useRuling({ id, versions, ruling }: Case, startAt?: Dispute['kind']) {
  // A saved ruling is compared like a version and gives the initial answers, so saving again changes nothing unasked.
  const compared: Case['versions'] = ruling ? [[ADJUDICATED, ruling], ...versions] : versions
  const tokens = compared[0]?.[1].tokens ?? []
  const { agreed, disputes } = compareVersions(new Map(compared))
  const offered = disputes.map(answersTo)
  const ruled = disputes.map(
    ({ readings }) => readings.find(({ annotators }) => annotators.includes(ADJUDICATED))?.mentions,
  )

  // An answer outlives an edit elsewhere in the sentence, but not a change to its own dispute.
  const disputeKeys = disputes.map((dispute) => JSON.stringify([tokens.slice(0, dispute.end), dispute]))
  const draft = useAnswerDraft(() => id)
  const chosen = shallowReactive(disputeKeys.map((key, index) => draft.value?.[key] ?? ruled[index]))
  const unsavedAnswers = computed(() =>
    chosen.flatMap((answer, index) => {
      const isSaved = ruled[index] && answer && sameMentions(answer, ruled[index])
      return answer && !isSaved ? [[disputeKeys[index]!, answer] as const] : []
    }),
  )
  watch(unsavedAnswers, (entries) => (draft.value = entries.length > 0 ? Object.fromEntries(entries) : undefined), {
    flush: 'sync',
  })
  const firstOfKind = disputes.findIndex(({ kind }, index) => kind === startAt && !chosen[index])
  const current = ref(Math.max(0, firstOfKind >= 0 ? firstOfKind : chosen.indexOf(undefined)))

  const undecided = computed(() => disputes.filter((_, index) => !chosen[index]))
  const dismissed = computed(() => disputes.filter((_, index) => chosen[index]?.length === 0))
  const mentions = computed(() => [...agreed, ...chosen.flatMap((answer) => answer ?? [])].sort(compareSpans))
  const isChosen = (answer: Answer) => !!chosen[current.value] && sameMentions(chosen[current.value]!, answer.mentions)
  const answers = computed(() => {
    const [given = [], own] = [offered[current.value], chosen[current.value]]
    return own && !given.some(isChosen) ? [...given, { title: 'Your own', mentions: own }] : given
  })
  /** What retyping and resizing start from: the chosen answer, or else the most widely held that marks something. */
  const editing = computed(() =>
    [chosen[current.value], ...answers.value.map((a) => a.mentions)].find((m) => m?.length),
  )

  function go(by: number) {
    if (disputes.length > 0) current.value = (current.value + by + disputes.length) % disputes.length
  }

  /** Makes the answer and moves on to the next dispute that has none. */
  function choose(answer: GoldMention[]) {
    chosen[current.value] = answer
    const later = chosen.findIndex((made, index) => !made && index > current.value)
    if (undecided.value.length > 0) current.value = later >= 0 ? later : chosen.indexOf(undefined)
  }

  function retype(labels: string[]) {
    const [first, ...rest] = editing.value ?? []
    if (first) chosen[current.value] = [withLabels(first, labels), ...rest]
  }

  function resize(edge: 'start' | 'end', by: 1 | -1) {
    const [first, ...rest] = editing.value ?? []
    if (!first) return
    const { accepted: _accepted, retyped: _retyped, ...drawn } = first
    const moved = { ...drawn, ...moveEdge(first, edge, by, tokens.length) }
    const others = [
      ...agreed,
      ...rest,
      ...chosen.flatMap((answer, index) => (index === current.value ? [] : (answer ?? []))),
    ]
    if (!others.some((other) => sameSpan(other, moved) || crosses(other, moved)))
      chosen[current.value] = [moved, ...rest]
  }

  return {
    tokens,
    agreed,
    disputes,
    current,
    undecided,
    dismissed,
    mentions,
    answers,
    editing,
    hasUnsavedAnswers: computed(() => unsavedAnswers.value.length > 0),
    isChosen,
    go,
    choose,
    retype,
    resize,
  }
}
