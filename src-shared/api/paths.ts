import { z } from 'zod'
import { endpoint } from './contract'

export interface FolderListing {
  folder: string
  /** The folder and those above it, the root first. */
  trail: { name: string; path: string }[]
  entries: { name: string; path: string; isFolder: boolean }[]
  /** How many entries were left out of a very long listing. */
  omitted: number
}

const pathRequest = z.object({ title: z.string(), kind: z.enum(['file', 'folder']) })
export type PathRequest = z.infer<typeof pathRequest>

export const pathsApi = {
  /** Lists the nearest folder at or above `path` that exists. */
  list: endpoint('paths.list', z.object({ path: z.string() })).returns<FolderListing>(),
  /** The absolute form of `path`; null if nothing is there. */
  findDirectory: endpoint('paths.findDirectory', z.object({ path: z.string() })).returns<string | null>(),
  /** Shows the system's dialog; null where the host has none. */
  chooseNatively: endpoint('paths.chooseNatively', pathRequest).returns<string[] | null>(),
}
