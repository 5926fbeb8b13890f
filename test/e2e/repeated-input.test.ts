import { setTimeout } from 'node:timers/promises'
import { expect } from 'vitest'
import { reviewApi } from '@shared/api/review'
import { describeDecision } from '@shared/decisions'
import { openAnnotate } from '../support/annotating'
import { browserTest, screenshot } from '../support/e2e'
import { keys } from '../support/keys'
import { doubleClick, holdKey, pressTwice, waitUntilReadable } from '../support/repeated-input'
import { openReview } from '../support/reviewing'

browserTest('a doubled or held input marks one sentence, and deliberate repetitions all count', async () => {
  const texts = Array.from({ length: 12 }, (_, index) => `[Ada /person] [met /event] [Tom /person] ${index}`)
  const { page, stored, showing } = await openAnnotate(...texts)
  const getButton = (name: string) => page.getByRole('button', { name, exact: true })
  const gestures = [
    ['done', () => pressTwice(page, 'Enter')],
    ['done', () => doubleClick(getButton('Accept and next'))],
    ['done', () => holdKey(page, 'Enter')],
    ['skipped', () => doubleClick(getButton('Skip'))],
    ['flagged', () => pressTwice(page, '!')],
  ] as const
  for (const [index, [status, performGesture]] of gestures.entries()) {
    await performGesture()
    await stored(index + 1).toMatch(new RegExp(`^${status}`))
    await waitUntilReadable()
    expect(await page.locator('[data-sentence]').getAttribute('data-sentence')).toBe(String(index + 2))
  }
  await stored(6).toBeNull()
  await page.getByText('A repeated key was ignored').waitFor()

  await doubleClick(page.getByRole('button', { name: /^Next sentence/ }))
  await showing(8)
  await pressTwice(page, 'PageUp')
  await showing(6)
  await keys(page, '{Delete}{Delete}{Delete}')
  const countSpans = () => page.locator('[data-sentence] .mention').count()
  await expect.poll(countSpans, { timeout: 10_000 }).toBe(0)
  await keys(page, '{Control+z}{Control+z}')
  await expect.poll(countSpans, { timeout: 10_000 }).toBe(2)
  await doubleClick(getButton('Undo'))
  await stored(5).toBeNull()

  // The system counts steady clicks as one series. Only its second may be taken for a double click, and not in silence.
  await showing(5)
  await getButton('Skip').hover()
  for (const clickCount of [1, 2, 3, 3]) {
    await page.mouse.down({ clickCount })
    await page.mouse.up({ clickCount })
    await setTimeout(350)
  }
  await page.getByText('A repeated click was ignored').waitFor()
  await stored(7).toMatch(/^skipped/)
  await stored(8).toBeNull()
})

browserTest('a doubled pick or Enter labels nothing unread, and fast deliberate keys all count', async () => {
  const sentence = [...'ABCDEFGH'].map((word) => `[${word} /event]`).join(' ')
  const { page, stored } = await openAnnotate(sentence, '[Rome /event] fell', '[Jaguar /animal] ran', 'A Jaguar car')
  const getSelection = () => page.getByRole('status', { name: 'Selection' }).locator('strong').innerText()
  await doubleClick(page.getByRole('listbox', { name: 'Types' }).getByRole('option').first())
  expect(await getSelection()).toBe('B')
  await pressTwice(page, '2')
  expect(await getSelection()).toBe('C')
  await keys(page, 'award')
  await pressTwice(page, 'Enter')
  expect(await getSelection()).toBe('D')
  await keys(page, 'x')
  await pressTwice(page, 'Backspace')
  expect(await getSelection()).toBe('D')

  await keys(page, '  {Backspace}{Backspace}city{Enter}{Enter}country{Enter}{Enter}')
  await stored(1).toMatch(/^done: \[A .+] \[B .+] \[C \/award] \[D \/event] \[E \/event] F G \[H \/location\/city]$/)
  await stored(2).toBe('done: [Rome /location/country] fell')
  await stored(3).toBeNull()

  await page.locator('[data-sentence="3"] .mention.selected').waitFor()
  await keys(page, '*')
  await page.getByText('2 occurrences in 2 sentences').waitFor()
  await page.getByLabel('Words to find').focus()
  await pressTwice(page, 'Enter')
  await waitUntilReadable()
  expect(await page.getByRole('dialog').count()).toBe(1)
  await keys(page, '{Enter}')
  await stored(4).toBe('in-progress: A [Jaguar /animal] car')
})

async function openReviewWithDecisions() {
  const review = await openReview()
  await review.page.locator('.verdict-bar[aria-busy=false]').waitFor()
  const getDecisions = async () => (await review.server.call(reviewApi.decisions)).map(describeDecision)
  async function expectDecisions(...expected: string[]) {
    await expect.poll(getDecisions, { timeout: 10_000 }).toEqual(expected)
    await waitUntilReadable()
    await waitUntilReadable()
    expect(await getDecisions()).toEqual(expected)
  }
  return { ...review, expectDecisions }
}

const FLORENCE = '“Florence” → Florence Marsh'

browserTest('a doubled Accept, Reject or Withdraw decides one item only', async () => {
  const { page, server, button, expectDecisions } = await openReviewWithDecisions()
  await doubleClick(button('Reject'))
  await expectDecisions(`${FLORENCE} rejected everywhere`)
  await pressTwice(page, 'a')
  await expectDecisions(`${FLORENCE} rejected everywhere`, '“Oslo” → Oslo accepted everywhere')

  await button('Decisions').click()
  await doubleClick(button('Withdraw').first())
  await expectDecisions(`${FLORENCE} rejected everywhere`)

  // This stands in for a trained model, which would suggest a type for each name.
  await page.route('**/api/review.missing', async (route) => {
    const json = await (await route.fetch()).json()
    for (const entry of json.output.entries) entry.suggestion = ['/location']
    await route.fulfill({ json })
  })
  await button('Missing from the KB').click()
  const acceptButton = page.getByRole('button', { name: "Accept the model's" })
  const gestures = [() => pressTwice(page, 'a'), () => doubleClick(acceptButton), () => holdKey(page, 'a')]
  for (const performGesture of gestures) {
    await page.getByRole('heading', { name: 'Vik' }).waitFor()
    await performGesture()
    await expectDecisions(`${FLORENCE} rejected everywhere`, '“Vik” typed as /location')
    await keys(page, '{Control+z}')
  }
  await page.getByRole('heading', { name: 'Vik' }).waitFor()
  await screenshot(page, 'review-missing')
  await keys(page, 'atcity{Enter}')
  await expectDecisions(
    `${FLORENCE} rejected everywhere`,
    '“Vik” typed as /location',
    '“Bergen” typed as /location/city',
  )

  await button('Precision').click()
  await doubleClick(button('Accept'))
  await page.getByText('95% interval').waitFor()
  await waitUntilReadable()
  expect((await server.call(reviewApi.sample)).tally.judged).toBe(1)
})

browserTest('verdicts reach the items and scopes that they were given on, however slow the engine is', async () => {
  const { page, button, press, expectDecisions } = await openReviewWithDecisions()
  const responses = Promise.withResolvers<void>()
  await page.route('**/api/review.*', (route) => responses.promise.then(() => route.continue()))
  await keys(page, '{ArrowDown}rtcity,country,{Enter}a')
  responses.resolve()
  await expectDecisions(
    '“Oslo” → Oslo rejected everywhere',
    '“Norway” → Norway retyped as /location/city, /location/country everywhere',
    `${FLORENCE} accepted everywhere`,
  )
  await keys(page, '{Control+z}')
  await page.getByRole('heading', { name: FLORENCE }).waitFor()
  await keys(page, '{Control+z}{Control+z}')
  await expectDecisions()

  // Retype › Everywhere leaves a span’s retarget with that span, and Accept keeps a retype.
  await button('Articles').click()
  await page.getByRole('option', { name: 'Norway' }).click()
  await page.locator('.mention.suggested', { hasText: 'Florence' }).click()
  await press('e')
  await keys(page, 'Florence{Enter}')
  await page.getByText('retargeted to Florence').waitFor()
  await press('1')
  await screenshot(page, 'review-scopes')
  await press('t')
  await keys(page, 'author{Enter}')
  const expected = [
    `${FLORENCE} retargeted to Florence in one sentence of Norway`,
    `${FLORENCE} retyped as /person/author everywhere`,
  ]
  await expectDecisions(...expected)
  await press('a')
  await expectDecisions(...expected)
})
