import { decodeXML } from 'entities'
import { wholeText } from '@main/files/lines'
import type { ListedFile } from '@main/files/list-files'
import { UserError } from '@shared/errors'
import { type Input, type InputOptions, openInputs } from '../inputs'
import { filledLines, isJsonLines, parseRecord } from '../json-records'
import { isWikiHtml } from './html-layout'
import type { CorpusItem } from './items'
import { linkedJsonItem } from './linked-json'
import { aliasRedirects, markdownItem } from './markdown'
import { readMediaWikiXml } from './mediawiki-xml'
import { Namespaces } from './namespaces'
import { MAX_PAGE_SIZE, pageItem } from './page'
import { fileTitle, HTML_NAME, MARKDOWN_NAME, type Site } from './site'
import { enterpriseItems, wikiHtmlItem } from './wiki-html'
import { hasDocElements, isWikiExtractorRecord, parseWikiExtractorPage, readDocElements } from './wikiextractor'
import { wikitextItem } from './wikitext/wikitext'

type PageFormat = 'html' | 'markdown' | 'wikitext'

const WIKITEXT_NAME = /\.(wiki|wikitext|mediawiki)$/i

export const CORPUS_FORMATS =
  'A corpus is a MediaWiki XML dump, a Wikimedia Enterprise dump, the <doc> or JSON output of WikiExtractor, ' +
  'JSON lines with "title", "text" and "links", or pages of HTML, wikitext or Markdown.'

/** Streams some of a site's files and archives, in order. Their links may lead to any of the others. */
export async function* readCorpusFiles(
  files: ListedFile[],
  site: Site,
  options: InputOptions,
): AsyncGenerator<CorpusItem> {
  for await (const input of openInputs(files, options)) {
    const { file } = input
    const format = recognise(input)
    if (format === 'xml') yield* readMediaWikiXml(input)
    else if (format === 'doc') yield* readDocElements(input)
    else if (format === 'json') yield* readJsonCorpus(input)
    else if (format) yield* await readPage(input, format, site, options.signal)
    else if (input.chosen)
      throw new UserError(`${input.head.trim() ? 'this is not linked text' : 'the file is empty'}. ${CORPUS_FORMATS}`, {
        file,
      })
    else yield { kind: 'skipped', reason: 'unrecognised-file', title: input.name, place: { file } }
  }
}

function recognise(input: Input): 'xml' | 'doc' | 'json' | PageFormat | undefined {
  const { head, name, chosen } = input
  if (hasDocElements(input)) return 'doc'
  const isNamedPage = [HTML_NAME, MARKDOWN_NAME, WIKITEXT_NAME].some((pattern) => pattern.test(name))
  if (head.includes('\0') && !isNamedPage && !isJsonLines(input)) return undefined
  if (/^\s*(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)?<mediawiki\b/.test(head)) return 'xml'
  // A folder of pages often has settings or a search index in JSON.
  if (isJsonLines(input))
    return chosen || !/\.(json|map)$/i.test(name) || /"(links|article_body|text)"/.test(head) ? 'json' : undefined
  // Any text is valid Markdown, so only its name can tell.
  if (MARKDOWN_NAME.test(name)) return 'markdown'
  if (HTML_NAME.test(name) || /^\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)\b/i.test(head)) return 'html'
  // So too may a script or a style sheet hold brackets.
  if (!chosen && !/\.(txt|wiki|wikitext|mediawiki)$|^[^.]*$/i.test(name)) return undefined
  if (WIKITEXT_NAME.test(name) || /'''|\{\{|^==.*==\s*$|^#redirect/im.test(head)) return 'wikitext'
  return /\[\[[^[\]\n]+\]\]/.test(head) ? 'markdown' : undefined
}

async function* readJsonCorpus(input: Input): AsyncGenerator<CorpusItem> {
  if (/^\s*\[\s*\{/.test(input.head))
    throw new UserError("this is one JSON list. Put one record on each line, as jq -c '.[]' does.", {
      file: input.file,
    })
  for await (const lines of filledLines(input))
    for (const line of lines) {
      const record = parseRecord(line)
      const place = { file: line.file, line: line.line }
      if ('article_body' in record || 'is_part_of' in record) yield* enterpriseItems(record, place)
      else if (isWikiExtractorRecord(record)) yield parseWikiExtractorPage(record.title, record.text, place)
      else yield linkedJsonItem(record, place)
    }
}

async function readPage({ bytes, file }: Input, format: PageFormat, site: Site, signal?: AbortSignal) {
  const title = fileTitle(file)
  const source = (await wholeText(bytes, file, MAX_PAGE_SIZE))?.replace(/\r\n?/g, '\n')
  const page = (read: (source: string) => CorpusItem) => pageItem(title, source, { file }, read)
  if (format === 'wikitext') return [page((text) => wikitextItem(title, unescapedXml(text), new Namespaces()))]
  if (format === 'markdown')
    return [page((text) => markdownItem(text, file, site)), ...aliasRedirects(source ?? '', file, site)]
  if (isWikiHtml(source ?? '')) return [page((html) => wikiHtmlItem(html, { fileTitle: title }))]
  return [page(await site.htmlReader(file, signal))]
}

/** Wikitext that was cut out of a dump still has its tags escaped. */
function unescapedXml(text: string): string {
  return !text.includes('<') && /&lt;(ref|!--)/.test(text) ? decodeXML(text) : text
}
