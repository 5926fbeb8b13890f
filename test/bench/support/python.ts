import { execFileSync } from 'node:child_process'
import { join } from 'node:path'

/** Runs a script of this folder and parses the JSON it prints. PYTHON names an interpreter with torch and transformers. */
export function python(script: string, ...args: string[]) {
  const output = execFileSync(process.env.PYTHON ?? 'python3', [join(import.meta.dirname, script), ...args], {
    stdio: ['ignore', 'pipe', 'ignore'],
    maxBuffer: 1 << 28,
  })
  return JSON.parse(output.toString())
}

export function hasTorch() {
  try {
    execFileSync(process.env.PYTHON ?? 'python3', ['-c', 'import torch, transformers'], { stdio: 'ignore' })
    return true
  } catch {
    return false
  }
}

export const NO_TORCH = { notRun: 'Set PYTHON to an interpreter that has torch and transformers.' }
