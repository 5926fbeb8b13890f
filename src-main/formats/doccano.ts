import { toCharacters } from './characters'
import type { FileWriter } from './format'
import { deepestFirst, labelsOrPlaceholder } from './mentions'
import { codePointCounter } from './offsets'

export const doccanoWriter: FileWriter = {
  cannotHold: ['doccanoOverlaps', 'doccanoLongLabels', 'links', 'notes', 'unknown', 'origins', 'blankTokens'],

  record(sentence, _index, { utf16 }) {
    const { text, spans, extras } = toCharacters(sentence)
    const count = utf16 ? (index: number) => index : codePointCounter(text)
    // Deepest first, because that is the one doccano keeps when the project does not allow overlaps.
    const label = spans.flatMap(({ mention, start, end }) =>
      deepestFirst(labelsOrPlaceholder(mention)).map((name) => [count(start), count(end), name]),
    )
    const handbox = { ...extras, unit: utf16 ? 'utf-16' : 'code-points', names: spans.map(({ quote }) => quote) }
    return JSON.stringify({ text, label, handbox }) + '\n'
  },
}
