/** For a property that `npm test` should run more or less often than usual. FUZZ_SECONDS overrules it. */
export const runs = (numRuns: number) => (process.env.FUZZ_SECONDS ? undefined : { numRuns })
