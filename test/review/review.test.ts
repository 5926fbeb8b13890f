import { rmSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { buildSilver } from '@main/hands/build'
import buildProject from '@main/jobs/build'
import suggest from '@main/jobs/predict'
import suggestTypes from '@main/jobs/suggest-types'
import { sources } from '@main/project/sources'
import { readSuggestions } from '@main/project/suggestions'
import { dataApi } from '@shared/api/data'
import { historyApi } from '@shared/api/history'
import { reviewApi } from '@shared/api/review'
import { withinScope } from '@shared/decisions'
import { shareInterval } from '@shared/metrics/interval'
import { sourcesOf, WRONG_RELINKS } from '../support/encyclopaedia'
import { testEngine } from '../support/project'
import { addRun } from '../support/trained-project'

async function reviewing() {
  const { project, call } = await testEngine()
  const { corpus, kb } = sourcesOf(WRONG_RELINKS)
  project.settings.set(sources, { corpus, kb, typeMap: '' })
  const build = () => buildProject({ folder: project.info.folder, poolOnly: false }, {})
  await build()
  const queue = () => call(reviewApi.queue, { query: '' })
  const examples = async (name: string) =>
    call(reviewApi.examples, { id: (await queue()).groups.find((group) => group.name === name)!.id, offset: 0 })
  return { project, call, build, queue, examples, pending: async () => (await call(reviewApi.status)).pending }
}

describe('review', () => {
  it('queues the doubtful and frequent first, and counts only decisions that change a build as pending', async () => {
    const { call, queue, examples, pending, build } = await reviewing()
    expect((await queue()).groups.map(({ name, spans }) => [name, spans])).toEqual([
      ['Florence', 3],
      ['Oslo', 2],
      ['Norway', 1],
    ])
    await call(reviewApi.decide, { kind: 'link', name: 'Oslo', entity: 'Oslo', verdict: {} })
    expect([await pending(), await queue()]).toMatchObject([0, { open: 4, settled: 2 }])

    const { subject } = (await examples('Florence'))[0]!.mention
    await call(reviewApi.decide, { ...withinScope(subject, 'span'), verdict: {} })
    await call(reviewApi.decide, { ...withinScope(subject, 'everywhere'), verdict: { reject: true } })
    expect(await pending()).toBe(2)
    await build()
    expect(await pending()).toBe(0)
    await call(historyApi.undo, { annotator: '' })
    expect(await pending()).toBe(2)
    expect((await examples('Florence')).map(({ mention }) => mention.subject)).toEqual([subject])
  })

  it('still finds the decision on a span after a build has changed that span', async () => {
    const { call, examples, build } = await reviewing()
    const { subject } = (await examples('Norway'))[0]!.mention
    const verdict = { entity: 'Oslo', resize: { shift: -1, tokens: ['in', 'Norway'] } }
    await call(reviewApi.decide, { ...withinScope(subject, 'span'), verdict })
    await build()
    expect((await examples('Norway'))[0]!.mention).toMatchObject({
      link: 'Oslo',
      start: subject.span.start - 1,
      subject,
      verdict,
    })
  })

  it('samples each added link once, and does not carry verdicts into the estimate for another build', async () => {
    const { call, build } = await reviewing()
    for (let next; (next = (await call(reviewApi.sample)).next);)
      await call(reviewApi.judge, {
        id: next.id,
        verdict: next.mention.subject.name === 'Florence' ? { reject: true } : {},
      })
    expect((await call(reviewApi.sample)).tally).toEqual({ judged: 6, right: 3 })
    await build()
    expect(await call(reviewApi.sample)).toMatchObject({ tally: { judged: 0 }, earlier: { judged: 6, right: 3 } })
  })

  it('keeps a retype when its span is accepted in the sample, but not a wider retarget that awaits a build', async () => {
    const { call } = await reviewing()
    const { id, mention } = (await call(reviewApi.sample)).next!
    const own = { ...withinScope(mention.subject, 'span'), verdict: { labels: ['/person/author'] } }
    await call(reviewApi.decide, own)
    await call(reviewApi.decide, { ...withinScope(mention.subject, 'everywhere'), verdict: { entity: 'Otter' } })
    await call(reviewApi.judge, { id, verdict: {} })
    expect((await call(reviewApi.decisions)).at(-1)).toEqual(own)
  })

  it('withdraws only the decision that was shown', async () => {
    const { call } = await reviewing()
    const shown = { kind: 'link', name: 'Oslo', entity: 'Oslo', verdict: {} } as const
    await call(reviewApi.decide, shown)
    await call(reviewApi.decide, { ...shown, verdict: { reject: true } })
    await expect(call(reviewApi.withdraw, shown)).rejects.toThrow('has changed to: “Oslo” → Oslo rejected everywhere')
    expect(await call(reviewApi.decisions)).toHaveLength(1)
  })

  it('gives the Wilson interval', () => {
    expect(shareInterval(90, 100)).toEqual({ low: expect.closeTo(82.56, 1), high: expect.closeTo(94.48, 1) })
  })

  it("ranks what is missing, with a model's suggestion", async () => {
    const { project, call } = await reviewing()
    await addRun(project, { epochs: 1, types: undefined })
    await suggestTypes(
      { folder: project.info.folder, count: 10 },
      { onProgress() {}, signal: new AbortController().signal },
    )
    const { entries } = await call(reviewApi.missing, { query: '' })
    expect(entries).toMatchObject([
      { kind: 'name', name: 'Vik', blocks: 2, frees: 2 },
      { kind: 'page', name: 'Bergen', blocks: 1 },
    ])
    expect(entries[0]!.suggestion![0]).toMatch(/^\/(location|person)/)
  })

  it.each([
    ['typing', expect.arrayContaining([expect.stringMatching(/^\//)])],
    ['detection', []],
  ] as const)('makes what suggestions it can with a model trained for %s alone', async (task, suggestion) => {
    const { project, call } = await reviewing()
    const { db, info } = project
    await addRun(project, { task, epochs: 1 })
    const watcher = { onProgress() {}, signal: new AbortController().signal }
    await suggestTypes({ folder: info.folder, count: 10 }, watcher)
    expect((await call(reviewApi.missing, { query: '' })).entries[0]!.suggestion).toEqual(suggestion)
    await suggest({ folder: info.folder }, watcher)
    const { hands, model } = readSuggestions(db, 1)
    const typed = hands!.mentions.map(({ start, end }) => ({ start, end, labels: suggestion }))
    expect(model!.mentions).toMatchObject(task === 'typing' ? typed : expect.any(Array))
  })

  it('goes by the build itself when its job was stopped just after the files were written', async () => {
    const { project, call, pending } = await reviewing()
    const decision = { kind: 'link', name: 'Oslo', entity: 'Oslo', verdict: { reject: true } } as const
    const { corpus, kb } = project.settings.get(sources)
    await buildSilver({ corpus, kb, decisions: [decision], out: project.path('silver'), overwrite: true })
    expect([await pending(), (await call(dataApi.status)).pooled]).toEqual([1, null])
    await call(reviewApi.decide, decision)
    expect(await pending()).toBe(0)
  })

  it('refuses to read a build that is not whole', async () => {
    const { project, queue } = await reviewing()
    rmSync(project.path('silver', 'rejected.jsonl'))
    await expect(queue()).rejects.toThrow('Build it first')
  })
})
