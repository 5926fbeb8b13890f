import { ref, shallowRef, watch } from 'vue'
import { connected } from './engine'

/** A copy of something in the engine, loaded now, on `reload` and after a lost connection. The latest request wins. */
export function useLoaded<Value>(load: () => Promise<Value>) {
  const loaded = shallowRef<Value>()
  const loading = ref(false)
  let latest = 0
  async function reload(): Promise<void> {
    const request = ++latest
    loading.value = true
    try {
      const value = await load()
      if (request === latest) loaded.value = value
    } finally {
      if (request === latest) loading.value = false
    }
  }
  watch(connected, (isConnected) => isConnected && reload(), { immediate: true })
  return { loaded, loading, reload }
}
