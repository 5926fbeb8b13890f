import type { ProjectInfo } from '@shared/api/project'
import { local } from './local'

/** Reassigns the waiting edits, preferences and positions that the browser holds for a project from before its move. */
export async function adoptFormerState({ key, folder }: ProjectInfo, formerKey: string): Promise<void> {
  for (const storage of [localStorage, sessionStorage])
    for (const [name, value] of Object.entries<string>(storage).filter(([name]) => name.includes(formerKey))) {
      storage.setItem(name.replace(formerKey, key), value)
      storage.removeItem(name)
    }
  await local.transaction('rw', [local.outbox, local.preferences, local.places], async () => {
    await local.outbox.where('project').equals(formerKey).modify({ project: key, folder })
    const preferences = await local.preferences.get(formerKey)
    if (preferences) await local.preferences.put(preferences, key)
    await local.preferences.delete(formerKey)
    for (const [project, annotator] of await local.places.toCollection().primaryKeys()) {
      if (project !== formerKey) continue
      await local.places.put((await local.places.get([project, annotator]))!, [key, annotator])
      await local.places.delete([project, annotator])
    }
  })
}
