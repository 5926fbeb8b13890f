// Whether an article id means the same article in another file.
import { basename } from 'node:path'
import type { Sentence } from '@shared/sentence'

const COUNTER_PREFIX = 'd|s|id|doc|document|file|text|sent|sentence|article|item|row|record|task|example|sample|gold'
/** Longer numbers, such as Wikipedia's page ids, are seldom counters. */
const COUNTER = new RegExp(`^(?:${COUNTER_PREFIX}|train|dev|val|test)?[\\W_]*0*\\d{1,4}$|#\\d+$`, 'i')
const PLACEHOLDER = new RegExp(`^(?:[a-z]|-|none|null|nan|unknown|n/a|${COUNTER_PREFIX})$`, 'i')

/** Whether unrelated files are likely to use `id` too: `0`, `doc_12`, `all.conll#3`, `unknown`. */
export function isGenericId(id: string): boolean {
  const base = removeCopyNumber(id)
  return COUNTER.test(base) || PLACEHOLDER.test(base)
}

/** Without the number by which a project tells apart articles of one id, as in `all.jsonl#1 (2)`. */
export const removeCopyNumber = (id: string) => id.replace(/ \(\d+\)$/, '')

/** Whether a reader made `id` from the name of `file`, as for brat. Two files of one name get the same id. */
export function isNamedAfterFile(id: string, file: string): boolean {
  const name = basename(file)
  return id === name || id === name.replace(/\.[^.]*$/, '')
}

/** One spelling for a title that files write in NFC or NFD, with spaces or underscores. */
export const normalizeId = (id: string) => id.normalize().replaceAll('_', ' ')

/** Two different sentences at one position of one id prove that two files number their articles independently. */
export function getPosition({ pid, senid }: Pick<Sentence, 'pid' | 'senid'>): string | undefined {
  return senid === undefined ? undefined : `${pid ?? 0}:${senid}`
}
