import type { Sentence } from '@shared/sentence'

/** The sentence `senid` of the article `fileid`, about `name`. Each name and number gives another wording. */
export function createSentence(name: string, senid = 0, fileid?: string): Sentence {
  return {
    ...(fileid !== undefined && { fileid, pid: 0, senid }),
    tokens: [name, 'crossed', 'the', 'river', 'in', String(1900 + senid)],
    mentions: [{ start: 0, end: 1, labels: ['/person'] }],
  }
}

export function createSentences(name: string, count: number, fileid?: string): Sentence[] {
  return Array.from({ length: count }, (_, senid) => createSentence(name, senid, fileid))
}

export function formatConll(sentences: Sentence[]): string {
  const formatRows = ({ tokens }: Sentence) => tokens.map((token, index) => `${token}\t${index ? 'O' : 'B-PER'}\n`)
  return sentences.map((sentence) => formatRows(sentence).join('') + '\n').join('')
}

export function createBratPair(path: string, name: string, [text, annotations] = ['txt', 'ann']) {
  return {
    [`${path}.${text}`]: `${name} crossed the river in 1900.`,
    [`${path}.${annotations}`]: `T1\tperson 0 ${name.length}\t${name}\n`,
  }
}

/** How many of `sentences` are about each name. */
export function countNames(sentences: Sentence[]): Record<string, number> {
  const counts: Record<string, number> = {}
  for (const { tokens } of sentences) counts[tokens[0]] = (counts[tokens[0]] ?? 0) + 1
  return counts
}

/** Two linked articles. HAnDS rejects the sentence about Riga, for its unlinked capitalized word. */
export const ROAD_CORPUS = {
  'pages/North.md': `${describeRoad('[[Oslo]]')} ${describeRoad('[[Bern]]')} ${describeRoad('Zork Vale and [[Riga]]')}`,
  'pages/South.md': `${describeRoad('[[Lima]]')} ${describeRoad('[[Rome]]')}`,
  'kb.csv': ['title,types', ...['Oslo', 'Bern', 'Riga', 'Lima', 'Rome'].map((town) => `${town},/location`)].join('\n'),
}

export function describeRoad(town: string): string {
  return `The long road finally came to ${town} in the spring of that year.`
}

export function createRoadGold(town: string, fileid?: string): Sentence {
  const tokens = describeRoad(town).replace('.', ' .').split(' ')
  return { fileid, tokens, mentions: [{ start: 6, end: 7, labels: ['/location'] }] }
}
