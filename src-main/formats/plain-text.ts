import { readLines, readText } from '@main/files/lines'
import { cutSentence, sentenceOffsets, tokenise } from '@main/text/sentences'
import type { Entry, Reading } from './format'
import { checkTextSize } from './limits'
import { restUnknown } from './mentions'

/** A record for each line that is not blank, or with `splitText` for each sentence. Nothing in it has been judged. */
export async function* readPlainText(file: string, { splitText }: Reading): AsyncGenerator<Entry> {
  if (splitText) return yield* sentencesOf(await readText(file), file)
  for await (const { text, line } of readLines(file)) {
    checkTextSize(text, { file, line })
    if (text.trim()) yield { sentence: restUnknown(tokenise(text)), place: { file, line }, format: 'text' }
  }
}

/** A paragraph begins with each sentence that begins a line. */
function* sentencesOf(text: string, file: string): Generator<Entry> {
  let [line, pid, senid] = [1, -1, 0]
  let [previousStart, previousEnd] = [0, 0]
  for (const offsets of sentenceOffsets(text)) {
    const start = offsets[0]![0]
    line += text.slice(previousStart, start).split('\n').length - 1
    if (pid < 0 || /[\n\r]/.test(text.slice(previousEnd, start))) [pid, senid] = [pid + 1, 0]
    ;[previousStart, previousEnd] = [start, offsets.at(-1)![1]]
    const sentence = restUnknown({ ...cutSentence(text, offsets), pid, senid: senid++ })
    yield { sentence, place: { file, line }, format: 'text' }
  }
}
