// What a box model's types look like: their edges, the part of them in use, and how they hold one another.
import type { Recogniser } from '@main/inference/recogniser'
import { assignsTypes } from '@main/model/config'
import type { Box, Conditionals, ImpliedHierarchy, TypeBox } from '@shared/analysis/report'
import { UserError } from '@shared/errors'
import type { Hierarchy } from '@shared/hierarchy'
import type { Watcher } from '@shared/progress'
import { batchesOf, type Sentences } from './batches'
import { impliedHierarchy } from './implied-hierarchy'
import { judgeWith, type Judgement } from './judgements'
import { expectedHierarchy } from './levels'

const EXAMINED_TYPES = 300

/**
 * For each type, the bounds of the mentions for which it was chosen. Cutting these to the type's box gives the bounds
 * of the intersections, so the types of interest need not be known until the end.
 */
export class MentionBounds {
  private readonly byType = new Map<string, Box & { mentions: number }>()

  add({ box, chosen }: Pick<Judgement, 'box' | 'chosen'>): void {
    if (!box) return
    for (const label of chosen) {
      const bounds = this.byType.get(label) ?? { ...structuredClone(box), mentions: 0 }
      for (let at = 0; at < box.low.length; at++) {
        bounds.low[at] = Math.min(bounds.low[at]!, box.low[at]!)
        bounds.high[at] = Math.max(bounds.high[at]!, box.high[at]!)
      }
      bounds.mentions++
      this.byType.set(label, bounds)
    }
  }

  /** In a dimension where no mention meets the box, the effective box shrinks to the box's nearer edge. */
  within(label: string, box: Box): TypeBox {
    const bounds = this.byType.get(label)
    if (!bounds) return { label, box, mentions: 0 }
    const cut = (edge: number, at: number) => Math.min(Math.max(edge, box.low[at]!), box.high[at]!)
    return {
      label,
      box,
      effective: { low: bounds.low.map(cut), high: bounds.high.map(cut) },
      mentions: bounds.mentions,
    }
  }
}

export function hasBoxes({ config }: Recogniser): boolean {
  return assignsTypes(config) && config.head === 'box'
}

/** The types' boxes, and their effective boxes over the sentences' own spans. */
export async function effectiveBoxes(
  recogniser: Recogniser,
  sentences: Sentences,
  labels: readonly string[],
  watcher: Watcher = {},
): Promise<TypeBox[]> {
  const boxes = await recogniser.typeBoxes(boxIndices(recogniser, labels))
  const bounds = new MentionBounds()
  const judge = judgeWith(recogniser)
  for await (const batch of batchesOf(sentences, 'Placing the mentions', watcher)) {
    for (const judgement of (await judge(batch)).flat()) bounds.add(judgement)
  }
  return labels.map((label, at) => bounds.within(label, boxes[at]!))
}

/** The first `count` types: the `used` ones, which are listed by how much they matter, and then the others. */
export function foremostTypes({ labels }: Hierarchy, used: readonly string[], count: number): string[] {
  const known = new Set(labels)
  return [...new Set([...used.filter((label) => known.has(label)), ...labels])].slice(0, count)
}

export function inDeclaredOrder({ labels }: Hierarchy, some: readonly string[]): string[] {
  return labels.filter((label) => some.includes(label))
}

/** The hierarchy that the boxes imply among the types that matter most. */
export async function boxHierarchy(recogniser: Recogniser, used: readonly string[]): Promise<ImpliedHierarchy> {
  const declared = expectedHierarchy(recogniser.hierarchy)
  const examined = inDeclaredOrder(declared, declared.withAncestors(foremostTypes(declared, used, EXAMINED_TYPES)))
  return impliedHierarchy(await typeConditionals(recogniser, examined), declared)
}

export async function typeConditionals(recogniser: Recogniser, labels: readonly string[]): Promise<Conditionals> {
  const types = boxIndices(recogniser, labels)
  const rows = types.length ? await recogniser.conditionals(types, types) : []
  return { labels: [...labels], probabilities: rows.map((row) => Array.from(row, Math.exp)) }
}

/** The types' rows in the model, which must have a box for each. */
export function boxIndices(recogniser: Recogniser, labels: readonly string[]): number[] {
  if (!hasBoxes(recogniser)) throw new UserError('This model has no boxes. Train one with the box head.')
  const known = recogniser.hierarchy.labels
  return labels.map((label) => {
    if (!known.includes(label)) throw new UserError(`The model has no type ${label}. Name one such as ${known[0]}.`)
    return known.indexOf(label)
  })
}
