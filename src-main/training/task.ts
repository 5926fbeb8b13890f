// What a set of sentences can teach: finding mentions, typing them, or both.
import { UserError } from '@shared/errors'
import type { Sentence } from '@shared/sentence'
import type { Task } from '@shared/training'

/** Data that marks only some mentions, as UFET's does, trains no detector. */
export function taughtTask(sentences: readonly Sentence[]): Task {
  if (!sentences.some(hasType)) return 'detection'
  return sentences.some(hasKnownOutside) ? 'both' : 'typing'
}

/** `excluded` counts the sentences that were left out for being dev or test sentences or from their articles. */
export function checkedTask(asked: Task | undefined, sentences: readonly Sentence[], excluded: number): Task {
  if (!sentences.some(({ mentions }) => mentions.length)) {
    throw new UserError(
      excluded
        ? `The training data has no mentions once the ${excluded} sentences that are also dev or test sentences, or from their articles, are left out. Add sentences from other articles. If one text was divided on purpose, give its training part as gold in a file named train.`
        : 'The training data has no mentions. Build silver data or annotate some sentences first.',
    )
  }
  const canDetect = sentences.some(hasKnownOutside)
  if (!sentences.some(hasType) && (asked ?? (canDetect ? 'detection' : 'typing')) !== 'detection') {
    throw new UserError('No mention in the training data has a type. Add types, or set the task to detection.')
  }
  if (!canDetect && asked && asked !== 'typing') {
    throw new UserError(
      'The training data never says that a word is not an entity, so it cannot teach detection. Set the task to typing.',
    )
  }
  return asked ?? taughtTask(sentences)
}

const hasType = ({ mentions }: Sentence) => mentions.some(({ labels }) => labels.length > 0)

function hasKnownOutside({ tokens, mentions, unknown = [] }: Sentence): boolean {
  const covered = new Uint8Array(tokens.length)
  for (const { start, end } of [...mentions, ...unknown]) covered.fill(1, start, end)
  return covered.includes(0)
}
