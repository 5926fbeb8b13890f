import { z } from 'zod'

// The window's content security policy forbids the `eval` that zod would otherwise try.
z.config({ jitless: true })

/** One thing that the window may ask of the engine: `POST /api/<name>`, with JSON both ways. */
export interface Endpoint<Input extends z.ZodType = z.ZodType, Output = unknown> {
  name: string
  input: Input
  /** Never set; it only carries the type. */
  output?: Output
}

/** For example `endpoint('types.count', z.object({ label: z.string() })).returns<number>()`. */
export function endpoint<Input extends z.ZodType = z.ZodVoid>(name: string, input?: Input) {
  return { returns: <Output = void>() => ({ name, input: input ?? z.void() }) as Endpoint<Input, Output> }
}

/** A path as it was typed or chosen in the window. */
export const path = z.string().trim().min(1)

/** Something that the engine tells every window. */
export interface EngineEvent<Payload = unknown> {
  name: string
  /** Never set; it only carries the type. */
  payload?: Payload
}

export function engineEvent<Payload = void>(name: string): EngineEvent<Payload> {
  return { name }
}

export interface EventMessage {
  name: string
  payload: unknown
}

/** Names the project that a window shows, so that its requests never reach another. */
export const PROJECT_HEADER = 'x-handbox-project'
