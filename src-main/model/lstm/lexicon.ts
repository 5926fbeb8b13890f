// The words and characters that an LSTM model knows.
import { join } from 'node:path'
import { z } from 'zod'
import type { LstmSizes } from '../config'
import { readJsonFile } from '../json-file'
import { letterCase } from '../letter-case'
import { plainlyTyped, TOKENIZER_FILE, type Word } from '../word-pieces'

/** Row 0 of each table stands for whatever is not listed. */
export const UNKNOWN = 0
/** The character rows that follow: beyond a word's ends, and after a mention. */
export const [PADDING, END] = [1, 2]
const FIRST_CHARACTER = 3

const Definition = z.object({ words: z.array(z.string()), characters: z.array(z.string()) })

/** The spelling under which a word is listed. */
export function wordKey(token: string): string {
  return plainlyTyped(token).toLowerCase()
}

export class Lexicon {
  private readonly words: Map<string, number>
  private readonly characters: Map<string, number>

  constructor(readonly definition: z.infer<typeof Definition>) {
    this.words = new Map(definition.words.map((word, at) => [word, at + 1]))
    this.characters = new Map(definition.characters.map((character, at) => [character, at + FIRST_CHARACTER]))
  }

  static async read(folder: string, { words, characters }: LstmSizes): Promise<Lexicon> {
    const fitting = z.object({
      words: Definition.shape.words.length(words - 1),
      characters: Definition.shape.characters.length(characters - FIRST_CHARACTER),
    })
    return new Lexicon(await readJsonFile(join(folder, TOKENIZER_FILE), fitting))
  }

  /** The rows that the word table and the character table need. */
  get rows(): Record<'words' | 'characters', number> {
    return { words: this.definition.words.length + 1, characters: this.definition.characters.length + FIRST_CHARACTER }
  }

  rowOf(token: string): number {
    return this.words.get(wordKey(token)) ?? UNKNOWN
  }

  /** A word is one piece: its row. */
  word(text: string): Word {
    return { pieces: [this.rowOf(text)], letterCase: letterCase(text) }
  }

  /** The rows of the first `most` characters. */
  spell(text: string, most: number): number[] {
    const characters = [...plainlyTyped(text.slice(0, 2 * most))].slice(0, most)
    return characters.map((character) => this.characters.get(character) ?? UNKNOWN)
  }
}
