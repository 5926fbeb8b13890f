import { join } from 'node:path'
import { UserError } from '@shared/errors'

/** What a fetch writes into its folder. */
export function topicFiles(folder: string) {
  return { corpus: join(folder, 'corpus.jsonl'), kb: join(folder, 'kb.jsonl') }
}

export function serviceAddresses() {
  return {
    wiki: address('HANDBOX_WIKI_API', 'https://en.wikipedia.org/w/api.php'),
    wikidata: address('HANDBOX_WIKIDATA_API', 'https://www.wikidata.org/w/api.php'),
  }
}

function address(variable: string, usual: string): URL {
  const given = process.env[variable] ?? usual
  if (/^https?:/i.test(given) && URL.canParse(given)) return new URL(given)
  throw new UserError(`${variable} is not a web address. Set it to that of a wiki's api.php, or unset it.`)
}
