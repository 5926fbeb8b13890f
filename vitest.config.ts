import { defineConfig } from 'vitest/config'
import { alias } from './electron.vite.config.ts'

export default defineConfig({
  resolve: { alias },
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    // Its gradients are ES modules that only a bundler can resolve.
    server: { deps: { inline: [/register_all_gradients/, /tfjs-core\/dist\/(?!tf-core)/] } },
    testTimeout: process.env.FUZZ_SECONDS ? 0 : 120_000,
    hookTimeout: 120_000,
  },
})
