import { computed } from 'vue'
import type { Choice } from '@shared/likely-types'
import { findInitialDigits } from '@shared/type-search'
import { hierarchy, typeSearch } from '../shell/project'

const everyType = computed(() => hierarchy.value.labels.map((label) => ({ labels: [label] })))
const placeOf = computed(() => new Map(hierarchy.value.labels.map((label, place) => [label, place])))
const initialDigits = computed(() => findInitialDigits(hierarchy.value))

/** The digits and the comma that a type picker types into its search box after `query`, and does not take as commands. */
export function findContinuations(query: string): ReadonlySet<string> {
  return query ? typeSearch.value.findContinuations(query) : initialDigits.value
}

/** What a type picker lists: the matches of the query, or without one the likely choices and then every other type. */
export function typeChoices(query: string, likely: Choice[]): Choice[] {
  if (query.trim()) {
    const favoured = [...new Set(likely.flatMap(({ labels }) => labels))]
    return typeSearch.value.find(query, favoured).map((found) => ({ labels: [found] }))
  }
  // Copying the stretches between the listed types spares each key a look at all 10,000.
  const listed = likely
    .flatMap(({ labels }) => (labels.length === 1 ? (placeOf.value.get(labels[0]!) ?? []) : []))
    .sort((a, b) => a - b)
  return likely.concat(...[-1, ...listed].map((after, at) => everyType.value.slice(after + 1, listed[at])))
}
