import { tryOnScopeDispose, useTimeoutFn } from '@vueuse/core'
import { ref } from 'vue'
import type { z } from 'zod'
import { type Endpoint, type EngineEvent, type EventMessage, PROJECT_HEADER } from '@shared/api/contract'
import { jobsApi } from '@shared/api/jobs'

const TOKEN_KEY = 'handbox.token'
const RECONNECT_MS = 1000

let projectKey = ''

function post(name: string, token: string, input?: unknown): Promise<Response> {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', [PROJECT_HEADER]: projectKey }
  return fetch(`/api/${name}`, { method: 'POST', headers, body: JSON.stringify({ input }) })
}

// Kept for the whole origin, so that after a restart the new link also revives the windows that were left open.
const launchToken = new URLSearchParams(location.search).get('token')
if (launchToken) {
  // An old link must not take the token from the windows that work.
  const answer = await post(jobsApi.list.name, launchToken).catch(() => undefined)
  if (answer?.status !== 401) localStorage.setItem(TOKEN_KEY, launchToken)
  history.replaceState(null, '', location.pathname + location.hash)
}
const token = () => localStorage.getItem(TOKEN_KEY) ?? ''

/**
 * `status` is 0 with no answer, 400 for a refusal, 401 for an old token, 409 for a closed project, 410 for a displaced
 * one and 500 for a failure.
 */
export class EngineError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message)
  }
}

/** From now on this window's requests are answered only while that project is open. */
export function bindToProject(key: string): void {
  projectKey = key
}

export async function call<Input extends z.ZodType, Output>(
  { name }: Endpoint<Input, Output>,
  ...[input]: undefined extends z.input<Input> ? [z.input<Input>?] : [z.input<Input>]
): Promise<Output> {
  const unreachable = (): never => {
    throw new EngineError('Handbox is not answering. Start it again, and open the link that it prints.', 0)
  }
  const response = await post(name, token(), input).catch(unreachable)
  const answer: { output: Output; message: string } = await response.json().catch(unreachable)
  if (!response.ok) throw new EngineError(answer.message, response.status)
  return answer.output
}

/** Events are not replayed: whoever keeps a copy of the engine's state reloads it when this turns true. */
export const connected = ref(false)
const listeners = new Set<(message: EventMessage) => void>()

/** Listens until the component or scope that calls it ends. */
export function onEvent<Payload>({ name }: EngineEvent<Payload>, handler: (payload: Payload) => void): void {
  const listener = (message: EventMessage) => {
    if (message.name === name) handler(message.payload as Payload)
  }
  listeners.add(listener)
  tryOnScopeDispose(() => listeners.delete(listener))
}

const reconnect = useTimeoutFn(connect, RECONNECT_MS, { immediate: false })

function connect(): void {
  const source = new EventSource(`/api/events?token=${encodeURIComponent(token())}`)
  source.onopen = () => (connected.value = true)
  source.onmessage = ({ data }: MessageEvent<string>) => {
    const message: EventMessage = JSON.parse(data)
    for (const listener of listeners) listener(message)
  }
  // The browser's own retry would go on sending the old token.
  source.onerror = () => {
    source.close()
    connected.value = false
    reconnect.start()
  }
}
connect()
