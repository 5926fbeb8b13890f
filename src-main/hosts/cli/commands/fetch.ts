import type { Command } from 'commander'
import { TOPIC_DEFAULTS } from '@shared/topic'
import { counted, formatCount } from '@shared/words'
import { topicFiles } from '@main/sources/topic/places'
import { clearProgress, printResult, terminalWatcher, wholeNumber } from '../terminal'

interface Flags {
  contact: string
  out: string
  depth: number
  limit: number
  refresh?: boolean
  force?: boolean
  json?: boolean
}

export function addFetch(program: Command): void {
  program
    .command('fetch')
    .description('get a corpus and a knowledge base for a topic from Wikipedia and Wikidata')
    .argument('<pages...>', 'titles or addresses of articles and categories, such as "Category:Rivers of France"')
    .requiredOption(
      '--contact <address>',
      'your email or web address, which Wikimedia asks to be sent with each request',
    )
    .requiredOption('--out <folder>', 'where to write corpus.jsonl and kb.jsonl')
    .option('--depth <n>', 'levels of subcategories to enter', wholeNumber, TOPIC_DEFAULTS.depth)
    .option('--limit <n>', 'the most articles to fetch', wholeNumber, TOPIC_DEFAULTS.limit)
    .option('--refresh', 'ask again for what was fetched in the last 30 days')
    .option('--force', 'replace the output if it exists')
    .option('--json', 'print one JSON object')
    .action(async (pages: string[], { force, json, ...flags }: Flags) => {
      const { fetchTopic } = await import('@main/sources/topic/fetch-topic')
      const summary = await fetchTopic({ ...flags, pages, overwrite: force }, terminalWatcher())
      const files = topicFiles(flags.out)
      clearProgress()
      for (const warning of summary.warnings) console.error(warning)
      printResult(
        json,
        { ...summary, ...files },
        `Fetched ${counted(summary.articles, 'article')}, and types for ${formatCount(summary.typed)} of ` +
          `${counted(summary.entities, 'entity', 'entities')}. Next:\n` +
          `  handbox build --corpus "${files.corpus}" --kb "${files.kb}" --out silver`,
      )
    })
}
