import { readdirSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import { DEFAULT_ENCODER } from '@shared/training'
import { handbox } from '../support/cli'
import { scratch } from '../support/scratch'
import { tinyEncoderFiles } from '../support/tiny-encoder'

test('the demo builds, trains, predicts and scores the sample', async () => {
  const out = scratch()
  const { status, stdout, stderr } = await handbox([
    'demo',
    '--encoder',
    scratch(tinyEncoderFiles()),
    '--epochs',
    '1',
    '--out',
    out,
    '--json',
  ])
  expect(status, stderr).toBe(0)
  expect(JSON.parse(stdout).detection.f1).toBeGreaterThan(40)
  expect(readdirSync(out)).toEqual(['model', 'predictions.jsonl', 'silver'])
})

/** An empty cache, and a hub that refuses every request. */
async function offline() {
  const hub = createServer((_, response) => response.writeHead(503).end())
  await new Promise<void>((resolve) => hub.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => void hub.close())
  return { HF_ENDPOINT: `http://127.0.0.1:${(hub.address() as AddressInfo).port}`, HANDBOX_CACHE: scratch() }
}

test('with no network the demo trains the LSTM, and says so', async () => {
  const { status, stdout, stderr } = await handbox(['demo', '--epochs', '2', '--json'], await offline())
  expect(status, stderr).toBe(0)
  expect(stderr).toMatch(/Could not download the encoder \S+ \(.+\)\. Training the LSTM instead/)
  expect(JSON.parse(stdout).encoder).toBe('lstm')
  expect(JSON.parse(stdout).detection.f1).toBeGreaterThan(40)
})

test('an encoder that was named is not replaced', async () => {
  const { status, stderr } = await handbox(['demo', '--encoder', DEFAULT_ENCODER], await offline())
  expect(status).toBe(1)
  expect(stderr).toContain('With --encoder lstm, training needs no download')
})
