// Up to an hour of training on UFET's crowd examples, scored on the even lines of dev. A model in WORK/ufet-model is reused.
import { existsSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { handboxJson, splitLines } from './support/silver-model'

export default async function ({ data, work }) {
  const [model, file] = [join(work, 'ufet-model'), (name: string) => join(data, 'ufet', name)]
  const flags = ['--task=typing', `--gold=${file('train.json')}`, `--types=${file('types.txt')}`, '--minutes=60']
  if (!existsSync(model)) await handboxJson('train', ...flags, '--out', model)
  const { encoder, seconds, sentences } = JSON.parse(await readFile(join(model, 'training.json'), 'utf8'))
  const { reported } = await splitLines(file('dev.json'), 2, work)
  const report = await handboxJson('analyze', '--model', model, '--data', reported)
  const { decision, scores, byLevel, consistency, calibration } = report
  return { encoder, seconds, sentences, decision, macro: scores.macro, byLevel, consistency, calibration }
}
