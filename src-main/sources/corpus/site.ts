import { basename, dirname, join, resolve } from 'node:path'
import { readBytes } from '@main/files/bytes'
import { wholeText } from '@main/files/lines'
import type { ListedFile } from '@main/files/list-files'
import { decodePercents, normaliseTitle } from '../titles'
import { type HtmlPage, parseHtml } from './html'
import type { CorpusItem } from './items'
import { MAX_PAGE_SIZE } from './page'
import { TooNested } from './prose'
import { wikiTitle } from './wiki-html'

export const HTML_NAME = /\.x?html?$/i
export const MARKDOWN_NAME = /\.(md|markdown)$/i
const PAGE_NAME = /\.(x?html?|md|markdown|txt|wiki|wikitext|mediawiki)(\.gz|\.bz2)?$/i
const ELSEWHERE = /^(?:[a-z][a-z0-9+.-]*:|\/\/)/i

/** A page's title going by its file's name. `index.html` takes its folder's. */
export function fileTitle(path: string): string {
  const name = basename(path)
  return normaliseTitle(/^index\.html?$/i.test(name) ? basename(dirname(resolve(path))) : name.replace(PAGE_NAME, ''))
}

/** The user's own pages, which link to each other by file and not by title. */
export class Site {
  private readonly files: Map<string, ListedFile>
  /** Wiki links ignore letter case. */
  private readonly notes = new Map<string, string>()
  private readonly htmlTitles = new Map<string, string>()

  constructor(files: ListedFile[]) {
    this.files = new Map(files.map((file) => [resolve(file.path), file]))
    for (const { path } of files)
      if (MARKDOWN_NAME.test(path)) this.notes.set(fileTitle(path).toLowerCase(), fileTitle(path))
  }

  hasNote(title: string): boolean {
    return this.notes.has(title.toLowerCase())
  }

  /** The title that `[[name]]` means. `[[folder/name]]` is a note if there is one; otherwise it may be AC/DC. */
  noteTitle(name: string): string {
    const whole = normaliseTitle(name.replace(MARKDOWN_NAME, ''))
    return this.notes.get(whole.toLowerCase()) ?? this.notes.get(fileTitle(name).toLowerCase()) ?? whole
  }

  /** The title that an ordinary link in the page at `from` means. Links to Wikipedia count; others to the web do not. */
  linkedTitle(href: string | undefined, from: string): string | undefined {
    if (href && ELSEWHERE.test(href))
      return /^(https?:)?\/\/[\w.-]+\.wikipedia\.org\//.test(href) ? wikiTitle(href) : undefined
    const path = decodePercents(href?.split(/[?#]/, 1)[0] ?? '')
    if (!path) return undefined
    const root = this.files.get(resolve(from))?.folder
    const linked = resolve(join(path.startsWith('/') && root ? root : dirname(from), path))
    for (const candidate of [linked, `${linked}.html`, join(linked, 'index.html')]) {
      const title = this.htmlTitles.get(candidate)
      if (title) return title
    }
    if (MARKDOWN_NAME.test(path)) return this.noteTitle(basename(path))
    return HTML_NAME.test(path) ? fileTitle(linked) : undefined
  }

  /** A page of a site that is not a wiki. */
  async htmlReader(file: string, signal?: AbortSignal): Promise<(html: string) => CorpusItem> {
    if (this.htmlTitles.size === 0) await this.readHtmlTitles(signal)
    return (html) => {
      const page = parseHtml(html, { isWiki: false, targetOf: ({ href }) => this.linkedTitle(href, file) })
      // Links into an archive cannot be followed ahead, so there its pages go by their file names.
      const title = this.files.has(resolve(file)) ? pageTitle(page, file) : fileTitle(file)
      return { kind: 'document', title, ...page.prose.finish() }
    }
  }

  private async readHtmlTitles(signal?: AbortSignal): Promise<void> {
    for (const [path, { path: shown }] of this.files) {
      if (!HTML_NAME.test(path)) continue
      const html = (await wholeText(readBytes(shown, { signal }), shown, MAX_PAGE_SIZE)) ?? ''
      try {
        this.htmlTitles.set(path, pageTitle(parseHtml(html, { isWiki: false, targetOf: () => undefined }), path))
      } catch (error) {
        if (!(error instanceof TooNested)) throw error
      }
    }
  }
}

function pageTitle({ heading, caption }: HtmlPage, path: string): string {
  // Copied, because a slice would keep the whole page in memory.
  return structuredClone(normaliseTitle(heading) || normaliseTitle(caption) || fileTitle(path))
}
