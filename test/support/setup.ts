import * as fc from 'fast-check'

// Seeded, so that a failure repeats. FUZZ_SECONDS runs every property for that long, from FUZZ_SEED.
const { FUZZ_SEED = 1, FUZZ_SECONDS } = process.env
fc.configureGlobal({ seed: Number(FUZZ_SEED), ...(FUZZ_SECONDS && { numRuns: Infinity }) })
if (FUZZ_SECONDS) fc.installGlobalPlugin(fc.interruptAfterTimeLimit(1000 * Number(FUZZ_SECONDS)))
