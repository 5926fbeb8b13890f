import { Menu } from 'electron'

const onMac = process.platform === 'darwin'

type Actions = Record<'openProject' | 'backUp' | 'restore', () => void>

export function buildMenu({ openProject, backUp, restore }: Actions): Menu {
  return Menu.buildFromTemplate([
    ...(onMac ? [{ role: 'appMenu' } as const] : []),
    {
      label: '&File',
      submenu: [
        { label: 'Open Project…', accelerator: 'CmdOrCtrl+O', click: openProject },
        { type: 'separator' },
        { label: 'Back Up…', click: backUp },
        { label: 'Restore…', click: restore },
        { type: 'separator' },
        { role: onMac ? 'close' : 'quit' },
      ],
    },
    { role: 'editMenu' },
    { role: 'viewMenu' },
    { role: 'windowMenu' },
  ])
}
