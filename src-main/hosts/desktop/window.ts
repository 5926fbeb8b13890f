import { BrowserWindow, type Event, nativeTheme } from 'electron'
import { packagePath } from '@main/files/package-path'

/** A sandboxed window that can show the engine's pages and nothing else. It has no preload script and no IPC. */
export function openWindow(url: string): BrowserWindow {
  const window = new BrowserWindow({
    name: 'workbench',
    windowStatePersistence: true,
    title: 'Handbox',
    icon: packagePath('resources', 'icon.png'),
    width: 1360,
    height: 860,
    minWidth: 720,
    minHeight: 480,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#14161c' : '#f9fafc',
    webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false, spellcheck: false },
  })
  const { webContents } = window
  const { origin } = new URL(url)
  const stayWithEngine = (event: Event<{ url: string }>) => {
    if (!event.url.startsWith(`${origin}/`)) event.preventDefault()
  }
  webContents.on('will-navigate', stayWithEngine).on('will-redirect', stayWithEngine)
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }))
  webContents.session.setPermissionRequestHandler((_contents, _permission, allow) => allow(false))
  webContents.session.setPermissionCheckHandler(() => false)
  void window.loadURL(url)
  return window
}
