import { z } from 'zod'
import type { BuildReport } from '../build'
import { endpoint } from './contract'

const paths = z.array(z.string().trim()).transform((given) => given.filter(Boolean))

/** Paths are absolute, or relative to the project folder. */
const sources = z.object({ corpus: paths, kb: paths, typeMap: z.string().trim() })
export type Sources = z.output<typeof sources>

export interface DataStatus {
  sources: Sources
  /** Null until a build has finished. */
  report: BuildReport | null
  /** How many of the build's sentences can be annotated; null until they have all been brought in. */
  pooled: number | null
}

export const dataApi = {
  status: endpoint('data.status').returns<DataStatus>(),
  saveSources: endpoint('data.saveSources', sources).returns(),
  /** Starts the job `build` on the saved sources. */
  build: endpoint('data.build').returns(),
  /** Finishes a build that was stopped while its sentences were being brought in. */
  fillPool: endpoint('data.fillPool').returns(),
}
