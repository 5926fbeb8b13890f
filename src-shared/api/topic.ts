import { z } from 'zod'
import type { Topic, TopicSummary } from '../topic'
import { endpoint } from './contract'

export interface TopicStatus {
  /** What was last asked for, also if that fetch was stopped. */
  topic: Topic
  /** Of the last fetch that finished. */
  summary: TopicSummary | null
}

const request = z.object({ pages: z.array(z.string()), depth: z.int().min(0), limit: z.int(), contact: z.string() })

export const topicApi = {
  status: endpoint('topic.status').returns<TopicStatus>(),
  /** Starts the job `fetch`, which replaces the project's topic and adds its files to the sources. */
  fetch: endpoint('topic.fetch', request).returns(),
}
