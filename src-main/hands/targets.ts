import type { KbIndex } from '@main/sources/kb/kb-index'
import type { BuildSettings } from '@shared/build'
import type { Hierarchy } from '@shared/hierarchy'
import { candidateNames, type Names } from './names'
import type { Statistics } from './statistics'
import { subjectTyper } from './subjects'
import { isLowercase } from './words'

/** A page that links point at, as stage I sees it. */
export interface Target {
  title: string
  kind: 'entity' | 'non-entity' | 'undecided'
  /** Whether a knowledge base has it. */
  known: boolean
  labels: string[]
  /** Whether naive distant supervision would have a type for it. */
  typedByKb: boolean
  mostlyLowercase: boolean
  names: Names
}

const CACHED_TARGETS = 100_000
const WIKIPEDIA_LINKS = 100_000_000
const WIKIPEDIA_SUPPORT = 50

/** The paper's 50 links on a full Wikipedia; fewer on a smaller corpus, where no page would reach 50. */
export function lowercaseSupport(corpusLinks: number): number {
  const scaled = Math.floor(WIKIPEDIA_SUPPORT * Math.sqrt(corpusLinks / WIKIPEDIA_LINKS))
  return Math.min(WIKIPEDIA_SUPPORT, Math.max(1, scaled))
}

export interface TargetSources {
  kb: KbIndex
  statistics: Statistics
  hierarchy: Hierarchy
  settings: BuildSettings
  /** Labels given to pages in review. */
  typedPages: ReadonlyMap<string, string[]>
}

/** A function that classifies the target of a link. */
export function targetFinder({ kb, statistics, hierarchy, settings, typedPages }: TargetSources) {
  const cache = new Map<string, Target>()
  const typeSubject = subjectTyper(hierarchy)
  const support = settings.lowercaseLinks === 'auto' ? lowercaseSupport(statistics.links) : settings.lowercaseLinks

  function classify(linked: string): Target {
    const entry = kb.lookUp(linked)
    const { title, known } = entry
    const { anchors, clues } = statistics.page(title, entry.redirects)
    let [total, lowercase] = [0, 0]
    for (const { text, count } of anchors) {
      total += count
      if (isLowercase(text)) lowercase += count
    }
    const mostlyLowercase = lowercase > settings.lowercaseShare * total
    let labels = typedPages.get(title) ?? entry.labels
    if (labels.length === 0 && settings.subjectTypes && !mostlyLowercase && !entry.ideology) labels = typeSubject(clues)
    const isCommonWord = entry.ideology || (mostlyLowercase && lowercase > support)
    const kind = labels.length > 0 ? 'entity' : isCommonWord ? 'non-entity' : 'undecided'
    return {
      title,
      kind,
      known,
      labels,
      typedByKb: entry.labels.length > 0,
      mostlyLowercase,
      names: candidateNames(entry, labels, anchors, settings),
    }
  }

  return (linked: string): Target => {
    let target = cache.get(linked)
    if (!target) {
      if (cache.size >= CACHED_TARGETS) cache.clear()
      cache.set(linked, (target = classify(linked)))
    }
    return target
  }
}
