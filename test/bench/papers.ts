// Box against vector on UFET dev, and the LSTM pipeline on 1k-WFB-g dev: about 70 minutes. It needs the silver data that
// `build` leaves. Finished models and results in WORK/papers are reused, and WORK/papers.md is rewritten after each run.
// To try it quickly, set PAPERS_SECONDS (of training a run) and PAPERS_ENCODER; that works in a folder of its own.
import { existsSync } from 'node:fs'
import { mkdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { analyse } from '@main/analysis/analyse'
import { writeFileAtomic } from '@main/files/atomic'
import { readSentences } from '@main/formats/read'
import { Recogniser, type Examined } from '@main/inference/recogniser'
import { UNCALIBRATED } from '@shared/analysis/calibration'
import type { Sentence } from '@shared/sentence'
import { papersTables } from './support/papers-tables'
import { handboxJson } from './support/silver-model'
import { linkedSentences } from './support/wiki-fair'

/** Of `handbox train`. */
type Flags = Record<string, string | number | undefined>
type Score = (recogniser: Recogniser) => Promise<object>

const { PAPERS_SECONDS, PAPERS_ENCODER } = process.env
const minutesOr = (usual: number) => (PAPERS_SECONDS ? Number(PAPERS_SECONDS) / 60 : usual)
const readJson = async (file: string) => JSON.parse(await readFile(file, 'utf8'))

async function readAll(file: string): Promise<Sentence[]> {
  const sentences = []
  for await (const sentence of readSentences([file])) sentences.push(sentence)
  return sentences
}

/** Scores each sentence once, however many subsets and thresholds it is then analysed under. */
function rememberScores(recogniser: Recogniser): void {
  const examine = recogniser.examine.bind(recogniser)
  const known = new WeakMap<string[], Examined[]>()
  recogniser.examine = async (sentences) => {
    const fresh = sentences.filter(({ tokens }) => !known.has(tokens))
    if (fresh.length) (await examine(fresh)).forEach((examined, at) => known.set(fresh[at].tokens, examined))
    return sentences.map(({ tokens }) => known.get(tokens))
  }
}

async function scoreOnUfet(recogniser: Recogniser, dev: Sentence[], linked?: Sentence[]) {
  const coreference = linked && (await analyse(recogniser, linked)).coreference
  rememberScores(recogniser)
  const saved = recogniser.decision
  const scored = async (sentences: Sentence[]) => {
    recogniser.decision = { ...UNCALIBRATED, threshold: 0.5 }
    const uncalibrated = (await analyse(recogniser, sentences)).scores.macro
    recogniser.decision = saved
    const { scores, byLevel, consistency, calibration } = await analyse(recogniser, sentences)
    return { macro: scores.macro, uncalibrated, byLevel, consistency, calibration }
  }
  // Lines count from 1. Settings were chosen on the odd ones.
  return { coreference, whole: await scored(dev), even: await scored(dev.filter((_, at) => at % 2)) }
}

async function scorePipeline(recogniser: Recogniser, gold: Sentence[]) {
  const scores = async (goldSpans: boolean) => (await analyse(recogniser, gold, { goldSpans })).scores
  return { endToEnd: await scores(false), withGoldSpans: await scores(true) }
}

/** Trains unless the model is there, and scores unless the result is. */
async function run(out: string, flags: Flags, score: Score) {
  const resultFile = `${out}.json`
  if (existsSync(resultFile)) return readJson(resultFile)
  const given = Object.entries(flags).filter(([, value]) => value !== undefined)
  if (!existsSync(out)) await handboxJson('train', ...given.map(([flag, value]) => `--${flag}=${value}`), '--out', out)
  const { encoder, seconds, sentences } = await readJson(join(out, 'training.json'))
  const recogniser = await Recogniser.load(out)
  const { input, decision } = recogniser.config
  const scores = await score(recogniser).finally(() => recogniser.release())
  const result = { encoder, input, seconds, seen: sentences.seen, decision, ...scores }
  await writeFileAtomic(resultFile, JSON.stringify(result))
  return result
}

export default async function ({ data, work }: { data: string; work: string }) {
  const folder = join(work, PAPERS_SECONDS || PAPERS_ENCODER ? 'papers-trial' : 'papers')
  await mkdir(folder, { recursive: true })
  const [silver, wfbFile] = [join(work, 'silver'), join(data, 'gold/1k-wfb-g-dev.jsonl')]
  if (!existsSync(silver)) throw new Error(`${silver} is missing. Run the build benchmark first.`)
  const [dev, wfb] = [await readAll(join(data, 'ufet/dev.json')), await readAll(wfbFile)]
  const linked = await linkedSentences(join(data, 'gold/wiki-fair-half.jsonl.gz'))

  const results = {}
  const failures = {}
  const attempt = async (name: string, flags: Flags, score: Score) => {
    console.error(`${new Date().toISOString()} ${name}`)
    try {
      results[name] = await run(join(folder, name), flags, score)
    } catch (error) {
      // The other runs are still worth their hour, and the same command then tries this one again.
      console.error(error)
      failures[name] = String(error)
      process.exitCode = 1
    }
    await writeFileAtomic(`${folder}.md`, papersTables(results))
  }

  const ufet = { gold: join(data, 'ufet/train.json'), types: join(data, 'ufet/types.txt'), encoder: PAPERS_ENCODER }
  for (const dropLabels of [undefined, 'coarse', 'fine'] as const) {
    for (const head of ['box', 'vector'] as const) {
      await attempt(
        `${head}-${dropLabels ?? 'clean'}`,
        { ...ufet, task: 'typing', minutes: minutesOr(10), head, 'drop-labels': dropLabels },
        (recogniser) => scoreOnUfet(recogniser, dev, dropLabels ? undefined : linked),
      )
    }
  }
  const lstm = { silver, exclude: wfbFile, encoder: 'lstm', minutes: minutesOr(3) }
  await attempt('lstm', lstm, (recogniser) => scorePipeline(recogniser, wfb))
  console.error(papersTables(results))
  return { tables: `${folder}.md`, results: folder, failures }
}
