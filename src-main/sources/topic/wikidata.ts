import { UserError } from '@shared/errors'
import { describeEntity, LANGUAGES, type WikidataEntity } from '../kb/wikidata-entity'
import type { ActionApi } from './action-api'

export type Item = ReturnType<typeof describeEntity>

export async function fetchItems(api: ActionApi, ids: string[]): Promise<Map<string, Item>> {
  const items = new Map<string, Item>()
  // An answer that would be too large leaves items out, with only a warning and no continuation.
  for (let lacking = ids; lacking.length > 0;) {
    const { entities = {} } = await api.call<{ entities?: Record<string, WikidataEntity> }>({
      action: 'wbgetentities',
      ids: lacking.join('|'),
      props: 'labels|aliases|claims',
      languages: LANGUAGES.join('|'),
    })
    // An item that was merged into another comes under the id that was asked for; a deleted one comes empty.
    const given = lacking.filter((id) => entities[id])
    if (given.length === 0) throw new UserError(`${api.url.host} gave no answer about ${lacking[0]}. Try again later.`)
    for (const id of given) items.set(id, describeEntity(entities[id]!))
    lacking = lacking.filter((id) => !entities[id])
  }
  return items
}
