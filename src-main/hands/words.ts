import { wordClass } from '@main/text/word-class'

const wordSet = (words: string) => new Set(words.split(/\s+/))

export const TITLES =
  wordSet(`Adm. Amb. Capt. Col. Dr. Ens. Gen. Gov. Hon. Jr. Lt. Maj. Mr. Mrs. Ms. Pres. Prof. Pvt. Rep.
  Rev. Sec. Sen. Sgt. Spec. Sr. St. Supt. Treas. Admiral Ambassador Captain Colonel General Governor Junior Lieutenant
  Major Minister Miss President Professor Reverend Secretary Senator Senior Sergeant`)

export const DATE_WORDS =
  wordSet(`Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March April May
  June July August September October November December`)

/** The commonest first words of English Wikipedia, for a corpus too small to count its own. */
export const FALLBACK_STARTERS =
  wordSet(`A About According Additionally After All Along Also Although Among An And Another
  Any Around As At Based Because Before Beginning Besides Between Born Both But By Consequently Construction Currently
  Despite Due During Each Early Even Eventually Every Examples Finally First Following For Four From Further Furthermore
  Having He Her Here His Hispanic Historically However I If In Indeed Initially Instead It Its Just Later Like Local Located
  Males Many Meanwhile Members Modern More Moreover Most Much Nevertheless New No Not Note Now Of Often On Once One Only
  Originally Other Others Over People Prior Several She Shortly Similar Similarly Since So Some Sometimes Soon Starting
  Students Subsequently Such That The Their Then There Therefore These They This Those Though Three Through Throughout Thus
  To Today Together Two Under Unfortunately Unlike Until Upon Using Various We What When While With Within Yet You`)

/** Lowercase words that may stand inside a name. */
export const PARTICLES = wordSet('al bin da de del della den der di du el ibn la le van von zu')

const FUNCTION_CLASSES = new Set(['ADP', 'AUX', 'CCONJ', 'DET', 'PART', 'PRON', 'SCONJ'])
/** The universal tags for the paper's list of Penn tags: all but nouns and symbols. */
const OPENING_CLASSES = new Set([...FUNCTION_CLASSES, 'ADJ', 'ADV', 'INTJ', 'NUM', 'VERB'])

const IRREGULAR_ADJECTIVES =
  wordSet(`Allied Arab Axis Czech Dutch Eastern Filipino French Greek Muslim Nazi Northern Slovak
  Southern Soviet Swiss Thai Welsh Western Yugoslav`)

// These two are asked of every token, so ASCII is settled without a regular expression.
export function isCapitalised(token: string): boolean {
  const first = token.charCodeAt(0)
  return first < 128 ? first >= 65 && first <= 90 : /^[\p{Lu}\p{Lt}]/u.test(token)
}

export function hasCapital(text: string): boolean {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code >= 128) return /[\p{Lu}\p{Lt}]/u.test(text)
    if (code >= 65 && code <= 90) return true
  }
  return false
}

export const isLowercase = (text: string) => /\p{Ll}/u.test(text) && !hasCapital(text)

/** Whether a sentence may open with this word although it is not linked. */
export function mayOpen(token: string): boolean {
  if (!isCapitalised(token)) return !hasCapital(token)
  // Acronyms such as US and WHO spell common words.
  if (hasCapital(token.slice(1)) || wordClass(token) === 'PROPN') return false
  return OPENING_CLASSES.has(wordClass(token.toLowerCase()) ?? '')
}

/** An adjective that is always capitalised, such as Danish. Red and Great are not: capitalised, they are in a name. */
export function isProperAdjective(token: string): boolean {
  if (IRREGULAR_ADJECTIVES.has(token)) return true
  if (!/^[A-Z][a-z]+(?:an|ese|ish|ic|ine|ist|i)$/.test(token) || /^(?:Atlantic|Pacific|Baltic|Arctic)$/.test(token))
    return false
  const tag = wordClass(token.toLowerCase())
  return tag === 'ADJ' || (tag === 'NOUN' && /(?:ian|ican|[an]ese|ish)$/.test(token))
}

/** Whether the word at `index` describes the next, as in "Danish clubs" but not "in Danish" or "the Danish language". */
export function isAttributive(tokens: readonly string[], index: number): boolean {
  const next = tokens[index + 1] ?? ''
  if (/^(?:[-–/,]|and|or)$/.test(next)) return next === '-' || isProperAdjective(tokens[index + 2] ?? '')
  return /^[\p{L}\d]/u.test(next) && next !== 'language' && !FUNCTION_CLASSES.has(wordClass(next) ?? '')
}
