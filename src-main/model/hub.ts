// Fetches a model's files from Hugging Face, once.
import { existsSync } from 'node:fs'
import { readdir, rename, rm, stat, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { isPartial, removeScratch, withPartial } from '@main/files/atomic'
import { cacheFolder } from '@main/files/cache-folder'
import { UserError } from '@shared/errors'
import { downloadFailure } from '@shared/offline'
import type { Watcher } from '@shared/progress'
import { DEFAULT_ENCODER, LARGER_ENCODER, LARGEST_ENCODER } from '@shared/training'

const MODEL_NAME = /^\w[\w.-]*(\/\w[\w.-]*)?$/
/** For the server's first answer, and for each further piece of a transfer. */
const TIMEOUT_SECONDS = { response: 8, transfer: 30 }

const cachedPath = (name: string, file: string) => join(cacheFolder(), 'encoders', name.replace('/', '--'), file)
/** The weights are fetched last. */
export const isDownloaded = (name: string): boolean => existsSync(cachedPath(name, 'model.safetensors'))

/**
 * Reads the cached copy of `file` of the model `name`, downloading it first if there is none. `read` throws a
 * `UserError` for invalid content: such a download never enters the cache, and such a cached copy is replaced.
 */
export async function readHubFile<Content>(
  name: string,
  file: string,
  read: (path: string) => Promise<Content>,
  watcher: Watcher = {},
): Promise<{ path: string; content: Content }> {
  if (!MODEL_NAME.test(name)) {
    throw new UserError(`"${name}" is neither a folder nor a Hugging Face name such as google-bert/bert-base-cased.`)
  }
  const path = cachedPath(name, file)
  const readIfValid = (candidate: string) =>
    read(candidate).then(
      (content) => ({ path, content }),
      (error: unknown) => {
        if (!(error instanceof UserError)) throw error
      },
    )
  // The folder may be missing or read-only.
  await removeAbandoned(dirname(path)).catch(() => {})
  const cached = existsSync(path) && (await readIfValid(path))
  if (cached) return cached
  await removeScratch(path)

  return withPartial(path, async (partial) => {
    await writeFile(partial, downloadChunks(name, file, watcher), { flush: true })
    const downloaded = await readIfValid(partial)
    if (!downloaded) {
      const advice = 'If this network has a sign-in page, sign in and try again, or choose a folder that holds it.'
      throw downloadFailure(name, `the response is not a valid ${file}`, advice)
    }
    await rename(partial, path)
    return downloaded
  })
}

/** `@huggingface/hub` has no timeouts, and fails on a mirror that does not serve byte ranges. */
async function* downloadChunks(name: string, file: string, { onProgress, signal }: Watcher) {
  const stage = `Downloading ${name}`
  // A firewall may drop a connection instead of refusing it, and fetch would wait for five minutes.
  const timeout = new AbortController()
  const startTimer = (seconds: number) =>
    setTimeout(() => timeout.abort(new Error(`no answer for ${seconds} seconds`)), seconds * 1000)
  let timer = startTimer(TIMEOUT_SECONDS.response)
  try {
    const response = await fetch(
      `${process.env.HF_ENDPOINT ?? 'https://huggingface.co'}/${name}/resolve/main/${file}`,
      { signal: signal ? AbortSignal.any([signal, timeout.signal]) : timeout.signal },
    )
    clearTimeout(timer)
    timer = startTimer(TIMEOUT_SECONDS.transfer)
    if (!response.ok || !response.body) throw refusal(name, file, response.status)
    const total = Number(response.headers.get('content-length'))
    let received = 0
    for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
      timer.refresh()
      received += chunk.length
      onProgress?.({ stage, fraction: total ? Math.min(received / total, 1) : undefined })
      yield chunk
    }
  } catch (error) {
    // A TypeError is how fetch reports a connection that failed or broke.
    if (!(error instanceof TypeError) && error !== timeout.signal.reason) throw error
    const { cause, message } = error as Error
    const reason = (cause instanceof Error && cause.message) || message
    throw downloadFailure(name, reason, 'Check the connection, or choose a folder that holds it.')
  } finally {
    clearTimeout(timer)
  }
}

/** A download that is still running has written something within the time for which it would wait. */
async function removeAbandoned(folder: string): Promise<void> {
  for (const name of (await readdir(folder)).filter(isPartial)) {
    const { mtimeMs } = await stat(join(folder, name))
    if (Date.now() - mtimeMs > 2000 * TIMEOUT_SECONDS.transfer) await rm(join(folder, name))
  }
}

function refusal(name: string, file: string, status: number): UserError {
  // The encoders that Handbox chooses exist, so whoever denies that is a proxy or a mirror.
  if ([DEFAULT_ENCODER, LARGER_ENCODER, LARGEST_ENCODER].includes(name) || ![401, 403, 404].includes(status)) {
    return downloadFailure(name, `status ${status} for ${file}`, 'Try again later, or choose a folder that holds it.')
  }
  const advice =
    'Check the name: the encoder must be public and have config.json, tokenizer.json and model.safetensors.'
  return new UserError(`Hugging Face did not give ${file} of "${name}" (status ${status}). ${advice}`)
}
