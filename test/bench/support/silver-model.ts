import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { handbox } from '../../support/cli'

export async function handboxJson(...args: string[]) {
  const { status, stdout, stderr } = await handbox([...args, '--json'])
  if (status) throw new Error(stderr)
  return JSON.parse(stdout)
}

/** Every `nth` line of a file, counted from 1, to report on, and the others, to train and to tune on. */
export async function splitLines(file: string, nth: number, work: string) {
  const lines = (await readFile(file, 'utf8')).trimEnd().split('\n')
  const part = async (name: string, isReported: boolean) => {
    const path = join(work, `${name}-of-${nth}.jsonl`)
    await writeFile(path, lines.filter((_, at) => ((at + 1) % nth === 0) === isReported).join('\n') + '\n')
    return path
  }
  return { reported: await part('reported', true), others: await part('others', false) }
}

/** Trains with these flags and no dev file, and scores the model on `gold`. */
export async function trainAndScore(gold: string, model: string, flags: Record<string, string | number>) {
  const given = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`)
  const began = performance.now()
  const { encoder, sentences } = await handboxJson('train', ...given, '--out', model, '--force')
  const seconds = (performance.now() - began) / 1000
  const scored = async (...options: string[]) => {
    const predictions = `${model}.predictions.jsonl`
    await handboxJson('predict', '--model', model, '--in', gold, '--out', predictions, '--force', ...options)
    return handboxJson('evaluate', '--gold', gold, '--pred', predictions)
  }
  const { strict, macro, micro } = await scored('--gold-spans')
  return {
    encoder,
    seconds,
    sentences,
    withGoldSpans: { strict: strict.f1, macro: macro.f1, micro: micro.f1 },
    endToEnd: await scored(),
  }
}
