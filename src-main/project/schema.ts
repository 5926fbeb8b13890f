import { queueSchema } from '@main/queue/schema'
import { reviewSchema } from '@main/review/schema'
import { annotationSchema } from './annotation-schema'
import { historySchema } from './history-schema'
import { runsSchema } from './runs'
import { settingsTable } from './settings'
import { typesSchema } from './type-store'

/** The SQL that makes a new project's tables, in order. */
export const schema: string[] = [
  // One line for each part of the product.
  historySchema,
  settingsTable,
  typesSchema,
  annotationSchema,
  queueSchema,
  runsSchema,
  reviewSchema,
]
