import { Hierarchy } from '@shared/hierarchy'
import { compareSpans, type Mention, type Sentence } from '@shared/sentence'

/** A sentence from text such as `[Bank of [England /location] /organization/company,/building] rose`. */
export function marked(text: string): Sentence {
  const tokens: string[] = []
  const mentions: Mention[] = []
  const open: number[] = []
  for (const word of text.split(' ')) {
    if (word.endsWith(']')) {
      const { labels } = Hierarchy.fromLabels(word.slice(0, -1).split(','))
      mentions.push({ start: open.pop()!, end: tokens.length, labels: labels.sort() })
      continue
    }
    const token = word.replace(/^\[+/, '')
    open.push(...Array<number>(word.length - token.length).fill(tokens.length))
    tokens.push(token)
  }
  return { tokens, mentions: mentions.sort(compareSpans) }
}

/** The text that `marked` reads. */
export function unmarked({ tokens, mentions }: Sentence): string {
  const inOrder = mentions.toSorted(compareSpans)
  const types = ({ labels }: Mention) => Hierarchy.fromLabels(labels).mostSpecific(labels).join()
  const words = tokens.map((token, index) => [
    '['.repeat(inOrder.filter(({ start }) => start === index).length) + token,
    ...inOrder
      .filter(({ end }) => end === index + 1)
      .reverse()
      .map((mention) => `${types(mention)}]`),
  ])
  return words.flat().join(' ')
}
