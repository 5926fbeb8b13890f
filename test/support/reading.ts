// A whole corpus or text at once, from the parts that a build puts together in its own way.
import { listFiles } from '@main/files/list-files'
import { readCorpusFiles } from '@main/sources/corpus/read-corpus'
import { Site } from '@main/sources/corpus/site'
import type { InputOptions } from '@main/sources/inputs'
import { cutSentence, sentenceOffsets } from '@main/text/sentences'

export async function* readCorpus(paths: readonly string[], options: InputOptions = {}) {
  const files = await listFiles(paths)
  yield* readCorpusFiles(files, new Site(files), options)
}

export const splitSentences = (text: string) =>
  Array.from(sentenceOffsets(text), (offsets) => cutSentence(text, offsets))
