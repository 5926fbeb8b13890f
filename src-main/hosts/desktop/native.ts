import { type BrowserWindow, dialog } from 'electron'
import type { Engine } from '@main/api/engine'
import { isActive, isAwaited, type Job } from '@shared/api/jobs'
import type { PathRequest } from '@shared/api/paths'

export async function choosePaths(window: BrowserWindow, { title, kind }: PathRequest): Promise<string[]> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title,
    properties: kind === 'file' ? ['openFile'] : ['openDirectory', 'createDirectory'],
  })
  return filePaths
}

/** On the taskbar or the dock. Electron takes a value below 0 as no bar, and one above 1 as an unknown share. */
export function showProgress(window: BrowserWindow, jobs: Job[]): void {
  const running = jobs.find(isActive)
  if (!window.isDestroyed()) window.setProgressBar(running ? (running.progress.fraction ?? 2) : -1)
}

/** Asks before closing on a running job, or on edits that the page says it has not saved. */
export function guardClosing(window: BrowserWindow, engine: Engine): void {
  const closesAnyway = (message: string, detail: string) =>
    dialog.showMessageBoxSync(window, {
      type: 'warning',
      message,
      detail,
      buttons: ['Stay', 'Close anyway'],
      defaultId: 0,
      cancelId: 0,
    }) === 1
  window.on('close', (event) => {
    const running = engine.jobs.all.find(isAwaited)
    if (running && !closesAnyway(`“${running.title}” is still running.`, 'Closing cancels it.')) event.preventDefault()
  })
  window.webContents.on('will-prevent-unload', (event) => {
    // Here, preventing the default overrules the page and lets the window close.
    if (closesAnyway('Some edits are not saved yet.', 'They may be lost if you close now.')) event.preventDefault()
  })
}

/** A page that has crashed leaves a blank window, while the engine and its jobs go on. */
export function offerReloadOnCrash(window: BrowserWindow): void {
  window.webContents.on('render-process-gone', async (_event, { reason }) => {
    if (reason === 'clean-exit' || window.isDestroyed()) return
    const { response } = await dialog.showMessageBox(window, {
      type: 'error',
      message: 'The window has stopped.',
      detail: 'Every edit that was shown as saved is kept, and running jobs go on.',
      buttons: ['Reload', 'Not now'],
      defaultId: 0,
      cancelId: 1,
    })
    if (response === 0 && !window.isDestroyed()) window.reload()
  })
}
