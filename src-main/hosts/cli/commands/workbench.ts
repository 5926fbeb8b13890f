import { existsSync } from 'node:fs'
import type { Command } from 'commander'
import { UserError } from '@shared/errors'
import { serve } from './serve'

/** `handbox [PROJECT]`, with no command. */
export function addWorkbench(program: Command): void {
  program
    .argument('[project]', 'a project folder to open in the desktop workbench')
    .helpCommand(true)
    .action(async (folder: string | undefined) => {
      // A mistyped command must not become a new project.
      if (folder && !/[/\\]/.test(folder) && !existsSync(folder)) {
        throw new UserError(
          `“${folder}” is neither a command nor a folder. See handbox --help, or write ./${folder} to make a project there.`,
        )
      }
      const { launchDesktop } = await import('../launch-desktop')
      const obstacle = await launchDesktop(folder)
      if (!obstacle) return
      console.error(`The desktop window cannot open, because ${obstacle}. The same workbench runs in a browser.`)
      await serve(folder)
    })
}
