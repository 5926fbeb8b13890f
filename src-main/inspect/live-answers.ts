import { boxIndices, hasBoxes, typeConditionals } from '@main/analysis/boxes'
import type { Recogniser } from '@main/inference/recogniser'
import { detects } from '@main/model/config'
import { cutSentence, sentenceOffsets } from '@main/text/sentences'
import { calibrate } from '@shared/analysis/calibration'
import type { Box, Conditionals } from '@shared/analysis/report'
import { type LiveSentence, LOWEST_THRESHOLD, type ModelFacts, type SpanFacts } from '@shared/api/inspect'
import type { Mention, Span } from '@shared/sentence'

/** What `liveApi` asks of one model. */
export class LiveAnswers {
  /** The last text's sentences, so that a key costs one sentence however long the text is. */
  private known = new Map<string, Mention[]>()

  constructor(private readonly recogniser: Recogniser) {
    recogniser.decision = { ...recogniser.decision, threshold: LOWEST_THRESHOLD, relative: false }
  }

  facts(): ModelFacts {
    const { task, decision, types } = this.recogniser.config
    return {
      task,
      hasBoxes: hasBoxes(this.recogniser),
      threshold: decision.threshold,
      relative: decision.relative,
      types,
    }
  }

  async read({ text }: { text: string }): Promise<LiveSentence[]> {
    const sentences = Array.from(sentenceOffsets(text), (offsets) => ({
      from: offsets[0]![0],
      ...cutSentence(text, offsets),
    }))
    if (!detects(this.recogniser.config)) return sentences
    const fresh = sentences.filter(({ text }) => !this.known.has(text))
    for (const { text, mentions } of await this.recogniser.predict(fresh)) this.known.set(text!, mentions)
    this.known = new Map(sentences.map(({ text }) => [text, this.known.get(text)!]))
    return sentences.map((sentence) => ({ ...sentence, mentions: this.known.get(sentence.text)! }))
  }

  async examine({ tokens, span }: { tokens: string[]; span: Span }): Promise<SpanFacts> {
    const { recogniser } = this
    const { logProbabilities, box } = (
      await recogniser.examine([{ tokens, mentions: [{ ...span, labels: [] }] }])
    )[0]![0]!
    return {
      probabilities: Array.from(logProbabilities, (raw) => Number(calibrate(raw, recogniser.decision).toPrecision(3))),
      box,
    }
  }

  async typeBox({ label }: { label: string }): Promise<Box> {
    return (await this.recogniser.typeBoxes(boxIndices(this.recogniser, [label])))[0]!
  }

  conditionals({ labels }: { labels: string[] }): Promise<Conditionals> {
    return typeConditionals(this.recogniser, labels)
  }
}
