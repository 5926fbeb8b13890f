import type { Route } from '../route'
import { annotateRoutes } from './annotate'
import { backupRoutes } from './backups'
import { dataRoutes } from './data'
import { exchangeRoutes } from './exchange'
import { historyRoutes } from './history'
import { inspectRoutes } from './inspect'
import { jobRoutes } from './jobs'
import { pathRoutes } from './paths'
import { projectRoutes } from './project'
import { queueRoutes } from './queue'
import { reviewRoutes } from './review'
import { trainRoutes } from './train'
import { teamRoutes } from './team'
import { typeRoutes } from './types'
import { topicRoutes } from './topic'

export const routes: Route[] = [
  // One line for each part of the product.
  ...annotateRoutes,
  ...backupRoutes,
  ...dataRoutes,
  ...exchangeRoutes,
  ...historyRoutes,
  ...inspectRoutes,
  ...jobRoutes,
  ...pathRoutes,
  ...projectRoutes,
  ...queueRoutes,
  ...reviewRoutes,
  ...trainRoutes,
  ...teamRoutes,
  ...typeRoutes,
  ...topicRoutes,
]
