import { join } from 'node:path'
import { packagePath } from '@main/files/package-path'
import type { BuildReport } from '@shared/build'
import { timedHandbox } from './timed'

type Flags = Record<string, string | undefined>

export const rounded = (value: number, digits = 1) => Number(value.toFixed(digits))

/** The command line of a build, on the shared corpus and knowledge base unless `flags` name others or none. */
export function buildCommand(data: string, out: string, flags: Flags = {}): string[] {
  const all: Flags = {
    corpus: join(data, 'wikipedia'),
    kb: join(data, 'kb/kb.jsonl.gz'),
    'type-map': join(data, 'kb/type-map.tsv'),
    exclude: join(data, 'gold/1k-wfb-g-dev.jsonl'),
    out,
    ...flags,
  }
  const args = Object.entries(all).flatMap(([name, value]) => (value ? [`--${name}`, value] : []))
  return [packagePath('bin/handbox.js'), 'build', ...args, '--force', '--json']
}

/** Runs `handbox build` in a process of its own. */
export async function timedBuild(data: string, out: string, flags?: Flags) {
  const { result, seconds, peakMegabytes } = await timedHandbox(buildCommand(data, out, flags).slice(1))
  return { report: result as BuildReport, seconds: rounded(seconds), peakMegabytes }
}
