import { readJsonLines } from '@main/files/lines'
import { sentenceOffsets } from '@main/text/sentences'
import type { Sentence } from '@shared/sentence'

/** The sentences of Wiki-Fair that name or refer to a Wikidata item, with those mentions linked and untyped. */
export async function linkedSentences(file: string): Promise<Sentence[]> {
  const sentences: Sentence[] = []
  for await (const { value } of readJsonLines(file)) {
    const { title, text, labels } = value as any
    const codePoints = [...text]
    const spans = labels
      .filter(({ entity_id, parent }) => /^Q\d+$/.test(entity_id) && parent === undefined)
      .map(({ span, entity_id }) => {
        const [start, end] = span.map((offset) => codePoints.slice(0, offset).join('').length)
        return { start, end, link: entity_id }
      })
    for (const offsets of sentenceOffsets(text, spans)) {
      // The few spans that begin or end inside a token are left out.
      const mentions = spans
        .map(({ start, end, link }) => ({
          start: offsets.findIndex(([from]) => from === start),
          end: offsets.findIndex(([, to]) => to === end) + 1,
          labels: [],
          link,
        }))
        .filter(({ start, end }) => start >= 0 && end > start)
      if (mentions.length)
        sentences.push({ fileid: title, tokens: offsets.map((token) => text.slice(...token)), mentions })
    }
  }
  return sentences
}
