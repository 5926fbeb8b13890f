import { wordClass } from '@main/text/word-class'
import type { BuildSettings, NameSource } from '@shared/build'
import { compareSpans, type Span } from '@shared/sentence'
import type { TokenLink } from './filter-links'
import type { Target } from './targets'
import {
  DATE_WORDS,
  hasCapital,
  isAttributive,
  isCapitalised,
  isProperAdjective,
  mayOpen,
  PARTICLES,
  TITLES,
} from './words'

interface Candidate {
  name: string
  source: NameSource
  /** Nothing where two targets have an equal claim to the name. */
  target?: Target
  rank: number
}

const LONGEST_NAME = 16
const MIDDLE_NAMES = 4
const SIEVE_SIZE = 4096

const sieveSlot = (token: string) => (token.charCodeAt(0) * 16 + token.length) % SIEVE_SIZE

/** Candidate names, looked up token by token as in a trie. */
export class NameIndex {
  /** Every name, and with no candidate every beginning of one. */
  private readonly entries = new Map<string, Candidate | null>()
  /** Which pairs of first letter and length a name's first token has, roughly. It spares most look-ups. */
  private readonly sieve = new Uint8Array(SIEVE_SIZE)

  add(name: string, source: NameSource, target: Target, rank = 0): void {
    this.sieve[sieveSlot(name.split(' ', 1)[0]!)] = 1
    const rival = this.entries.get(name)
    if (!rival || rank > rival.rank) this.entries.set(name, { name, source, target, rank })
    else if (rank === rival.rank && rival.target?.title !== target.title) rival.target = undefined
    for (let cut = name.indexOf(' '); cut > 0; cut = name.indexOf(' ', cut + 1)) {
      const beginning = name.slice(0, cut)
      if (!this.entries.has(beginning)) this.entries.set(beginning, null)
    }
  }

  /** The longest name that starts at `start` and covers no taken token. */
  match(tokens: readonly string[], start: number, taken: Uint8Array): TokenLink | undefined {
    let found: TokenLink | undefined
    let text = tokens[start]!
    if (!this.sieve[sieveSlot(text)]) return undefined
    for (let end = start + 1; end <= tokens.length && end - start <= LONGEST_NAME && !taken[end - 1]; end++) {
      const candidate = this.entries.get(text)
      if (candidate === undefined) break
      if (candidate?.target)
        found = { start, end, target: candidate.target, added: { name: candidate.name, source: candidate.source } }
      text += ' ' + tokens[end]
    }
    return found
  }
}

/** The paper's two tries for one article: capitalised names, then the names of entities mostly linked in lowercase. */
export function indexNames(subject: Target, outgoing: Iterable<Target>, { wholeNames }: BuildSettings) {
  const [capitalised, lowercase] = [new NameIndex(), new NameIndex()]
  for (const target of outgoing) {
    // The name of an untyped page is matched so that no shorter name is linked inside it.
    if (target.kind === 'undecided' && !wholeNames) continue
    for (const [name, source] of target.names) {
      const rank = wholeNames ? claim(target, source, target.title === subject.title) : 0
      if (wholeNames ? hasCapital(name) : isCapitalised(name)) capitalised.add(name, source, target, rank)
      else if (target.kind === 'entity' && target.mostlyLowercase && /^\p{L}/u.test(name))
        lowercase.add(name, source, target)
    }
  }
  return { capitalised, lowercase }
}

/** In an article on Anna Reed, "Reed" is she, though it links to her brother too. */
function claim({ kind }: Target, source: NameSource, isSubject: boolean): number {
  if (kind === 'undecided') return 0
  if (source === 'title') return 4
  return isSubject ? 3 : source === 'learned' ? 1 : 2
}

export type NameFinder = Pick<NameIndex, 'match'>

/** Finds the longer of two indexes' matches, and of equals the first's. */
export function longerOf(first: NameFinder, second: NameFinder): NameFinder {
  return {
    match(tokens, start, taken) {
      const one = first.match(tokens, start, taken)
      const other = second.match(tokens, start, taken)
      return other && other.end > (one?.end ?? 0) ? other : one
    },
  }
}

/** Stage II: the sentence's links with those that the indexes find in the gaps, in reading order. */
export function addLinks(tokens: string[], kept: TokenLink[], indexes: NameFinder[], settings: BuildSettings) {
  const taken = cover(tokens.length, kept)
  const links = [...kept]
  for (const index of indexes)
    for (let start = 0; start < tokens.length; start++) {
      const link = index.match(tokens, start, taken)
      if (!link) continue
      if (settings.wholeNames) {
        if (link.end === start + 1 && isNoNameHere(tokens, link)) continue
        if (link.added!.source === 'first-name') joinLastName(tokens, link, taken)
      }
      links.push(link)
      taken.fill(1, start, link.end)
      start = link.end - 1
    }
  return links.sort(compareSpans)
}

export function cover(length: number, spans: readonly Span[]): Uint8Array {
  const covered = new Uint8Array(length)
  for (const { start, end } of spans) covered.fill(1, start, end)
  return covered
}

/** "English" in "English lawyer", "physical" for Physics, "May" in a date, a title, and a sentence's opening "Will". */
function isNoNameHere(tokens: string[], { start, target, added }: TokenLink): boolean {
  const word = tokens[start]!
  if (TITLES.has(word)) return target.kind === 'undecided' || added!.source !== 'title'
  if (start === 0 && added!.source !== 'last-name' && added!.source !== 'title' && mayOpen(word)) return true
  if (!hasCapital(word)) return wordClass(word) === 'ADJ' && word !== target.title.toLowerCase()
  if (DATE_WORDS.has(word)) return /^\d/.test(tokens[start - 1] ?? '') || /^\d/.test(tokens[start + 1] ?? '')
  return isProperAdjective(word) && (target.kind === 'undecided' || isAttributive(tokens, start))
}

/** Extends a first name over any middle names to the same person's last name. */
function joinLastName(tokens: string[], link: TokenLink, taken: Uint8Array): void {
  const limit = Math.min(tokens.length, link.end + MIDDLE_NAMES + 1)
  for (let at = link.end; at < limit && !taken[at]; at++) {
    const word = tokens[at]!
    if (link.target.names.get(word) === 'last-name') {
      link.end = at + 1
      link.added = { name: tokens.slice(link.start, link.end).join(' '), source: 'alias' }
    } else if (!isCapitalised(word) && !PARTICLES.has(word) && word !== '"') return
  }
}

/**
 * Leaves out added links that are probably part of a longer name, as "Kent" is in "University of Kent".
 * `isName` says whether the unlinked token at an index could belong to a name.
 */
export function withoutFragments(tokens: string[], links: TokenLink[], isName: (index: number) => boolean) {
  const linked = cover(tokens.length, links)
  const isLoose = (index: number) => !linked[index] && !TITLES.has(tokens[index] ?? '') && isName(index)
  return links.filter(({ start, end, added }, index) => {
    if (!added) return true
    const isPart = added.source === 'first-name' || added.source === 'last-name'
    const joins = (word = '') => word === '-' || word === 'of' || word === '&' || PARTICLES.has(word)
    if (isLoose(start - 1) || isLoose(end) || (joins(tokens[start - 1]) && isLoose(start - 2))) return false
    if (tokens[start - 1] === 'the' && tokens[start - 2] === 'of' && isLoose(start - 3)) return false
    if (joins(tokens[end]) && (tokens[end] === 'of' ? isPart && isName(end + 1) : isLoose(end + 1))) return false
    // Two names that touch are more often one that we lack, unless the source itself linked the other.
    const touches = (other?: TokenLink) =>
      other &&
      (other.end === start || other.start === end) &&
      (other.added || (isPart && other.start === end)) &&
      isCapitalised(tokens[other.start]!)
    return !(isCapitalised(tokens[start]!) && (touches(links[index - 1]) || touches(links[index + 1])))
  })
}
