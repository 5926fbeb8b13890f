import { join } from 'node:path'
import { Tokenizer } from '@huggingface/tokenizers'
import { z } from 'zod'
import { UserError } from '@shared/errors'
import { readJsonFile } from './json-file'
import { letterCase, NO_CASE } from './letter-case'

export const TOKENIZER_FILE = 'tokenizer.json'

/** A longer word, such as a URL, is represented by its first pieces, so that every window has room for context. */
const MAX_WORD_PIECES = 12
const MAX_WORD_CHARACTERS = 200
const MAX_CACHED_WORDS = 500_000
/** Tokens that running text writes with no space before them. */
const ATTACHED = /^([.,;:!?)\]%]|'s|n't)$/

const BertDefinition = z.object({
  normalizer: z.object({ type: z.literal('BertNormalizer'), lowercase: z.boolean() }),
  pre_tokenizer: z.object({ type: z.literal('BertPreTokenizer') }),
})

export interface Word {
  /** Never empty. */
  pieces: number[]
  letterCase: number
}

/** One of the tokenizer's own marks, as a word. */
export const special = (piece: number): Word => ({ pieces: [piece], letterCase: NO_CASE })

/** An encoder's tokenizer, applied to one word at a time so that pieces never straddle words. */
export class WordPieces {
  /** Without the truncation and padding that an encoder ships with, which would apply wherever a saved copy is loaded. */
  readonly definition: object
  readonly open: number
  readonly close: number
  readonly mask: number
  private readonly unknown: number
  private readonly tokenizer: Tokenizer
  private readonly bert?: z.infer<typeof BertDefinition>
  private readonly cache = new Map<string, Word>()

  /** `definition` is the content of a Hugging Face tokenizer.json, and `vocabulary` the number of the encoder's pieces. */
  constructor(
    definition: object,
    private readonly vocabulary = Infinity,
  ) {
    this.definition = { ...definition, truncation: null, padding: null }
    this.tokenizer = new Tokenizer(definition, {})
    this.bert = BertDefinition.safeParse(definition).data
    const [open, close, ...more] = this.tokenizer.encode('').ids
    if (open === undefined || close === undefined || more.length) throw new Error('it does not mark a start and an end')
    this.open = open
    this.close = close
    this.unknown = this.tokenizer.model?.unk_token_id ?? close
    this.mask = this.tokenizer.token_to_id('[MASK]') ?? this.tokenizer.token_to_id('<mask>') ?? this.unknown
    this.checked([open, close, this.mask])
  }

  static async read(folder: string, vocabulary: number): Promise<WordPieces> {
    const file = join(folder, TOKENIZER_FILE)
    const definition = await readJsonFile(file, z.looseObject({}))
    try {
      return new WordPieces(definition, vocabulary)
    } catch (error) {
      if (error instanceof UserError) throw error
      throw new UserError(
        `this tokenizer cannot be used (${(error as Error).message}). Choose a BERT-family encoder.`,
        { file },
      )
    }
  }

  word(text: string): Word {
    let word = this.cache.get(text)
    if (!word) {
      word = { pieces: this.checked(this.wholePiece(text) ?? this.pieces(text)), letterCase: letterCase(text) }
      if (this.cache.size >= MAX_CACHED_WORDS) this.cache.clear()
      this.cache.set(text, word)
    }
    return word
  }

  /** As they are used, since a sound tokenizer may list further pieces that no text gives. */
  private checked(pieces: number[]): number[] {
    if (pieces.every((piece) => Number.isInteger(piece) && piece >= 0 && piece < this.vocabulary)) return pieces
    throw new UserError(`${TOKENIZER_FILE} does not fit the weights beside it. Copy or download the model again.`)
  }

  /** Most words are plain letters that BERT's vocabulary has whole, and a look-up takes a tenth of the tokenizer's time. */
  private wholePiece(text: string): number[] | undefined {
    if (!this.bert || !/^[A-Za-z]+$/.test(text)) return undefined
    const piece = this.tokenizer.token_to_id(this.bert.normalizer.lowercase ? text.toLowerCase() : text)
    return piece === undefined ? undefined : [piece]
  }

  private pieces(text: string): number[] {
    const plain = plainlyTyped(text.slice(0, MAX_WORD_CHARACTERS))
    // Byte-level vocabularies mark the start of a word by the space before it; the others ignore the space.
    const { ids } = this.tokenizer.encode(ATTACHED.test(plain) ? plain : ` ${plain}`, { add_special_tokens: false })
    return ids.length ? ids.slice(0, MAX_WORD_PIECES) : [this.unknown]
  }
}

/** Corpora spell quotes and dashes in several ways; the model should not have to learn each. */
export function plainlyTyped(word: string): string {
  return word
    .replace(/[“”]|^(``|'')$/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/^--$|—/g, '–')
}
