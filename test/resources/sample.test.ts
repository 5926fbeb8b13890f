// Holds the sample to what its README says.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { samplePaths } from '@main/files/sample'
import { loadHierarchy } from '@main/formats/hierarchy'
import { buildSilver } from '@main/hands/build'
import { BUILD_FILES, type BuildReport, type SilverSentence } from '@shared/build'
import { surfaceOf } from '@shared/sentence'
import { scratch } from '../support/scratch'

const { corpus, kb, typeMap, gold } = samplePaths()
const out = join(scratch(), 'silver')
const read = (file: string): SilverSentence[] =>
  readFileSync(file, 'utf8').trim().split('\n').map((line) => JSON.parse(line))

let report: BuildReport
beforeAll(async () => {
  report = await buildSilver({ corpus: [corpus], kb: [kb], typeMap, exclude: [gold], out })
})

test('is large enough to train on, and shows every way of dropping and rejecting', () => {
  expect(report.warnings).toEqual([])
  expect(report.sentences.kept).toBeGreaterThan(900)
  expect(Object.values(report.types).filter((count) => count >= 20).length).toBeGreaterThan(30)
  const { untyped, 'not-a-name': notAName, 'non-entity': nonEntity } = report.links.dropped
  expect([untyped, notAName, nonEntity, ...Object.values(report.sentences.rejected)]).not.toContain(0)
})

test('has the relinks that the README points to, right and wrong', () => {
  const added = read(join(out, BUILD_FILES.sentences)).flatMap(({ tokens, mentions }) =>
    mentions.filter(({ origin }) => origin === 'added').map((m) => `${tokens[m.start - 1] ?? ''} ${surfaceOf(tokens, m)}: ${m.link}`),
  )
  expect(added).toEqual(
    expect.arrayContaining([
      ' Austen: Jane Austen',
      ' Baikal: Lake Baikal',
      'the ANC: African National Congress',
      'of malaria: Malaria',
      'of Darwin: Charles Darwin',
      'carmaker Tesla: Nikola Tesla',
      'to Washington: George Washington',
      'shop Amazon: Amazon River',
    ]),
  )
  expect(added.filter((relink) => relink.includes(' Georgia:'))).toEqual([])
})

test('has gold sentences that are not in the articles, with built-in types and their parents', async () => {
  const types = await loadHierarchy('figer')
  expect(report.sentences.excluded).toBe(0)
  const sentences = read(gold)
  expect(sentences).toHaveLength(104)
  for (const { labels } of sentences.flatMap(({ mentions }) => mentions))
    expect(labels).toEqual(types.withAncestors(labels.filter((label) => types.get(label))))
})
