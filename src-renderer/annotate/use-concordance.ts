import { watchDebounced } from '@vueuse/core'
import { computed, ref, shallowReactive, shallowRef, watch } from 'vue'
import { crosses, overlaps, sameSpan, type Annotation } from '@shared/annotation'
import { annotateApi, type Worked } from '@shared/api/annotate'
import { blankAnnotation, labelSpan } from '@shared/draft'
import type { Change } from '@shared/edit'
import { findOccurrences } from '@shared/occurrences'
import type { Span } from '@shared/sentence'
import { useDraft } from '../components/use-draft'
import { call } from '../shell/engine'
import { delivered } from '../store/outbox'

export interface Occurrence extends Span {
  worked: Worked
  /** The annotator's version, on tokens that have this occurrence's edges. */
  annotation: Annotation
  /** The types that it has already. */
  labels: string[]
  /** It would cross a span, so it cannot be labelled. */
  blocked: boolean
  /** Nobody has judged these words yet, so it starts ticked. */
  open: boolean
}

function occurrencesIn(worked: Worked, query: string, matchCase: boolean): Occurrence[] {
  const own = worked.annotation ?? blankAnnotation(worked.sentence)
  const { sentence: annotation, spans } = findOccurrences(own, query, matchCase)
  const { mentions, status } = annotation
  return spans.map((span) => ({
    ...span,
    worked,
    annotation,
    labels: mentions.find((mention) => sameSpan(mention, span))?.labels ?? [],
    blocked: mentions.some((mention) => crosses(mention, span)),
    open: status !== 'done' && !mentions.some((mention) => overlaps(mention, span)),
  }))
}

/** Includes `open`, so that a stored exception lapses once its occurrence has been judged. */
const getOccurrenceKey = ({ worked, start, end, open }: Occurrence) => `${worked.sentence.id} ${start} ${end} ${open}`

export function useConcordance(annotator: string, initialQuery: string) {
  const query = ref(initialQuery)
  const matchCase = ref(true)
  const occurrences = shallowRef<Occurrence[]>([])
  const ticked = shallowReactive(new Set<Occurrence>())
  const more = ref(false)
  const searching = ref(true)
  /** The keys of the occurrences that the user has ticked or unticked against their default. */
  const exceptions = useDraft<string[]>(() => `concordance.${annotator}.${query.value.trim()}`)

  async function search(after = 0): Promise<void> {
    const asked = { annotator, query: query.value.trim(), matchCase: matchCase.value, after }
    searching.value = true
    await delivered()
    const answer = asked.query ? await call(annotateApi.concordance, asked) : { found: [], more: false }
    if (asked.query !== query.value.trim() || asked.matchCase !== matchCase.value) return
    occurrences.value = answer.found.flatMap((worked) => occurrencesIn(worked, asked.query, asked.matchCase))
    more.value = answer.more
    const storedKeys = new Set(exceptions.value)
    setTicked((occurrence) => occurrence.open !== storedKeys.has(getOccurrenceKey(occurrence)))
    searching.value = false
  }

  function setTicked(which: (occurrence: Occurrence) => boolean): void {
    ticked.clear()
    for (const occurrence of occurrences.value) if (!occurrence.blocked && which(occurrence)) ticked.add(occurrence)
  }

  function storeExceptions(): void {
    const keys = new Set(exceptions.value)
    for (const occurrence of occurrences.value)
      keys[ticked.has(occurrence) === occurrence.open ? 'delete' : 'add'](getOccurrenceKey(occurrence))
    exceptions.value = keys.size > 0 ? [...keys] : undefined
  }

  function tick(which: (occurrence: Occurrence) => boolean): void {
    setTicked(which)
    storeExceptions()
  }

  function toggle(occurrence: Occurrence | undefined): void {
    if (occurrence && !occurrence.blocked && !ticked.delete(occurrence)) ticked.add(occurrence)
    storeExceptions()
  }

  /** What labelling the ticked occurrences does to each sentence. */
  function changes(labels: string[]): Change[] {
    const byId = new Map<number, Change>()
    for (const { worked, annotation, start, end } of ticked) {
      const sentenceId = worked.sentence.id
      const draft = { annotation: byId.get(sentenceId)?.after ?? annotation, hints: [], pending: [] }
      byId.set(sentenceId, { sentenceId, before: worked.annotation, after: labelSpan(draft, { start, end }, labels) })
    }
    return [...byId.values()]
  }

  watch([query, matchCase], () => (searching.value = true))
  watchDebounced([query, matchCase], () => search(), { debounce: 200 })
  void search()

  const sentences = computed(() => new Set(occurrences.value.map(({ worked }) => worked)).size)
  const searchOn = () => search(occurrences.value.at(-1)?.worked.sentence.id)
  const discardExceptions = () => (exceptions.value = undefined)
  return {
    query,
    matchCase,
    occurrences,
    sentences,
    ticked,
    more,
    searching,
    searchOn,
    tick,
    toggle,
    changes,
    discardExceptions,
  }
}
