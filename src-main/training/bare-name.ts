// A typed name out of any text. Nobody has said how it would be tagged in a sentence, so it teaches only the typer.
import type { Hierarchy } from '@shared/hierarchy'
import type { Mention, Sentence } from '@shared/sentence'

export function bareName(tokens: string[], labels: string[]): Sentence {
  return { tokens, mentions: [{ start: 0, end: tokens.length, labels }] }
}

/** The records' mentions, but for those with no type or with one outside a hierarchy that was declared. */
export function bareNames(records: readonly Sentence[], declared?: Hierarchy): Sentence[] {
  const isUsable = ({ labels }: Mention) =>
    labels.length > 0 && labels.every((label) => !declared || declared.get(label))
  return records.flatMap(({ tokens, mentions }) =>
    mentions.filter(isUsable).map(({ start, end, labels }) => bareName(tokens.slice(start, end), labels)),
  )
}
