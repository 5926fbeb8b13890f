import { computed, shallowReactive, watch, type Ref } from 'vue'
import { sameLabels } from '@shared/annotation'
import { annotateApi } from '@shared/api/annotate'
import { historyMoved } from '@shared/api/history'
import { isSuggested, mentionAt, type Draft } from '@shared/draft'
import { TypeMemory, type Precedent } from '@shared/likely-types'
import type { Span } from '@shared/sentence'
import { call, connected, onEvent } from '../shell/engine'
import { hierarchy } from '../shell/project'
import { useLoaded } from '../shell/use-loaded'
import { preferences } from '../store/preferences'

/** The type sets to offer for the selection. Of people's choices only this annotator's count. */
export function useLikely(annotator: string, draft: Ref<Draft | undefined>, span: Ref<Span | undefined>) {
  const { loaded: precedents, reload } = useLoaded(() => call(annotateApi.precedents, { annotator }))
  onEvent(historyMoved, reload)
  const memory = computed(() => new TypeMemory(hierarchy.value, precedents.value))

  const mention = computed(() => draft.value && span.value && mentionAt(draft.value, span.value))
  // A suggestion brings the types of its link with it.
  const link = computed(
    () => (mention.value && !isSuggested(mention.value) && !preferences.blind && mention.value.link) || '',
  )
  const typesOfLink = shallowReactive(new Map<string, string[]>())
  watch(link, async (title) => {
    if (!title || !connected.value || typesOfLink.has(title)) return
    typesOfLink.set(title, (await call(annotateApi.lookUp, { title }))?.labels ?? [])
  })

  const likely = computed(() => {
    if (!draft.value || !span.value) return []
    const present = hierarchy.value.mostSpecific(mention.value?.labels ?? [])
    const choices = memory.value.likely(draft.value, span.value, typesOfLink.get(link.value))
    return choices.filter(({ labels }) => !sameLabels(labels, present))
  })

  return { likely, learn: (more: Precedent[]) => memory.value.learn(more) }
}
