// Installs the dependencies unless they are already there. No package's install script is needed, and ONNX
// Runtime's would download CUDA libraries.
import { spawnSync } from 'node:child_process'

const npm = (args, stdio) =>
  spawnSync(process.execPath, [process.env.npm_execpath, ...args, '--global=false'], { stdio }).status

if (npm(['ls', '--include=dev'], 'ignore') !== 0) {
  if (process.env.npm_config_global === 'true') {
    // npm hands --global on to the build of a git URL, and the package ends up as a link to a clone that it deletes.
    console.error('npm cannot build Handbox during a global install. Run `npm pack SOURCE`, and install that tarball.')
    process.exit(1)
  }
  process.exitCode = npm(['ci', '--include=dev', '--ignore-scripts'], 'inherit') ?? 1
}
