// Turns a labelled sentence into the passages that the encoder reads, each with its right answers.
import { assignsTypes, detects } from '@main/model/config'
import { mentionPassage } from '@main/model/mention-input'
import type { TransformerModel } from '@main/model/model'
import type { Focus, Passage } from '@main/model/passage'
import { ownedSpans, spansByWindow, windowsOf } from '@main/model/windows'
import type { Sentence } from '@shared/sentence'
import { tagsOf } from './targets'

export interface Lesson extends Passage {
  /** One a word, where the passage teaches detection. */
  tags?: Int8Array
  mentions: { focus: Focus; labels: string[] }[]
  /** Set on one lesson of each sentence, so that sentences can be counted. */
  first?: boolean
}

export function lessonsOf(sentence: Sentence, { config, tokenizer }: TransformerModel, maxLength: number): Lesson[] {
  const { tokens, mentions, unknown = [] } = sentence
  const typed = assignsTypes(config) ? mentions.filter(({ labels }) => labels.length) : []
  const lessons: Lesson[] = []

  const windows = windowsOf(tokens, tokenizer, maxLength)
  const [mentionsIn, unknownIn] = [spansByWindow(windows, mentions), spansByWindow(windows, unknown)]
  const typedIn = spansByWindow(windows, config.input === 'sentence' ? typed : [])
  windows.forEach((window, at) => {
    const owned = ownedSpans(window, typedIn[at]!).map(({ span, focus }) => ({ focus, labels: span.labels }))
    const tags = detects(config) ? tagsOf(window, mentionsIn[at]!, unknownIn[at]!) : undefined
    if (tags || owned.length) lessons.push({ words: window.words, length: window.length, tags, mentions: owned })
  })

  if (config.input !== 'sentence') {
    for (const span of typed) {
      const { focus, ...passage } = mentionPassage(config.input, { tokens, span }, tokenizer, maxLength)
      lessons.push({ ...passage, mentions: [{ focus, labels: span.labels }] })
    }
  }
  if (lessons[0]) lessons[0].first = true
  return lessons
}

/** A bare name teaches only the typer, and does not count as a sentence. */
export function nameLessons(name: Sentence, model: TransformerModel, maxLength: number): Lesson[] {
  return lessonsOf(name, model, maxLength).flatMap(({ tags: _tags, first: _first, ...lesson }) =>
    lesson.mentions.length ? lesson : [],
  )
}
