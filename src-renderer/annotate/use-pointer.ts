import { useEventListener } from '@vueuse/core'
import { computed, shallowRef } from 'vue'
import { sameSpan } from '@shared/annotation'
import { spanOf, type Selection } from '@shared/selection'
import type { Span } from '@shared/sentence'
import { mentionAt, tokenAt } from '../components/sentence-targets'
import type { Editor } from './use-editor'

interface Drag extends Selection {
  resizing?: boolean
  /** What a click that goes nowhere selects. */
  clicked?: Span
}

/** Selecting and resizing by mouse. Bind `listeners` around a sentence view, and show `dragged` as selected. */
export function usePointer({ span, select, resize }: Editor) {
  const drag = shallowRef<Drag>()

  function mousedown(event: MouseEvent): void {
    if (event.button !== 0) return
    // The keyboard stays with the type picker.
    event.preventDefault()
    const [token, mention, now] = [tokenAt(event.target), mentionAt(event.target), span.value]
    const grip = (event.target as HTMLElement).dataset.grip
    if (grip && now) {
      const [anchor, head] = grip === 'end' ? [now.start, now.end - 1] : [now.end - 1, now.start]
      drag.value = { anchor, head, resizing: true }
    } else if (token === undefined) select(mention ?? now)
    else if (event.shiftKey && now) drag.value = { anchor: token < now.start ? now.end - 1 : now.start, head: token }
    // A second click on a span goes in to the word.
    else
      drag.value = {
        anchor: token,
        head: token,
        clicked: mention && now && sameSpan(mention, now) ? undefined : mention,
      }
  }

  function mouseover(event: MouseEvent): void {
    const head = tokenAt(event.target)
    if (drag.value && head !== undefined && head !== drag.value.head)
      drag.value = { ...drag.value, head, clicked: undefined }
  }

  const dragged = computed(() => drag.value && (drag.value.clicked ?? spanOf(drag.value)))

  useEventListener('mouseup', () => {
    if (dragged.value) (drag.value!.resizing ? resize : select)(dragged.value)
    drag.value = undefined
  })

  return { dragged, listeners: { mousedown, mouseover } }
}
