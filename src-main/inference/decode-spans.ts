// Reads spans out of the CRF's scores: the best path, and how probable each of its spans is.
import { BEGIN, INSIDE, OUTSIDE, TAGS } from '@main/model/crf'
import type { Span } from '@shared/sentence'

export interface ScoredSpan extends Span {
  confidence: number
}

/** A score for each tag, or for each pair [from, to]. */
type Scores = ArrayLike<number>
type Combine = (a: number, b: number, c: number) => number

const AT_EDGE = [OUTSIDE, BEGIN, INSIDE].map((tag) => (tag === OUTSIDE ? 0 : -Infinity))

/** `emissions` has one entry a word; `transitions` is [from, to]. Paths start and end in OUTSIDE, beyond the words. */
export function decodeSpans(emissions: readonly Scores[], transitions: Scores): ScoredSpan[] {
  const chain = new Float64Array((emissions.length + 2) * TAGS)
  ;[AT_EDGE, ...emissions, AT_EDGE].forEach((scores, at) => chain.set(scores, at * TAGS))
  const spans = spansOf(bestPath(chain, transitions))
  if (!spans.length) return []

  const [before, after] = [sweep(chain, transitions, logSumExp), sweep(chain, transitions, logSumExp, true)]
  const logTotal = after[OUTSIDE]!
  return spans.map(({ start, end }) => {
    let score = before[start * TAGS + BEGIN]!
    let tag = BEGIN
    for (let at = start + 1; at < end; at++, tag = INSIDE) {
      score += transitions[tag * TAGS + INSIDE]! + chain[at * TAGS + INSIDE]!
    }
    const leaving = (next: number) => transitions[tag * TAGS + next]! + after[end * TAGS + next]!
    score += logSumExp(leaving(OUTSIDE), leaving(BEGIN), -Infinity)
    return { start: start - 1, end: end - 1, confidence: Math.exp(score - logTotal) }
  })
}

/** For each position and tag, the combined scores of all paths that end there or, `backwards`, that start there. */
function sweep(chain: Float64Array, transitions: Scores, combine: Combine, backwards = false): Float64Array {
  const table = chain.slice()
  const [step, ofOther, ofOwn] = backwards ? [-TAGS, 1, TAGS] : [TAGS, TAGS, 1]
  for (let at = backwards ? chain.length - 2 * TAGS : TAGS; at >= 0 && at < chain.length; at += step) {
    for (let tag = 0; tag < TAGS; tag++) {
      table[at + tag]! += combine(
        table[at - step + OUTSIDE]! + transitions[OUTSIDE * ofOther + tag * ofOwn]!,
        table[at - step + BEGIN]! + transitions[BEGIN * ofOther + tag * ofOwn]!,
        table[at - step + INSIDE]! + transitions[INSIDE * ofOther + tag * ofOwn]!,
      )
    }
  }
  return table
}

function bestPath(chain: Float64Array, transitions: Scores): number[] {
  const best = sweep(chain, transitions, Math.max, true)
  const path = [OUTSIDE]
  for (let at = TAGS; at < chain.length; at += TAGS) {
    const through = (tag: number) => transitions[path.at(-1)! * TAGS + tag]! + best[at + tag]!
    const better = through(BEGIN) > through(OUTSIDE) ? BEGIN : OUTSIDE
    path.push(through(INSIDE) > through(better) ? INSIDE : better)
  }
  return path
}

function spansOf(tags: number[]): Span[] {
  const spans: Span[] = []
  tags.forEach((tag, at) => {
    if (tag === BEGIN) spans.push({ start: at, end: at + 1 })
    else if (tag === INSIDE) spans.at(-1)!.end++
  })
  return spans
}

function logSumExp(a: number, b: number, c: number): number {
  const top = Math.max(a, b, c)
  return top === -Infinity ? top : top + Math.log(Math.exp(a - top) + Math.exp(b - top) + Math.exp(c - top))
}
