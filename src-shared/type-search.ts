import { typeName, type Hierarchy } from './hierarchy'

/**
 * Lower case, no accents, and a space before each word, so that `includes(' x')` asks for a word's beginning.
 * A run of digits is a word of its own, so that `covid19` and `covid 19` are equal.
 */
function searchable(text: string): string {
  const plain = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()
  return (
    ' ' +
    plain
      .replace(/\d+/g, ' $& ')
      .replace(/[\s\p{P}]+/gu, ' ')
      .trim()
  )
}

interface Entry {
  label: string
  name: string
  words: string[]
  initials: string
  /** The names of the type and of all that it implies. */
  path: string
  definition: string
  /** The first digit of each number in `path`. */
  leadingDigits: string[]
}

/** How well a word of the query matches; lower is better. */
const MATCH = { name: 0, word: 1, initials: 2, path: 3, inside: 4, typo: 5, definition: 6, none: 7 } as const

/** Whether `word` from `w` on begins with `term` from `t` on, give or take `slips` wrong, lost or swapped letters. */
function nearlyBegins(word: string, w: number, term: string, t: number, slips: number): boolean {
  while (t < term.length && word[w] === term[t]) {
    w++
    t++
  }
  if (t >= term.length) return true
  if (slips === 0) return false
  const swapped = word[w] === term[t + 1] && word[w + 1] === term[t]
  return (
    (swapped && nearlyBegins(word, w + 2, term, t + 2, slips - 1)) ||
    nearlyBegins(word, w + 1, term, t + 1, slips - 1) ||
    nearlyBegins(word, w + 1, term, t, slips - 1) ||
    nearlyBegins(word, w, term, t + 1, slips - 1)
  )
}

function matcher(term: string): (entry: Entry) => number {
  const beginning = ' ' + term
  const slips = term.length >= 8 ? 2 : term.length >= 4 ? 1 : 0
  // One or two letters are inside nearly everything, except in scripts where they make a word.
  const telling = term.length >= 3 || /[^\p{ASCII}]/u.test(term)
  const nearly = (word: string) => nearlyBegins(word, 0, term, 0, slips)
  return (entry) => {
    const found = entry.name.indexOf(beginning)
    if (found >= 0) return found === 0 ? MATCH.name : MATCH.word
    if (entry.initials.startsWith(term)) return MATCH.initials
    if (entry.path.includes(beginning)) return MATCH.path
    if (!telling) return MATCH.none
    if (entry.name.includes(term)) return MATCH.inside
    if (slips > 0 && entry.words.some(nearly)) return MATCH.typo
    return entry.definition.includes(beginning) ? MATCH.definition : MATCH.none
  }
}

/** Shorter runs of letters begin too many names with a digit, such as `b2c`, `co2` and `mp3`. */
const MIN_ABBREVIATION_LENGTH = 3

/** Whether `query` clearly stands for the type `label`: each of its words begins a word of the type's name. */
export function isAbbreviation(query: string, label: string): boolean {
  const [terms, name] = [searchable(query).slice(1), searchable(typeName(label))]
  return terms.length >= MIN_ABBREVIATION_LENGTH && terms.split(' ').every((term) => name.includes(` ${term}`))
}

/** The digits with which the name of a type begins. Unlike a `TypeSearch`, this needs no index. */
export function findInitialDigits({ labels }: Hierarchy): Set<string> {
  return new Set(labels.flatMap((label) => (/\d/.test(label) && /^\P{L}*?(\d)/u.exec(typeName(label))?.[1]) || []))
}

/** Finds types by name, initials, path and definition, forgiving typos. */
export class TypeSearch {
  /** Shortest name first, which is then the order among equal matches. */
  private readonly entries: Entry[]
  private readonly entriesWithDigits: Entry[]
  private readonly namesWithCommas: string[]

  constructor(hierarchy: Hierarchy) {
    const names = new Map(hierarchy.labels.map((label) => [label, searchable(typeName(label))]))
    this.entries = hierarchy.entries
      .map(({ label, definition }) => {
        const name = names.get(label)!
        const words = name.slice(1).split(' ')
        const path = hierarchy
          .withAncestors([label])
          .map((implied) => names.get(implied))
          .join('')
        const leadingDigits = path.match(/(?<= )\d/g) ?? []
        const initials = words.map((word) => word[0]).join('')
        return { label, name, words, initials, path, definition: searchable(definition), leadingDigits }
      })
      .sort((a, b) => a.name.length - b.name.length)
    this.entriesWithDigits = this.entries.filter(({ leadingDigits }) => leadingDigits.length > 0)
    this.namesWithCommas = hierarchy.labels.flatMap((label) =>
      label.includes(',') ? typeName(label).toLowerCase() : [],
    )
  }

  /** Those of the digits and the comma that may follow the non-empty `query` in the name of a type. */
  findContinuations(query: string): Set<string> {
    const continuations = new Set(this.findNextDigits(query))
    const prefix = `${query.toLowerCase()},`
    if (this.namesWithCommas.some((name) => name.startsWith(prefix))) continuations.add(',')
    return continuations
  }

  private findNextDigits(query: string): Iterable<string> {
    // After a space, a hyphen or a digit, the user is in the middle of a name, whether or not a type has that name.
    if (/\d|[^\p{L}\p{M}]$/u.test(query)) return '0123456789'
    const matchers = searchable(query).slice(1).split(' ').map(matcher)
    const digits = new Set<string>()
    for (const entry of this.entriesWithDigits) {
      const hasNewDigit = entry.leadingDigits.some((digit) => !digits.has(digit))
      if (hasNewDigit && matchers.every((match) => match(entry) < MATCH.none))
        for (const digit of entry.leadingDigits) digits.add(digit)
    }
    return digits
  }

  /** Every type that matches all words of the query, best first. `likely` breaks ties, in its order. */
  find(query: string, likely: readonly string[] = []): string[] {
    const whole = searchable(query)
    if (whole === ' ') return []
    const matchers = whole.slice(1).split(' ').map(matcher)
    const favour = new Map(likely.map((label, index) => [label, index]))
    const exact: string[] = []
    const favoured: string[] = []
    const byMatch = Array.from({ length: MATCH.none }, (): string[] => [])
    for (const entry of this.entries) {
      let worst = 0
      for (const match of matchers) if (worst < MATCH.none) worst = Math.max(worst, match(entry))
      if (worst === MATCH.none) continue
      if (entry.name === whole) exact.push(entry.label)
      else if (worst <= MATCH.initials && favour.has(entry.label)) favoured.push(entry.label)
      else byMatch[worst]!.push(entry.label)
    }
    const byFavour = (a: string, b: string) => (favour.get(a) ?? likely.length) - (favour.get(b) ?? likely.length)
    return exact.sort(byFavour).concat(favoured.sort(byFavour), ...byMatch)
  }
}
