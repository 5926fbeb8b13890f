import { shallowRef } from 'vue'

export interface Toast {
  id: number
  message: string
  /** Unset for a success. An error stays until it is dismissed. */
  tone?: 'warning' | 'error'
  action?: { label: string; run: () => unknown }
}

const SHOWN_MS = 6000
const MAX_SHOWN = 4
let nextId = 0

export const toasts = shallowRef<Toast[]>([])

export function toast(message: string, options: Pick<Toast, 'tone' | 'action'> = {}): void {
  const added = { id: nextId++, message, ...options }
  toasts.value = [...toasts.value.filter((shown) => shown.message !== message), added].slice(-MAX_SHOWN)
  if (added.tone !== 'error') setTimeout(() => dismiss(added), SHOWN_MS)
}

export function dismiss({ id }: Toast): void {
  toasts.value = toasts.value.filter((shown) => shown.id !== id)
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

export function showError(error: unknown): void {
  toast(messageOf(error), { tone: 'error' })
}
