export const statement = (id: string, more: object = {}) => ({
  mainsnak: { snaktype: 'value', datavalue: { value: { 'entity-type': 'item', id }, type: 'wikibase-entityid' } },
  rank: 'normal',
  ...more,
})

/** An item in Wikibase's JSON. A claim is an item's id or a whole statement. */
export function item(
  id: string,
  title?: string,
  claims: Record<string, (string | object)[]> = {},
  aliases: string[] = [],
) {
  return {
    type: 'item',
    id,
    labels: title ? { en: { language: 'en', value: title } } : {},
    aliases: { en: aliases.map((value) => ({ language: 'en', value })) },
    claims: Object.fromEntries(
      Object.entries(claims).map(([property, values]) => [
        property,
        values.map((value) => (typeof value === 'string' ? statement(value) : value)),
      ]),
    ),
    sitelinks: title ? { enwiki: { site: 'enwiki', title } } : {},
  }
}
