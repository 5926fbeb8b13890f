// Keeps the second half of a double click or a double key press from acting on an item that the first half revealed.
import { watch } from 'vue'
import { MIN_DISPLAY_MS } from '@shared/input-timing'
import { toast } from './toast'

const MODIFIER_KEYS = new Set(['Shift', 'Control', 'Alt', 'AltGraph', 'Meta'])
const CONTROL_SELECTOR = 'button, a, summary, [role=option]'
/** The clicks of a double or triple click are rarely farther apart. The system counts on for about 500 ms. */
const FAST_CLICK_INTERVAL_MS = 300

interface Input {
  /** The key, or the coordinates of the click. */
  signature: string
  /** Equal for consecutive presses of one key, and for consecutive clicks at one position. */
  sequenceId: number
  timeStamp: number
  kind: 'key' | 'auto-repeat' | 'click' | 'double-click'
  /** The user may have meant it, and so must be told if it is ignored. */
  mayBeDeliberate: boolean
  /** All its events were dispatched, so a handler that runs now has another cause, such as a screen reader. */
  isComplete?: boolean
}

/** The key press or click that is being handled, or else the most recent one. */
let currentInput: Input | undefined
let clickedControl: Element | null = null

function recordInput({ timeStamp }: Event, signature: string, kind: Input['kind'], mayBeDeliberate: boolean): void {
  const continuesSequence = kind === 'double-click' || signature === currentInput?.signature
  const sequenceId = (currentInput?.sequenceId ?? 0) + (continuesSequence ? 0 : 1)
  currentInput = { signature, sequenceId, timeStamp, kind, mayBeDeliberate }
}

function completeInput(): void {
  const input = currentInput
  if (input) setTimeout(() => (input.isComplete = true))
}

function recordKey(event: KeyboardEvent): void {
  if (!MODIFIER_KEYS.has(event.key)) recordInput(event, event.key, event.repeat ? 'auto-repeat' : 'key', !event.repeat)
}

/** Also cancels a double click's second click when a dialog or a layout shift has put another control under it. */
function recordClick(event: MouseEvent): void {
  // `detail` is 0 for the click that Enter or Space synthesizes, whose keydown is already recorded.
  if (event.detail === 0) return
  const isFast = event.timeStamp - (currentInput?.timeStamp ?? 0) < FAST_CLICK_INTERVAL_MS
  // `detail` stays above 1 for as long as a user clicks steadily at one position.
  const isDoubleClick = event.detail === 2 || (event.detail > 2 && isFast)
  recordInput(event, `${event.clientX},${event.clientY}`, isDoubleClick ? 'double-click' : 'click', !isFast)
  completeInput()
  const control = (event.target as Element).closest(CONTROL_SELECTOR)
  if (!isDoubleClick) clickedControl = control
  else if (control && control !== clickedControl) {
    event.preventDefault()
    event.stopImmediatePropagation()
  }
}

// Registered on import, so these run before the capturing listeners of any component.
addEventListener('keydown', recordKey, { capture: true })
addEventListener('keyup', completeInput, { capture: true })
addEventListener('click', recordClick, { capture: true })

/**
 * Returns a wrapper for the event handlers that act on the displayed item. `getItem` identifies that item, and returns
 * undefined while it is loading. A wrapped handler is skipped for a key's auto-repeat, and for a repetition of the input
 * that replaced the item, until the new item has been displayed for `MIN_DISPLAY_MS`. Any other input runs at once.
 */
export function useRepeatGuard(getItem: () => unknown) {
  let replacedBy: Input | undefined
  let readyAt = 0

  watch(
    getItem,
    (item) => {
      replacedBy = currentInput
      readyAt = item === undefined ? Infinity : performance.now() + MIN_DISPLAY_MS
    },
    { immediate: true },
  )

  function isUnintended(input: Input): boolean {
    if (input.isComplete) return false
    if (input.kind === 'auto-repeat') return true
    if (input === replacedBy || input.sequenceId !== replacedBy?.sequenceId) return false
    return input.kind === 'double-click' || input.timeStamp < readyAt
  }

  return function guardAction<Args extends unknown[], Result>(action: (...args: Args) => Result) {
    return (...args: Args): Result | undefined => {
      if (!currentInput || !isUnintended(currentInput)) {
        // If one loading item replaces another, `getItem` does not change.
        if (readyAt === Infinity) replacedBy = currentInput
        return action(...args)
      }
      readyAt = Math.max(readyAt, currentInput.timeStamp + MIN_DISPLAY_MS)
      const inputName = currentInput.kind === 'key' ? 'key' : 'click'
      if (currentInput.mayBeDeliberate)
        toast(`A repeated ${inputName} was ignored: it came before the next item could be read.`, { tone: 'warning' })
      return undefined
    }
  }
}
