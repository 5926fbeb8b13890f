// npm run bench -- --data FOLDER [--only NAME,NAME] [--work FOLDER] [--model FOLDER]
// Runs the benchmarks one after another and prints their figures as JSON. Run nothing else meanwhile.
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs'
import { availableParallelism, cpus, tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'

/** In order: `build` leaves the silver data and `accuracy` the model that later ones use. */
const BENCHMARKS = [
  'evaluate',
  'build',
  'accuracy',
  'speed-tuned',
  'speed',
  'speed-silver',
  'speed-base',
  'speed-typing',
  'encoders',
  'devices',
  'formats',
  'queue',
  'types',
  'waits',
  'latency',
  'inspect',
  'keystrokes',
  'kills',
  'sources',
  'relinking',
  'subject-types',
  'typenet',
  'shards',
  'scale',
  'settings',
  'stages',
  'papers',
  'silver-gold',
  'ufet',
  'few-labels',
  'install',
]

const text = { type: 'string' } as const
const { values } = parseArgs({ options: { data: text, only: text, work: text, model: text } })
const names = values.only?.split(',') ?? BENCHMARKS
if (!values.data || names.some((name) => !BENCHMARKS.includes(name))) {
  console.error(`Give --data FOLDER (see docs/figures.md), and --only with some of: ${BENCHMARKS.join(',')}`)
  process.exit(1)
}

const work = values.work ? resolve(values.work) : mkdtempSync(join(tmpdir(), 'handbox-bench-'))
mkdirSync(work, { recursive: true })
const context = { data: resolve(values.data), work, model: resolve(values.model ?? join(work, 'model')) }
console.error(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}; working in ${work}`)

for (const name of names) {
  const { default: benchmark } = await import(`./${name}.ts`)
  const figures = JSON.stringify(
    { [name]: await benchmark(context) },
    (_, value) => (typeof value === 'number' ? Number(value.toFixed(2)) : value),
    1,
  )
  writeFileSync(join(work, `${name}.json`), figures)
  console.log(figures)
}
