// Rules that rewrite labels before scoring, so that a model can be scored on data with another inventory of types.
import { z } from 'zod'
import { Hierarchy } from '../hierarchy'
import type { Sentence } from '../sentence'

const label = z.string().min(1)

/** A rule also takes the paths below its label. */
const Rule = z
  .strictObject({
    label,
    /** Null removes the label. */
    to: label.nullable(),
    /** Only where the mention also has this label. */
    when: label.optional(),
    /** Only where the mention has nothing but the label and its ancestors. */
    alone: z.boolean().optional(),
  })
  .readonly()
type Rule = z.infer<typeof Rule>

export const Patch = z.strictObject({
  description: z.string().optional(),
  gold: z.array(Rule).default([]),
  predicted: z.array(Rule).default([]),
})
export type Patch = z.infer<typeof Patch>

export function patchSentence(sentence: Sentence, rules: readonly Rule[] = []): Sentence {
  if (!rules.length) return sentence
  const mentions = sentence.mentions.map((mention) => ({ ...mention, labels: patchLabels(mention.labels, rules) }))
  return { ...sentence, mentions }
}

/** Applies the rules in order. The result has every path's parents. */
export function patchLabels(labels: readonly string[], rules: readonly Rule[]): string[] {
  return rules.reduce(applyRule, withParents(labels))
}

function applyRule(labels: string[], { label, to, when, alone }: Rule): string[] {
  if (!labels.includes(label) || (when && !labels.includes(when))) return labels
  const lineage = withParents([label])
  if (alone && labels.length > lineage.length) return labels
  const isTaken = (other: string) => other === label || (label.startsWith('/') && other.startsWith(`${label}/`))
  if (to === null) return labels.filter((other) => !isTaken(other))
  // A type that moves leaves its old parents behind, unless another label still implies them.
  const others = labels.filter((other) => !isTaken(other) && !lineage.includes(other))
  return withParents([...others, ...labels.filter(isTaken).map((other) => to + other.slice(label.length))])
}

function withParents(labels: readonly string[]): string[] {
  return Hierarchy.fromLabels(labels).labels.sort()
}
