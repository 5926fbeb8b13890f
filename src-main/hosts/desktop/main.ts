import { mkdirSync } from 'node:fs'
import { resolve } from 'node:path'
import { app, type BrowserWindow, dialog, Menu } from 'electron'
import { explain } from '@main/files/explain'
import { openOrCreate } from '@main/project/open-or-create'
import { Project } from '@main/project/project'
import { userFile } from '@main/project/recent'
import { backupAsked } from '@shared/api/backups'
import { jobChanged } from '@shared/api/jobs'
import { type RunningServer, startServer } from '../server'
import { buildMenu } from './menu'
import { choosePaths, guardClosing, offerReloadOnCrash, showProgress } from './native'
import { openWindow } from './window'

// Unpackaged, Electron's first argument is the application itself.
const argument = process.argv.filter((word) => !word.startsWith('-'))[app.isPackaged ? 1 : 2]
const folder = argument && resolve(argument)

app.setName('Handbox')
// Electron refuses a folder that does not exist yet.
mkdirSync(userFile('desktop'), { recursive: true })
app.setPath('userData', userFile('desktop'))
// An AppImage passes this switch on a system that has no sandbox to offer, where insisting would end the launch.
if (!app.commandLine.hasSwitch('no-sandbox')) app.enableSandbox()
// A session downloads a dictionary for each of its languages, even if no window checks spelling.
app.on('session-created', (session) => session.setSpellCheckerLanguages([]))

// No top-level await here: Electron becomes ready only after this module has finished.
if (app.requestSingleInstanceLock({ folder })) {
  app
    .whenReady()
    .then(start)
    .catch((error: unknown) => {
      dialog.showErrorBox('Handbox could not start', explain(error))
      app.exit(1)
    })
} else {
  app.quit()
}

async function start(): Promise<void> {
  const server: RunningServer = await startServer({ host: { choosePaths: (request) => choosePaths(window, request) } })
  const { engine } = server
  const open = async (path: string | undefined, opener = openOrCreate) => {
    try {
      if (path) await engine.switchTo((events) => opener(path, events))
    } catch (error) {
      dialog.showErrorBox('Could not open the project', explain(error))
    }
  }
  await open(folder)

  const window: BrowserWindow = openWindow(server.url)
  guardClosing(window, engine)
  offerReloadOnCrash(window)
  engine.events.listen(({ name }) => name === jobChanged.name && showProgress(window, engine.jobs.all))
  Menu.setApplicationMenu(
    buildMenu({
      openProject: async () =>
        open((await choosePaths(window, { title: 'Open a project', kind: 'folder' }))[0], Project.open),
      backUp: () => engine.events.emit(backupAsked, 'back-up'),
      restore: () => engine.events.emit(backupAsked, 'restore'),
    }),
  )

  app.on('second-instance', (_event, _argv, _directory, data) => {
    if (window.isDestroyed()) return
    if (window.isMinimized()) window.restore()
    window.focus()
    void open((data as { folder?: string }).folder)
  })
  // Closing the window leads here too, as nothing listens for `window-all-closed`.
  app.once('will-quit', (event) => {
    event.preventDefault()
    void server.close().finally(() => app.exit())
  })
}
