import { compareSpans, type Sentence, type Span } from '@shared/sentence'
import { cutSentence, sentenceOffsets } from '@main/text/sentences'
import type { Entry } from './format'

export function sentencesIn({ sentence, isDocument }: Entry): Sentence[] {
  return isDocument ? splitDocument(sentence) : [sentence]
}

/** The sentences of a record that holds running text. Its tokens are kept, and no cut falls inside a mention. */
export function splitDocument(document: Sentence): Sentence[] {
  const { text, offsets, unknown = [], fileid } = document
  if (text === undefined || !offsets?.length) return [document]
  const mentions = document.mentions.toSorted(compareSpans)
  const openings = new Set(Array.from(sentenceOffsets(text), ([first]) => first![0]))

  const sentences: Sentence[] = []
  let [pid, senid] = [0, 0]
  let [from, firstMention, nextMention, reach, firstUnknown] = [0, 0, 0, 0, 0]
  for (let to = 1; to <= offsets.length; to++) {
    while ((mentions[nextMention]?.start ?? Infinity) < to) reach = Math.max(reach, mentions[nextMention++]!.end)
    if (to < offsets.length && (reach > to || !openings.has(offsets[to]![0]))) continue

    const within = <S extends Span>(span: S) => ({
      ...span,
      start: Math.max(span.start, from) - from,
      end: Math.min(span.end, to) - from,
    })
    const unjudged: Span[] = []
    while ((unknown[firstUnknown]?.end ?? Infinity) <= from) firstUnknown++
    for (let at = firstUnknown; (unknown[at]?.start ?? Infinity) < to; at++) unjudged.push(within(unknown[at]!))
    sentences.push({
      ...cutSentence(text, offsets.slice(from, to)),
      mentions: mentions.slice(firstMention, nextMention).map(within),
      ...(unjudged.length > 0 && { unknown: unjudged }),
      ...(fileid !== undefined && { fileid }),
      pid,
      senid: senid++,
    })
    if (/[\n\r]/.test(text.slice(offsets[to - 1]![1], offsets[to]?.[0]))) [pid, senid] = [pid + 1, 0]
    ;[from, firstMention] = [to, nextMention]
  }
  return sentences
}
