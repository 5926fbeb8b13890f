// What the readers share about fields and columns: their usual names, and the user's choice among them.
import { UserError, type Place } from '@shared/errors'
import type { FieldSample } from '@shared/field-mapping'
import { examples } from '@shared/words'
import { brief } from './shape'

/** The rest of the file cannot be read until the user sets or corrects the field mapping. */
export class MappingError extends UserError {}

const MAX_CACHED_NAMES = 10_000

/** Caches a function of a field's name, since every record of a file has the same few names. */
export function cacheByName<Result>(compute: (name: string) => Result): (name: string) => Result {
  const cache = new Map<string, Result>()
  return (name) => {
    if (cache.size >= MAX_CACHED_NAMES) cache.clear()
    return cache.get(name) ?? (name.length > 100 ? compute(name) : cache.getOrInsertComputed(name, compute))
  }
}

/** Lowercases a field's name and joins its words by "_": "Sentence #" is `sentence`, "nerTags" is `ner_tags`. */
export const normalizeName = cacheByName((name) => {
  const words = name
    .slice(-200)
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
  return words.match(/[\p{L}\p{N}]+/gu)?.join('_') ?? ''
})

/** Each pattern is tested on a normalized name. */
export const FIELD_NAMES = {
  token: /^(tokens?|words?|form|orth|word_?form|tokenized_text|token_text|text|sentences?)$/,
  tag: /(^|_)(tags?|labels?|ner|ne|entity|entities|ents?|types?|bio|iob2?|bioes|bil[uo]{2}|class|coarse|fine|gold|pred\w*)(_|\d|$)|^(ner|ne|entity)tags?$/,
  /** Annotations of other kinds than entities, or of a neighboring token. */
  linguistic: /(^|_)([ux]?pos|chunks?|lemmas?|dep|deprel|deps|head|feats|morph|srl|parse|prev|next)(_|$)/,
  prediction: /(^|_)(pred|preds|predicted|predictions?)(_|$)/,
  sentenceId: /^(sent(ence)?_?(id|idx|index|no|nr|num|number)?|sid|senid)$/,
  documentId: /^((doc|document|article|file)_?(id|key|name)?|did|pmid)$/,
  link: /^(nel(_lit)?|link|kb_id|qid|wikidata(_id)?)$/,
}

const getKinds = cacheByName(
  (name) =>
    new Set(Object.entries(FIELD_NAMES).flatMap(([kind, pattern]) => (pattern.test(normalizeName(name)) ? kind : []))),
)

export function hasName(name: string | undefined, kind: keyof typeof FIELD_NAMES): boolean {
  return name !== undefined && getKinds(name).has(kind)
}

/**
 * The index of the field that the user chose by name or by number from 1. One mapping serves all the files of a
 * command, so a name is ignored where the fields have none.
 */
export function resolveField(choice: string | undefined, names: (string | undefined)[], place: Place) {
  if (choice === undefined) return undefined
  const exact = names.indexOf(choice)
  const index = exact >= 0 ? exact : names.findIndex((name) => name?.toLowerCase() === choice.toLowerCase())
  if (index >= 0) return index
  if (!/^[1-9]\d*$/.test(choice) && names.every((name) => name === undefined)) return undefined
  if (/^[1-9]\d*$/.test(choice) && Number(choice) <= names.length) return Number(choice) - 1
  const available = listNames(names.map((name, index) => name ?? String(index + 1)))
  throw new MappingError(`there is no field or column ${brief(choice)}. Choose among ${available}.`, place)
}

/** The same for several fields; `undefined` if the choice does not apply to this file. */
export function resolveFields(choices: string[] | undefined, names: (string | undefined)[], place: Place) {
  const indexes = choices?.map((choice) => resolveField(choice, names, place))
  return indexes?.every((index) => index !== undefined) ? indexes : undefined
}

export function listNames(names: Iterable<string>): string {
  return examples(Array.from(names, brief))
}

export function createSample(name: string, values: readonly unknown[]): FieldSample {
  const distinct = new Set(
    values
      .flat()
      .slice(0, 200)
      .filter((value) => value !== '' && value !== undefined),
  )
  const shown = [...distinct].slice(0, 4).map((value) => (typeof value === 'string' ? value : brief(value)))
  return { name, sample: shown.join(', ').slice(0, 80).toWellFormed() }
}
