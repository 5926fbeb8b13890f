import { readdirSync, utimesSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { Tokenizer } from '@huggingface/tokenizers'
import ort from 'onnxruntime-node'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { ARCHITECTURES, checkpointName } from '@main/model/architectures'
import { encode } from '@main/model/encoder'
import { readHubFile } from '@main/model/hub'
import { LETTER_CASES } from '@main/model/letter-case'
import { layOut } from '@main/model/packing'
import { loadPretrained } from '@main/model/pretrained'
import { windowsOf } from '@main/model/windows'
import { floats } from '@main/runtime/nd-array'
import { encodeSafetensors } from '@main/runtime/safetensors'
import type { Progress } from '@shared/progress'
import { DEFAULT_ENCODER } from '@shared/training'
import { scratch } from '../support/scratch'
import { expectClose, traced } from '../support/tensors'
import { tinyEncoderFiles } from '../support/tiny-encoder'

afterEach(() => vi.unstubAllEnvs())

test('packed sentences get the states that the published ONNX export gives each alone', async ({ skip }) => {
  const downloads = Promise.all([
    loadPretrained(DEFAULT_ENCODER),
    readHubFile('Xenova/all-MiniLM-L6-v2', 'onnx/model.onnx', (path) => ort.InferenceSession.create(path)),
  ])
  const [{ config, weights, tokenizer }, { content: reference }] = await downloads.catch((error) => {
    if (/Could not download|did not give/.test(error.message)) skip(error.message)
    throw error
  })
  const sentences = [
    'Édouard Manet painted unremarkable lemons in Paris .',
    'Mice sleep .',
    'The U.S. Navy ordered 1,200 ships .',
  ]
  const [a, b, c] = sentences.map((text) => windowsOf(text.split(' '), tokenizer, 32)[0])
  const batch = layOut([[a, b], [c]], 32, tokenizer)
  const inputs = { ...weights, ...batch.inputs, 'cases.embeddings': floats([LETTER_CASES, config.width]) }
  const { states } = await traced(inputs, (inputs) => ({ states: encode(config, inputs) }), {
    2: 'rows',
    32: 'length',
  })

  for (const [index, text] of sentences.entries()) {
    const { ids } = new Tokenizer(tokenizer.definition, {}).encode(text)
    const row = (values: number[]) => new ort.Tensor('int64', BigInt64Array.from(values, BigInt), [1, ids.length])
    const feeds = { input_ids: row(ids), attention_mask: row(ids.map(() => 1)), token_type_ids: row(ids.map(() => 0)) }
    const expected = (await reference.run(feeds)).last_hidden_state.data as Float32Array
    const actual = states.data.subarray(batch.placed[index].offset * config.width).subarray(0, expected.length)
    expectClose({ states: { data: actual, shape: [] } }, { states: { data: expected, shape: [] } })
  }
})

describe('downloading', () => {
  async function hub({ cut = false } = {}) {
    const files = tinyEncoderFiles()
    const requests: string[] = []
    const server = createServer((request, response) => {
      requests.push(request.url)
      const content = files[request.url.replace('/some/tiny/resolve/main/', '')]
      if (content === undefined) return response.writeHead(404).end()
      response.setHeader('content-length', Buffer.byteLength(content))
      if (cut && request.url.endsWith('safetensors')) response.write(content.subarray(0, 999), () => response.destroy())
      else response.end(content)
    })
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
    onTestFinished(() => void server.close())
    const cache = scratch()
    vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${(server.address() as any).port}`)
    vi.stubEnv('HANDBOX_CACHE', cache)
    return { requests, cache, files }
  }

  test('shows progress and happens once', async () => {
    const { requests } = await hub()
    const progress = []
    const first = await loadPretrained('some/tiny', { onProgress: (step) => progress.push(step) })
    expect(progress.at(-1)).toEqual({ stage: 'Downloading some/tiny', fraction: 1 })
    expect((await loadPretrained('some/tiny')).weights).toEqual(first.weights)
    expect(requests).toHaveLength(3)
  })

  test('caches nothing of a broken transfer', async () => {
    const { cache } = await hub({ cut: true })
    await expect(loadPretrained('some/tiny')).rejects.toThrow(/Could not download the encoder some\/tiny/)
    expect(readdirSync(cache, { recursive: true }).join()).not.toContain('safetensors')
  })

  describe.each(['config.json', 'tokenizer.json', 'model.safetensors'])('an invalid %s', (name) => {
    const bodies = ['<!DOCTYPE html><title>Sign in</title>', '{"captive":true}', '']

    test.each(bodies)('of %j with status 200 never enters the cache', async (body) => {
      const { cache, files } = await hub()
      const valid = files[name]
      files[name] = body
      await expect(loadPretrained('some/tiny')).rejects.toThrow(`some/tiny (the response is not a valid ${name})`)
      expect(readdirSync(cache, { recursive: true }).join()).not.toContain(name)
      files[name] = valid
      expect((await loadPretrained('some/tiny')).config.name).toBe('some/tiny')
    })

    test('that is already in the cache is replaced', async () => {
      const { cache, requests } = await hub()
      const expected = await loadPretrained('some/tiny')
      writeFileSync(join(cache, 'encoders', 'some--tiny', name), bodies[0])
      expect((await loadPretrained('some/tiny')).weights).toEqual(expected.weights)
      expect(requests.slice(3)).toEqual([`/some/tiny/resolve/main/${name}`])
    })
  })

  test('can be cancelled, and caches nothing of that file', async () => {
    const { cache } = await hub({ cut: true })
    const controller = new AbortController()
    const onProgress = ({ fraction }: Progress) => fraction < 1 && controller.abort(new Error('Cancelled.'))
    await expect(loadPretrained('some/tiny', { onProgress, signal: controller.signal })).rejects.toThrow('Cancelled.')
    expect(readdirSync(cache, { recursive: true }).join()).not.toContain('safetensors')
  })

  test('removes what a killed download left, but not one that is running', async () => {
    const folder = join((await hub()).cache, 'encoders', 'some--tiny')
    await loadPretrained('some/tiny')
    const [killed, running] = ['0123abcd', '4567abcd'].map((id) => `model.safetensors.${id}.partial`)
    for (const name of [killed, running]) writeFileSync(join(folder, name), 'x')
    utimesSync(join(folder, killed), 0, Date.now() / 1000 - 120)
    await loadPretrained('some/tiny')
    expect(readdirSync(folder).filter((name) => name.endsWith('.partial'))).toEqual([running])
  })

  test('names what is wrong with a name', async () => {
    const { requests } = await hub()
    await expect(loadPretrained('../no/folder')).rejects.toThrow(/neither a folder nor a Hugging Face name/)
    expect(requests).toEqual([])
    await expect(loadPretrained('some/other')).rejects.toThrow(/config.json of "some\/other" \(status 404\)/)
  })
})

test.each([
  [{ model_type: 'gpt2' }, /model_type "gpt2"/],
  [{ hidden_act: 'relu' }, /hidden_act "relu"/],
  [{ hidden_size: 'wide' }, /config.json: "hidden_size" should be a number, not "wide"/],
  [{ hidden_size: 64 }, /model.safetensors: the configuration beside it declares .* width 64/],
  [{ num_hidden_layers: 3 }, /encoder.layer.2.attention.self.query.weight is missing/],
])('a checkpoint with %o is refused', async (changes, message) => {
  await expect(loadPretrained(scratch(tinyEncoderFiles(changes)))).rejects.toThrow(message)
})

test('the same numbers laid out as DistilBERT or RoBERTa load as the same encoder', async () => {
  const files = tinyEncoderFiles()
  const { config, weights: loaded } = await loadPretrained(scratch(files))
  const weights = { ...loaded, 'embeddings.segments': floats([2, 32]) }
  const tables = { vocab_size: config.vocabulary, max_position_embeddings: config.positions }
  const reload = async (type: string, settings: object, tensors: object, extra = {}) => {
    const architecture = ARCHITECTURES.get(type)
    const named = Object.entries(tensors).map(([name, tensor]) => [
      `${type}.${checkpointName(architecture, name)}`,
      tensor,
    ])
    const checkpoint = Buffer.concat(encodeSafetensors({ ...Object.fromEntries(named), ...extra }))
    const folder = scratch({
      ...files,
      'config.json': JSON.stringify({ ...settings, model_type: type }),
      'model.safetensors': checkpoint,
    })
    return (await loadPretrained(folder)).weights
  }
  expect(await reload('distilbert', { ...tables, n_layers: 2, dim: 32, n_heads: 2, hidden_dim: 64 }, weights)).toEqual(
    weights,
  )

  const padded = floats([130, 32], [...Array(64).fill(9), ...weights['embeddings.positions'].data])
  const settings = { ...JSON.parse(files['config.json']), max_position_embeddings: 130 }
  const segments = { 'roberta.embeddings.token_type_embeddings.weight': floats([1, 32]) }
  expect(await reload('roberta', settings, { ...weights, 'embeddings.positions': padded }, segments)).toEqual(weights)
})

test('a piece that the weights lack is refused when a word needs it', async () => {
  const files = tinyEncoderFiles()
  const definition = JSON.parse(files['tokenizer.json'])
  definition.model.vocab.a = 1e6
  const { tokenizer } = await loadPretrained(scratch({ ...files, 'tokenizer.json': JSON.stringify(definition) }))
  expect(tokenizer.word('b').pieces).toEqual([definition.model.vocab.b])
  expect(() => tokenizer.word('a')).toThrow('tokenizer.json does not fit the weights')
})
