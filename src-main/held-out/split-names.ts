// Recognizes the name of a split in a file name, a directory name or a record's field.
import type { Split } from '@shared/annotation'
import { getStrictestSplit } from '@shared/splits'

export interface SplitName {
  split: Split
  /** The name's other words, without generic ones. Splits of one data set have the same stem. */
  stem: string
  /** The name's numbers, which tell the folds of a cross-validation apart. A shard's `1-of-2` is not among them. */
  numbers: string
  /**
   * `exact`: only the split and generic words (`TestData.conll`). `qualified`: the split among other words
   * (`wiki-dev.jsonl`). `ambiguous`: part of a word, or a word with other meanings (`engtest.bio`, `SemEval.tsv`).
   */
  match: 'exact' | 'qualified' | 'ambiguous'
  /** Whether only generic words follow the split. */
  isLastWord: boolean
  /** `eval` names the test split where a data set also has a dev split. */
  isEvaluation: boolean
}

const SPLIT_WORDS =
  '(?<train>training|train|trn)' +
  '|(?<dev>testa(?=$|set|data)|development|develop|devel|dev(?!test)|validation|validate|valid|val|evaluation|eval)' +
  '|(?<test>devtest|testing|testb|test|tst|heldout|holdout)'
const CONTAINER_WORDS = '(?:data)?sets?|data|splits?|files?|corpus|docs'
const WHOLE_WORD = new RegExp(`^(?:${SPLIT_WORDS})(?<container>${CONTAINER_WORDS})?$`)
const PART_OF_WORD = new RegExp(`(?:${SPLIT_WORDS})(?<container>${CONTAINER_WORDS})?`)
const CONTAINER = new RegExp(`^(?:${CONTAINER_WORDS})$`)
const GENERIC = /^(\d+|of|part|copy|gold|final|annotated|annotations?|labell?ed|ner|brat|conll|jsonl?|bio|iob|tsv|txt)$/
const AMBIGUOUS = /^(trn|tst|develop|development|validate|testing|eval|evaluation)$/
const COMBINED_SPLITS = /^train(?:ing)?(?:and)?(?:dev|val|valid|test)+$/

/** The last extension, without that of a compression. In `eng.testa` there is none. */
export function getExtension(fileName: string): string {
  const extension = /\.([^.\s]+)$/.exec(fileName.toLowerCase().replace(/\.(gz|bz2)$/, ''))?.[1] ?? ''
  return splitIntoWords(extension).some((word) => WHOLE_WORD.test(word)) ? '' : extension
}

function splitIntoWords(name: string): string[] {
  const spaced = name
    .replace(/(h[eo]ld)[\s_-]?(out)/gi, (_, first: string) => `${first}out`)
    .replace(/(?<=test)A(?!\p{L})/giu, 'a')
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu, ' ')
  return spaced.toLowerCase().match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? []
}

/** Undefined if `name` has no split, or combines train with another (`train_test.conll`), which separates nothing. */
export function parseSplitName(name: string, isFile = false): SplitName | undefined {
  const extension = isFile ? getExtension(name) : ''
  const words = splitIntoWords(extension ? name.slice(0, name.toLowerCase().lastIndexOf(`.${extension}`)) : name)
  if (isFile && /^(gz|bz)$/.test(words.at(-1)!)) words.pop()
  if (words.some((word) => COMBINED_SPLITS.test(word))) return undefined

  const candidates = words.flatMap((word, index) => {
    const found = WHOLE_WORD.exec(word) ?? PART_OF_WORD.exec(word)
    if (!found) return []
    const { train, dev, container } = found.groups!
    const rest = word.replace(found[0], '')
    // "NCBItestset" and "CDR_DevelopmentSet" name a split beyond doubt.
    const isAmbiguous = rest
      ? !(container?.startsWith('set') && word.endsWith(container))
      : AMBIGUOUS.test(word) && !CONTAINER.test(words[index + 1] ?? '')
    const split: Split = train ? 'train' : dev ? 'dev' : 'test'
    return { split, index, rest, isAmbiguous, isEvaluation: dev?.startsWith('eval') ?? false }
  })
  const certain = candidates.filter(({ isAmbiguous }) => !isAmbiguous)
  const chosen = certain.length > 0 ? certain : candidates.slice(-1)
  const last = chosen.at(-1)
  if (!last) return undefined
  const splits = chosen.map(({ split }) => split)
  const split = getStrictestSplit(...splits)!
  if (split !== 'train' && splits.includes('train')) return undefined

  const isSpecific = (word: string) => !GENERIC.test(word) && !CONTAINER.test(word)
  const others = words.map((word, index) => chosen.find((candidate) => candidate.index === index)?.rest ?? word)
  const stem = others.filter(isSpecific).join('')
  const isExact = !stem && !last.rest
  return {
    split,
    stem,
    numbers: (
      words
        .join(' ')
        .replace(/\d+ of \d+/, '')
        .match(/\d+/g) ?? []
    ).join(' '),
    match: isExact ? 'exact' : last.isAmbiguous ? 'ambiguous' : 'qualified',
    isLastWord: !words.slice(last.index + 1).some(isSpecific),
    isEvaluation: last.isEvaluation && split === 'dev',
  }
}

const SPLIT_FIELD = /^(?:(?:data|dataset|data_set)[ _-]?)?(?:split|set|subset|partition|fold)(?:[ _-]?name)?$/i
const METADATA_FIELDS = ['meta', 'metadata', 'data']

/** The split that a JSON record or a table row gives itself, such as `"split": "validation"`. */
export function getRecordSplit(record: Readonly<Record<string, unknown>>): Split | undefined {
  for (const fields of [record, ...METADATA_FIELDS.map((field) => record[field])]) {
    if (typeof fields !== 'object' || fields === null || Array.isArray(fields)) continue
    for (const field in fields) {
      const value: unknown = fields[field as keyof typeof fields]
      const name = typeof value === 'string' && SPLIT_FIELD.test(field) ? parseSplitName(value) : undefined
      if (name && name.match !== 'ambiguous') return name.split
    }
  }
  return undefined
}
