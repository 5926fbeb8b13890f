const plain = (text: string) => text.toLowerCase().replaceAll('_', ' ')

/** For filtering a table of types: letter case does not count, and a space is as good as an underscore. */
export function labelMatches(label: string, query: string): boolean {
  return plain(label).includes(plain(query.trim()))
}
