import { expect } from 'vitest'
import { finishedIds } from '@main/project/finished'
import { goldSentences } from '@main/project/gold'
import { openAnnotate } from '../support/annotating'
import { browserTest, screenshot } from '../support/e2e'
import { waitUntilReadable } from '../support/repeated-input'

browserTest('suggestions are accepted, corrected and added to by keys alone', async () => {
  const { page, press, showing, stored, project } = await openAnnotate(
    '[Ada /person] left [Oslo /location] with [her /person] white mice',
    '[Bank of England /organization] staff [met /event] in 👍🏽 [New /location] York',
  )
  expect(await page.locator('.mention.suggested').count()).toBe(3)
  await press('Space c t i y Enter Backspace')
  await stored(1).toBe('in-progress: [Ada /person] left [Oslo /location/city] with her white mice')
  expect(goldSentences(project.db, finishedIds(project.db))).toEqual([])
  await press('. f g a n i m Enter ArrowDown a u t h , e n g i n e e Enter Enter')
  await stored(1).toBe(
    'done: [Ada /person/author,/person/engineer] left [Oslo /location/city] with her [white mice /animal]',
  )
  expect(goldSentences(project.db, finishedIds(project.db))[0]!.mentions).toMatchObject([
    { accepted: 'model', retyped: true },
    { accepted: 'model', labels: ['/location', '/location/city'] },
    { labels: ['/animal'] },
  ])

  await showing(2)
  await page.locator('[role=listbox][aria-busy=false]').waitFor()
  await press('Space Delete ] . c c c o u n t r Enter @')
  await page.getByRole('dialog').getByLabel('Link').fill('England')
  await press('Enter Enter')
  await stored(2).toBe('done: [Bank of [England /location/country] /organization] staff met in 👍🏽 [New York /location]')
  expect(goldSentences(project.db, finishedIds(project.db))[1]!.mentions[1]!.link).toBe('England')
  await page.getByText('Nothing left in the queue').waitFor()
  await page.getByText('2 sentences finished').waitFor()

  await press('Control+z')
  await showing(2)
  await stored(2).toMatch(/^in-progress/)
  await press('Control+Shift+z')
  await stored(2).toMatch(/^done/)
})

browserTest('spans and words are split, and the mouse selects and resizes', async () => {
  const { page, press, stored } = await openAnnotate('[Lyon Nice /location/city] and Paris-based 👩‍👩‍👧 firms grew')
  const word = (index: number) => page.locator(`[data-token="${index}"]`)
  await press('| Enter')
  await stored(1).toMatch('[Lyon /location/city] [Nice /location/city] and')
  await press('. d d \\ Enter 1')
  await stored(1).toMatch('and [Paris /location/city] -based')

  await word(5).dragTo(word(6))
  await page.keyboard.type('company')
  expect(await page.getByLabel('Search types').inputValue()).toBe('company')
  await page.getByRole('listbox').getByRole('option').first().click()
  await stored(1).toMatch('[👩‍👩‍👧 firms /organization/company] grew')
  await page.locator('[data-grip="end"]').dragTo(word(7))
  await stored(1).toMatch('[👩‍👩‍👧 firms grew /organization/company]')

  await press('. e f 1')
  await page.getByText('Spans may nest but not cross').waitFor()
})

browserTest('the concordance labels the ticked occurrences as one step', async () => {
  const { page, press, stored } = await openAnnotate(
    '[Jaguar /animal] ran',
    'A Jaguar car',
    'Jaguar met a Jaguar-like Jaguar',
  )
  await press('*')
  await page.getByText('5 occurrences in 3 sentences').waitFor()
  await press('ArrowDown Space')
  await screenshot(page, 'concordance')
  await press('Enter')
  await stored(3).toBe('in-progress: [Jaguar /animal] met a [Jaguar /animal] -like [Jaguar /animal]')
  await stored(2).toBeNull()
  await page.keyboard.type('ani')
  expect(await page.getByLabel('Search types').inputValue()).toBe('ani')
  await press('Escape')
  await press('Control+z')
  await stored(3).toBeNull()
  await stored(1).toBeNull()
})

browserTest('blind mode accepts nothing unseen; flags, context, guidelines and the place are kept', async () => {
  const { page, press, showing, stored } = await openAnnotate(
    '[Ada /person] wrote',
    '[Rome /location] fell',
    'It rained',
  )
  await press('~')
  expect(await page.locator('.mention').count()).toBe(0)
  await press('ArrowRight')
  expect(await page.getByRole('listbox', { name: 'Types' }).getByText('model', { exact: true }).count()).toBe(0)
  await press('Enter')
  await stored(1).toBe('done: Ada wrote')
  await showing(2)
  await press('! ; :')
  await stored(2).toBe('flagged: Rome fell')
  await page.getByRole('button', { name: 'Edit' }).click()
  await page.keyboard.type('Leave out “the”. <b>1</b>')
  await page.getByRole('button', { name: 'Save' }).click()
  await page.getByRole('paragraph').getByText('Leave out “the”. <b>1</b>').waitFor()

  await page.reload()
  await showing(3)
  await page.getByText('Blind: no suggestions').waitFor()
  await page.getByRole('region', { name: 'Paragraph' }).getByText('Rome fell').waitFor()
  await press('?')
  await page.getByRole('dialog').getByText('Split the span in two').waitFor()
  await press('Escape =')
  await page.getByRole('button', { name: 'Flagged 1' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Rome fell' }).click()
  await showing(2)
})

browserTest('a very long record is drawn and accepted a page at a time', async () => {
  const { page, press, stored } = await openAnnotate(`[Ada /person] ${'and '.repeat(400)}[Rome /location]`)
  expect(await page.locator('[data-token]').count()).toBe(250)
  await press('Enter')
  await stored(1).toMatch(/^in-progress: \[Ada .* Rome$/)
  await waitUntilReadable()
  await press('Enter')
  await stored(1).toMatch(/^done: \[Ada .* \[Rome \/location\]$/)
})
