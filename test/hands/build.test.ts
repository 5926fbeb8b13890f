import { spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { appendFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, it } from 'vitest'
import { packagePath } from '@main/files/package-path'
import { buildSilver, type BuildStep, runBuildStep } from '@main/hands/build'
import { defaultThreads } from '@main/hands/run-tasks'
import { WORK } from '@main/hands/work-folder'
import { BUILD_FILES } from '@shared/build'
import { handbox } from '../support/cli'
import { article, KB, linesOf, sourcesOf, WRONG_RELINKS } from '../support/encyclopaedia'
import { jsonLines, scratch } from '../support/scratch'

/** Two files, each large enough to be read alone and labelled in several chunks. */
function largeSources() {
  const text = (index: number) =>
    `She took the [[ferry ${index % 7}]] from [[Old Town]] to [[Town ${index % 40}]], and she missed Oslo. `.repeat(3) +
    'The sea was calm and the wind stood fair for the whole of that long and uneventful crossing.\n'.repeat(40)
  const part = (from: number) => Array.from({ length: 550 }, (_, index) => article(`Log ${from + index}`, text(index)))
  const folder = scratch({
    'corpus/a.jsonl': jsonLines(part(0)),
    'corpus/b.jsonl': jsonLines([...part(1000), { title: 'Old Town', redirect: 'Oslo' }]),
    'kb.jsonl': jsonLines([
      ...KB,
      ...Array.from({ length: 30 }, (_, index) => ({ title: `Town ${index}`, types: ['/location'] })),
    ]),
  })
  const [corpus, kb] = [join(folder, 'corpus'), join(folder, 'kb.jsonl')]
  return { corpus, kb, args: (out: string) => ['build', '--corpus', corpus, '--kb', kb, '--out', out] }
}

const digests = (out: string) =>
  Object.values(BUILD_FILES).map((file) =>
    createHash('sha256')
      .update(readFileSync(join(out, file)))
      .digest('hex'),
  )

/** The saved results whose path starts like this, with when each was written. */
function saved(out: string, start: string): string[] {
  const work = join(out, WORK)
  const names = existsSync(work) ? readdirSync(work, { recursive: true, encoding: 'utf8' }) : []
  return names
    .filter((name) => name.startsWith(start) && name.endsWith('.json'))
    .map((name) => `${name} ${statSync(join(work, name)).mtimeMs}`)
}

describe('a large build', () => {
  const { args, corpus, kb } = largeSources()
  let expected: string[]
  beforeAll(async () => {
    const out = scratch()
    const report = await buildSilver({ corpus: [corpus], kb: [kb], out, threads: 1 })
    // Links in the first file reach Oslo through a redirect in the second.
    expect(report.types['/location/city']).toBeGreaterThan(3000)
    expect(readdirSync(out).sort()).toEqual(Object.values(BUILD_FILES).sort())
    expected = digests(out)
  })

  it('is the same in shards, and no step runs before its turn', async () => {
    const out = scratch()
    const step = (...flags: string[]) => handbox([...args(out), '--step', ...flags])
    await step('statistics', '--shard', '1/2')
    expect((await step('merge')).stderr).toContain('a.jsonl: this file has not been read')
    await step('statistics', '--shard', '0/2')
    await step('merge')
    await step('label', '--shard', '1/2')
    expect(saved(out, 'labelled')).toHaveLength(3)
    expect((await step('finish')).stderr).toContain('Run every shard of --step label')
    const before = saved(out, 'labelled')
    await step('label')
    expect(saved(out, 'labelled')).toEqual(expect.arrayContaining(before))
    expect((await step('finish')).status).toBe(0)
    expect(digests(out)).toEqual(expected)
  })

  it('goes on from where a kill left it, on any number of threads', async () => {
    const out = scratch()
    const child = spawn(process.execPath, [packagePath('bin/handbox.js'), ...args(out), '--threads', '1'])
    child.stderr.on('data', (text) => String(text).includes('Labelling') && child.kill('SIGKILL'))
    await once(child, 'exit')
    expect(readdirSync(out)).toEqual([WORK])
    const { stderr } = await handbox([...args(out), '--threads', '3'])
    expect(stderr).toMatch(/^Labelling/)
    expect(digests(out)).toEqual(expected)
  })

  it('leaves nothing that looks finished when it is cancelled', async () => {
    const [out, stop] = [scratch(), new AbortController()]
    const onProgress = ({ stage }: { stage: string }) =>
      stage.startsWith('Labelling') && stop.abort(new Error('Enough'))
    await expect(
      buildSilver({ corpus: [corpus], kb: [kb], out, threads: 2 }, { onProgress, signal: stop.signal }),
    ).rejects.toThrow('Enough')
    expect(readdirSync(out)).toEqual([WORK])
  })

  it('refuses a second build into the same folder while the first runs', async () => {
    const out = scratch()
    const options = { corpus: [corpus], kb: [kb], out, threads: 1 }
    let second: Promise<string> | undefined
    await buildSilver(options, { onProgress: () => (second ??= buildSilver(options).then(String, String)) })
    expect(await second).toContain('another build is writing here')
    expect(digests(out)).toEqual(expected)
  })

  it('lets only other shards work beside a shard', async () => {
    const options = { corpus: [corpus], kb: [kb], out: scratch(), threads: 1 }
    const outcome = (step: BuildStep, index?: number) =>
      runBuildStep(step, options, {}, index === undefined ? index : { index, count: 2 }).then(() => 'ran', String)
    let others: Promise<string[]> | undefined
    const onProgress = () =>
      (others ??= Promise.all([outcome('statistics', 0), outcome('merge'), outcome('statistics', 1)]))
    await runBuildStep('statistics', options, { onProgress }, { index: 0, count: 2 })
    expect(await others).toEqual([
      expect.stringContaining('shard 0 is already running'),
      expect.stringContaining('another build is writing here'),
      'ran',
    ])
    expect(await outcome('merge')).toBe('ran')
  })

  it('names a bad line, and keeps the files that were read', async () => {
    const { args, corpus } = largeSources()
    const [out, file] = [scratch(), join(corpus, 'b.jsonl')]
    const sound = readFileSync(file)
    appendFileSync(file, '{"title": \n')
    const { status, stderr } = await handbox([...args(out), '--threads', '2'])
    expect([status, stderr]).toEqual([1, expect.stringContaining('b.jsonl, line 552: this is not valid JSON')])
    const before = saved(out, 'read')
    expect(before).toHaveLength(1)
    writeFileSync(file, sound)
    await handbox([...args(out), '--keep-work'])
    expect(saved(out, 'read')).toContain(before[0])
    expect(digests(out)).toEqual(expected)
  })
})

describe('handbox build', () => {
  const command = ({ corpus, kb, out } = sourcesOf(WRONG_RELINKS)) => ({
    out,
    corpus: corpus[0]!,
    kb: kb[0]!,
    run: (...flags: string[]) => handbox(['build', '--corpus', ...corpus, '--kb', ...kb, '--out', out, ...flags]),
  })

  it('prints its report, and replaces a build only when told to', async () => {
    const { run, out } = command()
    const { stdout } = await run('--json', '--paper', '--set', 'starters=0')
    expect(JSON.parse(stdout)).toEqual(JSON.parse(readFileSync(join(out, 'report.json'), 'utf8')))
    expect(JSON.parse(stdout).settings).toMatchObject({ starters: 0, wholeNames: false })
    expect((await run()).stderr).toContain('--force')
    const reject = { kind: 'link', name: 'Florence', entity: 'Florence Marsh', verdict: { reject: true } }
    await run('--force', '--decisions', join(scratch({ decisions: jsonLines([reject]) }), 'decisions'))
    expect(
      (await linesOf(out)).flatMap(({ mentions }) => mentions).map(({ matchedName }) => matchedName),
    ).not.toContain('Florence')
  })

  it('never reuses work from sources that have changed, and keeps the old build if the new one fails', async () => {
    const { out, corpus, kb } = command()
    const build = () => buildSilver({ corpus: [corpus], kb: [kb], out, keepWork: true, overwrite: true })
    const { mentions } = await build()
    appendFileSync(kb, jsonLines([{ title: 'Bergen', types: ['/location'] }]))
    expect((await build()).mentions.total).toBeGreaterThan(mentions.total)
    const before = digests(out)
    appendFileSync(kb, '{\n')
    await expect(build()).rejects.toThrow('kb.jsonl, line 11')
    expect(digests(out)).toEqual(before)
  })

  it('keeps the old build if the new one is stopped while it is written', async () => {
    const sources = { ...sourcesOf(WRONG_RELINKS), overwrite: true }
    await buildSilver(sources)
    const [before, stop] = [digests(sources.out), new AbortController()]
    const onProgress = ({ stage }: { stage: string }) => stage.startsWith('Writing') && stop.abort(new Error('Enough'))
    await expect(buildSilver({ ...sources, mode: 'naive' }, { onProgress, signal: stop.signal })).rejects.toThrow(
      'Enough',
    )
    expect(digests(sources.out)).toEqual(before)
  })

  it("keeps the knowledge base's index for a changed corpus, without the old corpus's redirects", async () => {
    const sources = { ...sourcesOf({}), overwrite: true, keepWork: true, settings: { shortestParagraph: 0 } }
    const build = async (...more: object[]) => {
      writeFileSync(
        sources.corpus[0]!,
        jsonLines([article('Log', 'She sailed to [[Old Town]] in the spring.'), ...more]),
      )
      return [(await buildSilver(sources)).mentions.total, saved(sources.out, 'kb')]
    }
    const [mentions, index] = await build({ title: 'Old Town', redirect: 'Oslo' })
    expect([mentions, index]).toEqual([1, [expect.any(String)]])
    expect(await build()).toEqual([0, index])
  })

  it('follows a link to an HTML page by its new heading, though the linking page has not changed', async () => {
    const page = '<h1>Log</h1><p>She sailed to <a href="b.html">Oslo</a> in the spring.</p>'
    const folder = scratch({ 'a.html': page + ' '.repeat(2 << 20), 'b.html': '<h1>Olso</h1>' })
    const options = { ...sourcesOf({}), corpus: [folder], overwrite: true, keepWork: true, threads: 1 }
    const mentions = async () => (await buildSilver({ ...options, settings: { shortestParagraph: 0 } })).mentions.total
    expect(await mentions()).toBe(0)
    writeFileSync(join(folder, 'b.html'), '<h1>Oslo</h1>')
    expect(await mentions()).toBe(1)
  })

  it('uses no more threads than half the memory holds', () => {
    const GB = 2 ** 30
    expect([defaultThreads(16, 64 * GB), defaultThreads(16, 8 * GB), defaultThreads(4, GB / 2)]).toEqual([16, 10, 1])
  })

  it("spares the user's own files, also after a build has failed there", async () => {
    const { corpus, kb, out } = sourcesOf(WRONG_RELINKS)
    await expect(buildSilver({ corpus: [scratch({ 'a.css': 'p {}' })], kb, out })).rejects.toThrow('holds no articles')
    writeFileSync(join(out, 'articles.jsonl'), 'mine')
    await expect(buildSilver({ corpus, kb, out })).rejects.toThrow('already holds articles.jsonl')
    await expect(buildSilver({ corpus, kb, out: scratch({ 'sentences.jsonl': 'mine' }) })).rejects.toThrow(
      'already holds',
    )
    const folder = scratch({ 'Oslo.md': 'In [[Norway]].' })
    await expect(buildSilver({ corpus: [folder], kb, out: join(folder, 'silver') })).rejects.toThrow('its own input')
  })

  it("says so when the links' offsets are counted another way", async () => {
    const sources = sourcesOf({})
    const { title, text, links } = article('Log', `She left [[Oslo]] for [[Florence]]. ${'It was far. '.repeat(9)}`)
    const shifted = links.map((link) => ({ ...link, end: link.end - 1 }))
    writeFileSync(sources.corpus[0]!, jsonLines([{ title, text, links: shifted }]))
    expect((await buildSilver(sources)).warnings).toContainEqual(expect.stringContaining('code points'))
  })

  it('says why a build is empty', async () => {
    expect((await buildSilver(sourcesOf({ Oslo: 'It is in [[Norway]].' }))).warnings).toContainEqual(
      expect.stringContaining('shortestParagraph'),
    )
  })

  it.each([
    [['--set', 'colour=red'], 'The settings are'],
    [['--set', 'lowercaseShare=2'], 'from 0 to 1'],
    [['--step', 'label', '--shard', '2/2'], 'the last is 7/8'],
    [['--shard', '0/2'], '--shard needs --step'],
  ])('refuses %j', async (flags, message) => expect((await command().run(...flags)).stderr).toContain(message))
})

it.each([
  ['NFD', 'NFC'],
  ['NFC', 'NFD'],
])('finds an alias in %s in a text in %s', async (inKb, inText) => {
  const text = 'She left the café for [[Oslo]] in the spring. She later wrote of Kristiánia with love.'
  const folder = scratch({
    corpus: jsonLines([article('Ada Reed', text.normalize(inText))]),
    kb: jsonLines([{ title: 'Oslo', types: ['/location/city'], aliases: ['Kristiánia'.normalize(inKb)] }]),
  })
  const out = scratch()
  await buildSilver({
    corpus: [join(folder, 'corpus')],
    kb: [join(folder, 'kb')],
    out,
    settings: { shortestParagraph: 0 },
  })
  const found = (await linesOf(out)).flatMap(({ tokens, mentions }) => mentions.map(({ start }) => tokens[start]))
  expect(found).toEqual(['Oslo', 'Kristiánia'])
})
