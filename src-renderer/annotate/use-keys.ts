import { useEventListener } from '@vueuse/core'
import type { Ref } from 'vue'
import type TypePicker from '../components/TypePicker.vue'
import { commandFor, type Command } from './keys'

/** A shortcut of the browser or the shell. AltGr and a Mac's Option key also type brackets on many layouts. */
function isChord({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): boolean {
  return metaKey || (altKey ? key.length > 1 || (shiftKey && code.startsWith('Digit')) : ctrlKey)
}

/** Whether the focused control has its own use for the key. */
function belongsElsewhere({ target, key }: KeyboardEvent, picker: HTMLElement | null | undefined): boolean {
  if (!(target instanceof Element) || target === picker) return false
  if (target.closest('dialog[open], input, textarea, select')) return true
  return target.closest('button, summary, a') !== null && (key === 'Enter' || key === ' ')
}

/** Sends each key to a jump in progress, a search in progress, a command, or else the type picker. */
export function useKeys(
  picker: Ref<InstanceType<typeof TypePicker> | null>,
  jumpTakes: (key: string) => boolean,
  run: (command: Command) => void,
): void {
  function onKey(event: KeyboardEvent): void {
    if (isChord(event) || event.isComposing || ['Shift', 'Tab', 'AltGraph', 'CapsLock'].includes(event.key)) return
    if (belongsElsewhere(event, picker.value?.input)) return
    const inPicker = event.target === picker.value?.input
    if (!inPicker) picker.value?.input?.focus()
    const command = picker.value?.busy ? undefined : commandFor(event)
    if (!jumpTakes(event.key)) {
      if (!command) return inPicker ? undefined : picker.value?.onKey(event)
      run(command)
    }
    event.preventDefault()
    event.stopPropagation()
  }
  useEventListener('keydown', onKey, { capture: true })
}
