/**
 * A sentence's letters and digits, without case or accents, the same in every Unicode normalization form.
 * Gold sets respell dashes, quotes and brackets, so punctuation cannot count.
 */
export const wording = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/[^\p{L}\p{N}]+/gu, '')
    .toUpperCase()

/** Without the Penn Treebank's names for brackets. */
export const wordsOf = (tokens: string[]) => tokens.filter((token) => !/^-[LR][RSC]B-$/i.test(token))

export const wordingOfTokens = (tokens: string[]) => wording(wordsOf(tokens).join(''))
