import { resolve } from 'node:path'
import vue from '@vitejs/plugin-vue'
import { defineConfig } from 'electron-vite'

export const alias = { '@shared': resolve('src-shared'), '@main': resolve('src-main') }

/** Everything that Node or Electron starts by file name; `builtEntry` finds them at run time. */
const entries = {
  cli: 'src-main/hosts/cli/main.ts',
  bunzip2: 'src-main/files/bzip2/worker.ts',
  desktop: 'src-main/hosts/desktop/main.ts',
  job: 'src-main/jobs/child.ts',
  'live-model': 'src-main/inspect/live-child.ts',
  'hands-worker': 'src-main/hands/worker.ts',
}

export default defineConfig({
  main: {
    resolve: { alias },
    build: { target: 'node26', rolldownOptions: { input: entries } },
  },
  renderer: {
    root: 'src-renderer',
    resolve: { alias },
    plugins: [vue()],
    build: {
      minify: true,
      assetsInlineLimit: 0,
      // One file, so that every screen still opens while the engine is away. It is only ever read over loopback.
      chunkSizeWarningLimit: 2000,
      rolldownOptions: { input: 'src-renderer/index.html', output: { codeSplitting: false } },
    },
  },
})
