import { join } from 'node:path'
import { dataApi } from '@shared/api/data'
import { openWorkbench } from './e2e'
import { bracketed, linesOf, sourcesOf, WRONG_RELINKS } from './encyclopaedia'
import { scratch } from './scratch'

/** The Review screen on a build of `WRONG_RELINKS`. */
export async function openReview() {
  const project = join(scratch(), 'project')
  const { page, server } = await openWorkbench({ project, screen: 'review' })
  await page.getByText('Nothing to review yet').waitFor()
  const { corpus, kb } = sourcesOf(WRONG_RELINKS)
  await server.call(dataApi.saveSources, { corpus, kb, typeMap: '' })
  await server.call(dataApi.build)
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  return {
    page,
    server,
    button,
    /** Presses a key once the verdict bar will take it. */
    async press(key: string) {
      await page.locator('.verdict-bar[aria-busy=false]').waitFor()
      await page.keyboard.press(key)
    },
    silver: async () => (await linesOf(join(project, 'silver'))).map(bracketed).join('\n'),
    async rebuild() {
      await button('Rebuild').click()
      await page.getByText('The silver data is up to date').waitFor()
    },
  }
}
