import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import model from 'wink-eng-lite-web-model'
import winkNLP from 'wink-nlp'
import { readCorpus } from '../support/reading'
import { rounded, timedBuild } from './support/builds'

/** Seconds that wink-nlp alone needs for the corpus's sentences and parts of speech. Reading it is not counted. */
async function winkSeconds(corpus: string): Promise<number> {
  const nlp = winkNLP(model, ['sbd', 'pos'])
  let milliseconds = 0
  for await (const item of readCorpus([corpus])) {
    if (item.kind !== 'document') continue
    const started = performance.now()
    nlp.readDoc(item.text)
    milliseconds += performance.now() - started
  }
  return milliseconds / 1000
}

/** The size, time and memory of the shared corpus's build, which it leaves in `work/silver`. */
export default async function ({ data, work }: { data: string; work: string }) {
  const { report, seconds, peakMegabytes } = await timedBuild(data, join(work, 'silver'))
  const wink = await winkSeconds(join(data, 'wikipedia'))
  const { hands, naive } = report.comparison.mentions
  return {
    sentences: report.sentences.kept,
    mentions: hands,
    naiveMentions: naive,
    timesNaive: rounded(hands / naive, 2),
    typesWithTwentyMentions: Object.values(report.types).filter((count) => count >= 20).length,
    cores: availableParallelism(),
    seconds,
    winkSeconds: rounded(wink),
    timesWink: rounded(seconds / wink, 2),
    peakMegabytes,
  }
}
