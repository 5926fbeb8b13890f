import { normaliseTitle } from '@main/sources/titles'
import { overlaps } from '@shared/annotation'
import {
  type Decision,
  type DecisionIndex,
  findDecisions,
  findResizedSpan,
  indexDecisions,
  resolveVerdict,
  type Verdict,
} from '@shared/decisions'
import type { Hierarchy } from '@shared/hierarchy'
import { compareSpans, sentenceKey, surfaceOf } from '@shared/sentence'
import { NameIndex } from './add-links'
import type { TokenLink } from './filter-links'
import { nameOf } from './names'
import type { Target } from './targets'

/** What was settled in review, in the forms that a build looks up. */
export class Decisions {
  readonly typedPages = new Map<string, string[]>()
  /** Those whose types review has corrected somewhere. */
  readonly retypedPages = new Set<string>()
  readonly typedNames = new NameIndex()
  private readonly linkDecisions: DecisionIndex
  private readonly decidedNames = new Set<string>()

  constructor(
    decisions: readonly Decision[],
    private readonly hierarchy: Hierarchy,
  ) {
    this.linkDecisions = indexDecisions(decisions)
    for (const [order, decision] of decisions.entries()) {
      const { name } = decision
      if (decision.kind === 'link') {
        this.decidedNames.add(name)
        if (decision.verdict.labels) this.retypedPages.add(decision.entity)
        continue
      }
      const labels = this.expand(decision.labels)
      if (labels.length === 0) continue
      if (decision.kind === 'page') this.typedPages.set(name, labels)
      else {
        const target: Target = {
          title: name,
          kind: 'entity',
          known: false,
          labels,
          typedByKb: false,
          mostlyLowercase: false,
          names: new Map(),
        }
        this.typedNames.add(nameOf(name), 'review', target, order)
      }
    }
  }

  /** The links as review left them, in reading order, and those that it rejected or covered with another. */
  apply(article: string, tokens: string[], links: TokenLink[], findTarget: (title: string) => Target) {
    if (this.linkDecisions.size === 0) return { links, removed: [] }
    const settled: TokenLink[] = []
    const untouched: TokenLink[] = []
    const removed: TokenLink[] = []
    for (const link of links) {
      const verdict = this.verdictFor(article, tokens, link)
      const changed = verdict && !verdict.reject && this.change(tokens, link, verdict, findTarget)
      if (changed && !settled.some((other) => overlaps(other, changed))) settled.push(changed)
      else if (changed || verdict?.reject) removed.push(link)
      else untouched.push(link)
    }
    const kept = [...settled]
    for (const link of untouched) (settled.some((other) => overlaps(other, link)) ? removed : kept).push(link)
    return { links: kept.sort(compareSpans), removed }
  }

  private verdictFor(article: string, tokens: string[], link: TokenLink): Verdict | undefined {
    const name = surfaceOf(tokens, link)
    if (!this.decidedNames.has(name)) return undefined
    const span = { sentence: sentenceKey(tokens), start: link.start }
    return resolveVerdict(findDecisions({ name, entity: link.target.title, article, span }, this.linkDecisions))
  }

  /** A new size holds only where its words stand; the rest of the verdict holds anyway. */
  private change(tokens: string[], link: TokenLink, verdict: Verdict, findTarget: (title: string) => Target) {
    const reviewed = { name: surfaceOf(tokens, link), entity: link.target.title, start: link.start }
    const resized = verdict.resize && findResizedSpan(tokens, link.start, verdict.resize)
    if (verdict.resize && !resized && !verdict.entity && !verdict.labels) return undefined
    const changed: TokenLink = { ...link, ...resized, reviewed }
    const target = verdict.entity ? findTarget(normaliseTitle(verdict.entity)) : link.target
    // A new target that nothing types keeps the old one's labels.
    const labels = [this.expand(verdict.labels ?? []), target.labels].find((list) => list.length > 0)
    changed.target = { ...target, kind: 'entity', labels: labels ?? link.target.labels }
    return changed
  }

  /** A type may have left the hierarchy since it was chosen. */
  private expand(labels: string[]): string[] {
    return this.hierarchy.withAncestors(labels.filter((label) => this.hierarchy.get(label)))
  }
}
