import { useElementSize, useEventListener } from '@vueuse/core'
import { computed, ref, type Ref } from 'vue'

/**
 * The rows in sight in a scrolling list of equally tall ones; put them in an element styled with `spacer`.
 * VueUse's virtual list measures the page at every change of the items, which costs a layout for each key.
 */
export function useVisibleRows<T>(list: Ref<HTMLElement | null>, items: Ref<readonly T[]>, rowHeight: number) {
  const { height } = useElementSize(list)
  const scrolled = ref(0)
  useEventListener(list, 'scroll', () => (scrolled.value = list.value!.scrollTop), { passive: true })

  const first = computed(() => Math.min(Math.floor(scrolled.value / rowHeight), items.value.length))
  const rows = computed(() => {
    const end = Math.ceil((scrolled.value + height.value) / rowHeight)
    return items.value.slice(first.value, end).map((data, place) => ({ data, index: first.value + place }))
  })
  const spacer = computed(() => ({
    height: `${items.value.length * rowHeight}px`,
    paddingTop: `${first.value * rowHeight}px`,
  }))

  /** Scrolls just far enough to show a row, which need not be drawn yet. */
  function reveal(index: number): void {
    const top = index * rowHeight
    const wanted = Math.min(Math.max(scrolled.value, top + rowHeight - height.value), top)
    if (wanted !== scrolled.value && list.value) list.value.scrollTop = scrolled.value = wanted
  }

  return { rows, spacer, reveal }
}
