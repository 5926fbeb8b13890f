import { join } from 'node:path'
import { expect } from 'vitest'
import { typesApi } from '@shared/api/types'
import { projectApi } from '@shared/api/project'
import { openAnnotate } from '../support/annotating'
import { browserTest, openWorkbench, screenshot } from '../support/e2e'
import { keys } from '../support/keys'
import { pressTwice, waitUntilReadable } from '../support/repeated-input'
import { scratch } from '../support/scratch'
import type { Served } from '../support/serve'

const NAMES_WITH_DIGITS = ['covid19', 'b2c', 'type 2 diabetes', '3d model', '1,2-diol']

const getLabels = async (server: Served) => (await server.call(projectApi.hierarchy)).map(({ label }) => label)

browserTest('a typed name gives that type or none, and every other digit picks its row', async () => {
  const sentence = [...'ABCDEFG'].map((word) => `[${word} /event]`).join(' ')
  const { page, server, stored, showing } = await openAnnotate(
    '[Ada /event] met [Tom /event] and [Eve /event]',
    sentence,
  )
  // No type has any of these names yet.
  for (const name of ['b2c', 'co2', 'mp3', 'h5n1', 'web3', 'person2', 'type 2 diabetes']) {
    await keys(page, name)
    expect(await page.getByRole('combobox', { name: 'Search types' }).inputValue()).toBe(name)
    await keys(page, '{Escape}')
  }
  await keys(page, 'b2c{Enter}{Escape}coach,athlete,{Enter}author, actor, {Enter}doctor,{Enter}')
  await stored(1).toBe(
    'in-progress: [Ada /person/athlete,/person/coach] met [Tom /person/actor,/person/author] and [Eve /person/doctor]',
  )

  for (const name of NAMES_WITH_DIGITS) await server.call(typesApi.change, { kind: 'add', name, definition: '' })
  await keys(page, '{PageDown}')
  await showing(2)
  const labels = (await getLabels(server)).filter((label) => /\d/.test(label))
  await page.locator('[role=option][aria-setsize="123"]').first().waitFor()
  for (const name of NAMES_WITH_DIGITS) await keys(page, `${name}{Enter}`)
  const typed = ['covid19', 'b2c', 'type_2', '3d', 'diol'].map((part) => labels.find((one) => one.includes(part)))
  const expected = typed.map((label, index) => `[${'ABCDE'[index]} ${label}]`).join(' ')
  await stored(2).toBe(`in-progress: ${expected} F G`)

  // 1 and 3 begin a name, so the first row has the key 0 and the third has none.
  const rows = page.getByRole('listbox', { name: 'Types' }).getByRole('option')
  expect((await rows.locator('kbd').allTextContents()).slice(0, 4)).toEqual(['0', '2', '', '4'])
  await screenshot(page, 'picker-digits')
  const firstLabel = await rows.first().getAttribute('data-labels')
  await keys(page, '0athl1')
  await stored(2).toBe(`in-progress: ${expected} [F ${firstLabel}] [G /person/athlete]`)
})

browserTest('typing a name with a digit never confirms a merge, and nor does a doubled Enter', async () => {
  const { page, server } = await openWorkbench({ project: join(scratch(), 'project'), screen: 'types' })
  await page.locator('[role=tree]:focus').waitFor()
  await server.call(typesApi.change, { kind: 'add', name: 'type 2 diabetes', definition: '' })
  await page.getByText('119 types').waitFor()
  await keys(page, '/color{Enter}g')
  for (const name of ['747', 'art2']) {
    await keys(page, `${name}{Enter}`)
    expect(await page.getByRole('combobox').inputValue()).toBe(name)
    await keys(page, '{Escape}')
  }
  await keys(page, 'type 2 diabetes')
  expect(await page.getByRole('combobox').inputValue()).toBe('type 2 diabetes')
  await pressTwice(page, 'Enter')
  await page.getByText('Merge /color into /type_2_diabetes').waitFor()
  await screenshot(page, 'types-merge')
  await waitUntilReadable()
  await keys(page, ' ')
  expect(await getLabels(server)).toContain('/color')
  await keys(page, '{Enter}')
  await expect.poll(() => getLabels(server)).not.toContain('/color')
})
