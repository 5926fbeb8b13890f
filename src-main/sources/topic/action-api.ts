import { setTimeout as sleep } from 'node:timers/promises'
import { VERSION } from '@main/files/package-path'
import { UserError } from '@shared/errors'

export type Parameters = Record<string, string>

export interface ApiOptions {
  userAgent: string
  /** Told before each wait that a service asks for. */
  onWait: (host: string, seconds: number) => void
  signal?: AbortSignal
}

/** The most titles or ids that the services take in one request. */
export const BATCH_SIZE = 50

const MAX_LAG_SECONDS = '5'
/** 200 requests a minute. */
const PAUSE_MS = 300
const TIMEOUT_MS = 60_000
const FIRST_WAIT_SECONDS = 5
const MAX_WAIT_SECONDS = 600
const MAX_TRIES = 30
const MAX_URL_LENGTH = 6000
const BUSY_CODES = /^(maxlag|ratelimited|readonly|internal_api_error_DB.*)$/
const RESULT_FIELDS = ['query', 'continue', 'entities']
const RESUME = 'What has arrived is kept, so fetching again goes on from here.'

/** Wikimedia's User-Agent policy asks for a way to reach whoever runs a tool, not whoever wrote it. */
export function userAgent(contact: string): string {
  const isReachable = /^([^\s@]+@[^\s@]+\.[^\s@]+|https?:\/\/\S+)$/.test(contact) && /^[!-~]{1,200}$/.test(contact)
  if (!isReachable)
    throw new UserError(
      'Wikimedia asks for a way to reach you. Give your email address, or the address of your web page.',
    )
  return `Handbox/${VERSION} (${contact}) Node.js/${process.versions.node}`
}

interface Busy {
  cause: string
  retryAfter?: string | null
}

/** MediaWiki's Action API, used as its etiquette asks: one request at a time, with maxlag, waiting when told to. */
export class ActionApi {
  requests = 0
  private hasAnswered = false
  private nextAt = 0

  constructor(
    readonly url: URL,
    private readonly options: ApiOptions,
  ) {}

  async call<Answer>(parameters: Parameters): Promise<Answer> {
    const { host } = this.url
    for (let tries = 1, waited = 0; ; tries++) {
      const outcome = await this.send(parameters)
      if ('answer' in outcome) return outcome.answer as Answer
      const seconds = secondsToWait(outcome.retryAfter) ?? FIRST_WAIT_SECONDS * 2 ** (tries - 1)
      if ((waited += seconds) > MAX_WAIT_SECONDS || tries === MAX_TRIES)
        throw new UserError(
          `${host} is busy or down (${outcome.cause}). Try again in ${Math.ceil((seconds + 1) / 60)} min. ${RESUME}`,
        )
      this.options.onWait(host, seconds)
      this.nextAt = Math.max(this.nextAt, Date.now() + 1000 * seconds)
    }
  }

  /** Each part of a query's result, following its continuation. */
  async *query<Part>(parameters: Parameters): AsyncGenerator<Part> {
    const seen = new Set<string>()
    let next: Parameters | undefined = {}
    while (next) {
      const answer: { query?: Part; continue?: Parameters } = await this.call({
        action: 'query',
        ...parameters,
        ...next,
      })
      if (answer.query) yield answer.query
      next = answer.continue
      if (seen.size === seen.add(JSON.stringify(next)).size)
        throw new UserError(`${this.url.host} keeps giving the same part of its answer. Try again later. ${RESUME}`)
    }
  }

  private async send(parameters: Parameters): Promise<{ answer: object } | Busy> {
    const { signal, userAgent } = this.options
    const { host, hostname, href } = this.url
    const query = new URLSearchParams({ ...parameters, format: 'json', formatversion: '2', maxlag: MAX_LAG_SECONDS })
    // Only a GET can be answered from their caches, but fifty long titles may not fit in one.
    const fits = query.toString().length < MAX_URL_LENGTH
    let response: Response
    let body: string
    try {
      if (this.nextAt > Date.now()) await sleep(this.nextAt - Date.now(), undefined, { signal })
      this.nextAt = /^(localhost|127\.0\.0\.1|\[::1\])$/.test(hostname) ? 0 : Date.now() + PAUSE_MS
      this.requests++
      response = await fetch(fits ? new URL(`?${query}`, href) : href, {
        ...(fits ? {} : { method: 'POST', body: query }),
        headers: { 'user-agent': userAgent },
        signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]),
      })
      body = await response.text()
    } catch (error) {
      signal?.throwIfAborted()
      const cause = ((error as Error).cause as NodeJS.ErrnoException | undefined)?.code ?? (error as Error).message
      // Someone who is offline should hear so at once.
      if (this.hasAnswered) return { cause }
      throw new UserError(`${host} could not be reached (${cause}). Check your connection, and fetch again.`)
    }
    this.hasAnswered = true

    const retryAfter = response.headers.get('retry-after')
    if (response.status === 429 || response.status >= 500) return { cause: `HTTP ${response.status}`, retryAfter }
    const answer = response.ok ? parseAnswer(body) : undefined
    if (!answer)
      throw new UserError(
        response.status === 403
          ? `${host} refuses these requests (HTTP 403). Check the contact that you gave, or use a dump.`
          : `${href} does not answer as a wiki's API does (HTTP ${response.status}). If this network has a sign-in page, sign in. Otherwise check that the address ends in api.php.`,
      )
    if (!answer.error) return { answer }
    const { code = '', info = code } = answer.error
    if (BUSY_CODES.test(code)) return { cause: info, retryAfter }
    throw new UserError(`${host} refused a request: ${info}`)
  }
}

/** Nothing unless `body` is the API's own. Other JSON, taken for a result without pages, would be cached as that. */
function parseAnswer(body: string): { error?: { code?: string; info?: string } } | undefined {
  try {
    const answer = JSON.parse(body)
    return RESULT_FIELDS.some((field) => typeof answer[field] === 'object') || answer.error?.code ? answer : undefined
  } catch {
    return undefined
  }
}

/** Retry-After is a number of seconds or a date. */
function secondsToWait(header: string | null | undefined): number | undefined {
  const seconds = /^\d+$/.test(header ?? '') ? Number(header) : (Date.parse(header ?? '') - Date.now()) / 1000
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds)
}
