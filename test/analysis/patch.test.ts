import { join } from 'node:path'
import { expect, test } from 'vitest'
import { loadPatch } from '@main/analysis/patch'
import { loadHierarchy } from '@main/formats/hierarchy'
import { patchLabels } from '@shared/analysis/patch'
import { handbox } from '../support/cli'
import { marked } from '../support/marked'
import { jsonLines, scratch } from '../support/scratch'

test.each([
  ['118-to-figer', '/art /art/music', '/music'],
  ['118-to-figer', '/art /art/film /art/music', '/art /art/film /art/music'],
  ['118-to-figer', '/location /location/island', '/geography /geography/island'],
  ['118-to-figer', '/chemical_thing /drug', '/chemistry /medicine /medicine/drug'],
  ['118-to-figer', '/product /product/engine', '/product /product/engine_device'],
  ['figer-to-118', '/transportation /transportation/road', '/location /location/road'],
  ['figer-to-118', '/medicine/drug /medicine/symptom', '/medicine /medicine/drug /symptom'],
  ['figer-to-118', '/military /time', '/organization /organization/military /time'],
  ['bbn', '/ORGANIZATION /PERSON', '/ORGANIZATION'],
  ['bbn', '/PERSON', '/PERSON'],
  ['bbn', '/GPE /LOCATION /LOCATION/REGION', '/GPE'],
  ['bbn', '/FACILITY /FACILITY/BRIDGE', '/FAC /FAC/BRIDGE'],
])('%s turns %s into %s', async (name, before, after) => {
  const { gold, predicted } = await loadPatch(name)
  expect(patchLabels(before.split(' '), name === 'bbn' ? predicted : gold).join(' ')).toBe(after)
})

test('the FIGER patches name only built-in types on their side of the 118', async () => {
  const { labels } = await loadHierarchy('figer')
  const [forth, back] = [(await loadPatch('118-to-figer')).gold, (await loadPatch('figer-to-118')).gold]
  expect(back).toHaveLength(11)
  expect(labels).toEqual(expect.arrayContaining([...forth.map(({ label }) => label), ...back.map(({ to }) => to)]))
})

test.each([
  ['{', /not valid JSON/],
  ['{}', /no rules/],
  ['{"gold": [{"label": "/a"}]}', /"gold\[0\]\.to" is missing/],
  ['{"golden": []}', /golden/],
])('the patch %s is refused', async (text, message) => {
  await expect(loadPatch(join(scratch({ 'patch.json': text }), 'patch.json'))).rejects.toThrow(message)
})

test("handbox evaluate applies a user's patch to each side, and lists the built-in ones for a wrong name", async () => {
  const folder = scratch({
    gold: jsonLines([marked('[Ada /writer] left')]),
    pred: jsonLines([marked('[Ada /person/author,/place] left')]),
    patch: JSON.stringify({
      gold: [{ label: '/writer', to: '/person/author' }],
      predicted: [{ label: '/place', to: null, when: '/person' }],
    }),
  })
  const evaluate = (patch: string) =>
    handbox(['evaluate', '--gold', join(folder, 'gold'), '--pred', join(folder, 'pred'), '--patch', patch, '--json'])
  expect(JSON.parse((await evaluate(join(folder, 'patch'))).stdout).strict.f1).toBe(100)
  expect(await evaluate('figer')).toMatchObject({ status: 1, stderr: expect.stringContaining('figer-to-118') })
})
