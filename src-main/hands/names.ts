import type { KbEntry } from '@main/sources/kb/kb-index'
import { tokenise } from '@main/text/sentences'
import type { BuildSettings, NameSource } from '@shared/build'
import type { Anchor } from './statistics'
import { DATE_WORDS, hasCapital, isCapitalised, isProperAdjective, mayOpen, PARTICLES, TITLES } from './words'

/** Candidate names, each as its tokens joined by spaces, with where it came from. */
export type Names = Map<string, NameSource>

const GENERATION = /^(?:[JS]r\.?|[IVX]+)$/
/** A link text that is no part of the title must be this frequent, and mostly point at this page. */
const ALIAS_LINKS = 2
const ALIAS_SHARE = 0.6

export const nameOf = (text: string) =>
  /^[A-Za-z]+(?: [A-Za-z]+)*$/.test(text) ? text : tokenise(text).tokens.join(' ')

export const withoutBrackets = (title: string) => title.split('(', 1)[0]!.trim() || title

export function candidateNames(entry: KbEntry, labels: string[], anchors: Anchor[], settings: BuildSettings): Names {
  const names: Names = new Map()
  const add = (name: string, source: NameSource) => name.length > 1 && !names.has(name) && names.set(name, source)
  const spell = (text: string) => {
    const name = nameOf(withoutBrackets(text))
    return settings.wholeNames ? name.replace(/^the /, '') : name
  }
  const title = spell(entry.title)
  add(title, 'title')
  // "Odense, Denmark" is called Odense. A full Wikipedia says so with a redirect.
  if (settings.learnedAliases && labels.length > 0 && /^[^,]+ , [^,]+$/.test(title) && !hasLabel(labels, 'art'))
    add(title.split(' , ')[0]!, 'learned')
  for (const alias of [...entry.redirects, ...entry.aliases]) add(spell(alias), 'alias')
  for (const name of [...names.keys()]) add(name.toLowerCase(), 'lowercase')
  // Knowledge bases call bands and churches authors, and so people.
  if (hasLabel(labels, 'person') && !hasLabel(labels, 'organization') && !title.startsWith('The '))
    for (const name of [title, ...entry.redirects.map(spell)])
      for (const [part, source] of personNames(name)) add(part, source)
  if (settings.learnedAliases)
    for (const anchor of anchors) {
      const name = nameOf(anchor.text)
      if (!names.has(name) && isAlias(name, anchor, title)) add(name, 'learned')
    }
  return names
}

/** Also finds TypeNet's `/people/person` and `person.n.01`. */
function hasLabel(labels: string[], name: string): boolean {
  return labels.some((label) => label.split(/[/.'(]/).includes(name))
}

function personNames(name: string): [string, NameSource][] {
  const [called = '', realm] = name.split(/ (?:,|of|the) /)
  const words = called
    .replaceAll(' - ', '\0')
    .split(' ')
    .filter((word) => !GENERATION.test(word) && !TITLES.has(word))
    .map((word) => word.replaceAll('\0', ' - '))
  const [first = '', last = ''] = [words[0], words.at(-1)]
  const parts: [string, NameSource][] = []
  if (words.length > 1 || realm || called !== first) parts.push([first, 'first-name'])
  if (words.length > 1) parts.push([last, 'last-name'])
  const particle = words.findIndex((word, index) => index > 0 && PARTICLES.has(word.toLowerCase()))
  if (particle > 0) {
    const surname = words.slice(particle).join(' ')
    parts.push([surname, 'last-name'], [surname[0]!.toUpperCase() + surname.slice(1), 'last-name'])
  }
  return parts.filter(([part]) => hasCapital(part) && !part.endsWith('.'))
}

/** Whether these tokens are written as a name is, and are not just an adjective, a date or a title. */
export function looksLikeName(tokens: string[]): boolean {
  const telling = (token: string) =>
    hasCapital(token) && !isProperAdjective(token) && !DATE_WORDS.has(token) && !TITLES.has(token)
  return /^[\p{Lu}\d]/u.test(tokens[0]!) && /^[\p{Lu}\d]/u.test(tokens.at(-1)!) && tokens.some(telling)
}

function isAlias(name: string, { count, everywhere }: Anchor, title: string): boolean {
  const tokens = name.split(' ')
  if (!looksLikeName(tokens) || tokens.includes(',') || tokens.includes('(') || tokens[0] === 'The') return false
  if (tokens.length === 1 && mayOpen(name)) return false
  const titleTokens = title.split(' ')
  // In "Battle of Kursk" the last word names a place, even where a link uses it for the battle.
  const qualifier = titleTokens.findIndex((token) => /^(?:of|in|at|on|for|during|,)$/.test(token))
  if (qualifier > 0 && titleTokens.slice(qualifier).includes(tokens.find(isCapitalised)!)) return false
  const isPartOfTitle = tokens.every((token) => titleTokens.includes(token))
  return count / everywhere >= ALIAS_SHARE && (isPartOfTitle || count >= ALIAS_LINKS)
}
