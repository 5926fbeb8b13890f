import type { EngineEvent, EventMessage } from '@shared/api/contract'

/** Carries news from the work to whoever listens in this process; the API passes all of it on to the windows. */
export class Events {
  private readonly listeners = new Set<(message: EventMessage) => void>()

  emit<Payload>({ name }: EngineEvent<Payload>, ...[payload]: Payload extends void ? [] : [Payload]): void {
    for (const listener of this.listeners) listener({ name, payload })
  }

  /** Returns the function that stops listening. */
  listen(listener: (message: EventMessage) => void): () => void {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }
}
