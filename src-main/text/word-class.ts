import { createRequire } from 'node:module'
import type { Model, PartOfSpeech, WinkMethods } from 'wink-nlp'

const load = createRequire(import.meta.url)
const CACHED_WORDS = 100_000
const classes = new Map<string, PartOfSpeech | null>()
let tagger: { nlp: WinkMethods; knows: (word: string) => boolean } | undefined

function loadTagger() {
  const winkNLP: (model: Model, pipe: string[]) => WinkMethods = load('wink-nlp')
  const nlp = winkNLP(load('wink-eng-lite-web-model'), ['pos'])
  const empty = nlp.readDoc('')
  return { nlp, knows: (word: string) => /^[A-Za-z]+$/.test(word) && !empty.isOOV(word) }
}

/**
 * A word's usual part of speech in wink-nlp's lexicon, in exactly this letter case; nothing if it is not there.
 * Words are tagged alone for two reasons. In a sentence wink calls nearly every capitalised word a proper noun,
 * "American" included. And it remembers words that it did not know, so its answers would depend on what it read before.
 */
export function wordClass(word: string): PartOfSpeech | undefined {
  const cached = classes.get(word)
  if (cached !== undefined) return cached ?? undefined
  const { nlp, knows } = (tagger ??= loadTagger())
  const found = knows(word) ? (nlp.readDoc(word).tokens().itemAt(0).out(nlp.its.pos) as PartOfSpeech) : undefined
  if (classes.size >= CACHED_WORDS) classes.clear()
  // A word cut from a page would keep the whole page in memory.
  classes.set(structuredClone(word), found ?? null)
  return found
}
