import type { LinkedDocument } from '@main/sources/corpus/items'
import { cutSentence, sentenceOffsets } from '@main/text/sentences'
import type { DroppedLink, SilverSentence } from '@shared/build'
import { indexNames, longerOf } from './add-links'
import { placeLink, type SourceLink } from './filter-links'
import { labelSentence, type Rules } from './label-sentence'

export interface LabelledSentence {
  sentence: SilverSentence
  kept: boolean
  /** All of the source's links in it, and those that did not become mentions. */
  source: SourceLink[]
  dropped: DroppedLink[]
}

/** Every sentence of an article's longer paragraphs, labelled. */
export function* labelDocument({ title, text, links }: LinkedDocument, rules: Rules): Generator<LabelledSentence> {
  const { settings, findTarget } = rules
  const subject = findTarget(title)
  const targets = links.map((link) => findTarget(link.target))
  const { capitalised, lowercase } = indexNames(subject, new Set([subject, ...targets]), settings)
  const indexes = [longerOf(capitalised, rules.decisions.typedNames), lowercase]

  let [next, paragraphStart] = [0, 0]
  for (const [pid, paragraph] of text.split('\n').entries()) {
    const inside = []
    for (; next < links.length && links[next]!.start <= paragraphStart + paragraph.length; next++) {
      const { start, end } = links[next]!
      inside.push({ start: start - paragraphStart, end: end - paragraphStart, target: targets[next]! })
    }
    paragraphStart += paragraph.length + 1
    if (paragraph.length < settings.shortestParagraph) continue

    let placed = 0
    for (const [senid, offsets] of [...sentenceOffsets(paragraph, inside)].entries()) {
      const [from, to] = [offsets[0]![0], offsets.at(-1)![1]]
      const cut = cutSentence(paragraph, offsets)
      const { tokens, text } = cut
      const source: SourceLink[] = []
      for (; placed < inside.length && inside[placed]!.start < to; placed++) {
        const { start, end, target } = inside[placed]!
        source.push(placeLink({ start: start - from, end: end - from }, paragraph.slice(start, end), target, cut))
      }
      const { kept, dropped, mentions, unknown, reason, blockers } = labelSentence(
        title,
        tokens,
        source,
        indexes,
        rules,
      )

      yield {
        sentence: { fileid: title, pid, senid, tokens, mentions, unknown, reason, blockers, text, offsets },
        kept,
        source,
        dropped: dropped.map(([{ start, end, anchor, target }, reason]) => ({
          fileid: title,
          pid,
          senid,
          start,
          end,
          anchor,
          link: target.title,
          reason,
        })),
      }
    }
  }
}
