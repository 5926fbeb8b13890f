import { seededRandom } from '@shared/random'

const NAMES = {
  '/person/author': ['Jane Austen', 'Tolstoy', 'Mary Shelley', 'Dickens'],
  '/location/city': ['Paris', 'New York', 'Lima', 'Oslo'],
  '/animal': ['otter', 'heron'],
}
const FILLER = 'we saw the old and then a very near of it was left for'.split(' ')

/** Sentences that a tiny encoder learns in seconds. */
export function toySentences(count: number, seed = 1) {
  const random = seededRandom(seed)
  const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)]
  return Array.from({ length: count }, () => {
    const tokens: string[] = []
    const mentions = []
    for (let part = 0; part < 2; part++) {
      tokens.push(pick(FILLER), pick(FILLER))
      const [label, names] = pick(Object.entries(NAMES))
      const start = tokens.length
      const end = tokens.push(...pick(names).split(' '))
      mentions.push({ start, end, labels: [...new Set([`/${label.split('/')[1]}`, label])] })
    }
    return { tokens: [...tokens, pick(FILLER), '.'], mentions }
  })
}
