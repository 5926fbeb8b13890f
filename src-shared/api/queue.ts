import { z } from 'zod'
import { endpoint, engineEvent } from './contract'

export const QUEUE_ORDERS = {
  coverage: 'Fill coverage gaps',
  uncertainty: 'Most uncertain first',
  random: 'At random',
  sequence: 'In order',
  second: 'Finished by a colleague',
} as const
export type QueueOrder = keyof typeof QUEUE_ORDERS

export interface Queued {
  id: number
  /** The types short of their target that this sentence is likely to hold. */
  wanted: string[]
}

const queueRequest = z.object({
  layer: z.string(),
  order: z.enum(Object.keys(QUEUE_ORDERS) as QueueOrder[]),
  limit: z.int().min(1).max(1000),
  /** Sentences that the window has already been given. */
  skip: z.array(z.int()).default([]),
})
export type QueueRequest = z.output<typeof queueRequest>

export interface TypeCoverage {
  label: string
  /** Mentions in gold sentences. */
  gold: number
  /** Mentions suggested in the sentences that are not gold yet. */
  available: number
}

export interface Coverage {
  target: number
  sentences: number
  mentions: number
  /** In the hierarchy's order. */
  types: TypeCoverage[]
}

export const queueApi = {
  next: endpoint('queue.next', queueRequest).returns<Queued[]>(),
  coverage: endpoint('queue.coverage').returns<Coverage>(),
  setTarget: endpoint('queue.setTarget', z.object({ target: z.int().min(1).max(100_000) })).returns(),
}

/** Sentences or suggestions have arrived in bulk. */
export const poolChanged = engineEvent('pool.changed')
