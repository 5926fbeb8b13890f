import { execFile } from 'node:child_process'
import { packagePath } from '@main/files/package-path'

/** Runs the built command line as a user would. `under` is a command that sets a limit, such as prlimit. */
export function handbox(args: string[], env: Record<string, string> = {}, under: string[] = []) {
  const [command, ...words] = [...under, process.execPath, packagePath('bin/handbox.js'), ...args]
  return new Promise<{ status: number; stdout: string; stderr: string }>((resolve) => {
    const options = { env: { ...process.env, ...env }, maxBuffer: 1 << 28 }
    execFile(command, words, options, (error, stdout, stderr) =>
      resolve({ status: error ? Number(error.code ?? 1) : 0, stdout, stderr }),
    )
  })
}
