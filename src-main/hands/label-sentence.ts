import type { BuildMode, BuildSettings, DropReason, SilverMention, SilverSentence } from '@shared/build'
import type { Span } from '@shared/sentence'
import { addLinks, cover, type NameFinder, withoutFragments } from './add-links'
import type { Decisions } from './apply-decisions'
import { dropReason, type SourceLink, type TokenLink } from './filter-links'
import { looksLikeName } from './names'
import { findBlockers, isDoubtful, isMalformed, mayBeName, rejectReason } from './select-sentences'
import type { Target } from './targets'

/** All that is the same for every sentence of a build. */
export interface Rules {
  mode: BuildMode
  settings: BuildSettings
  starters: ReadonlySet<string>
  decisions: Decisions
  findTarget: (title: string) => Target
}

export interface Labelling extends Pick<SilverSentence, 'mentions' | 'unknown' | 'reason' | 'blockers'> {
  kept: boolean
  dropped: [SourceLink, DropReason][]
}

/** Takes one sentence through the three stages. */
export function labelSentence(
  article: string,
  tokens: string[],
  source: SourceLink[],
  indexes: NameFinder[],
  rules: Rules,
): Labelling {
  const { mode, settings } = rules
  const isName = (index: number) => mayBeName(tokens, index, rules.starters)
  const isMention = ({ target, start, end }: TokenLink) =>
    target.kind === 'entity' ||
    (settings.untypedMentions &&
      target.kind === 'undecided' &&
      !target.mostlyLowercase &&
      looksLikeName(tokens.slice(start, end)))

  const reasons = new Map<TokenLink, DropReason>()
  const standing: TokenLink[] = []
  for (const link of source) {
    let reason = dropReason(mode === 'naive' ? { ...link, referential: true } : link)
    // Two links may have been stretched onto one token.
    if (link.start < (standing.at(-1)?.end ?? 0)) reason ??= 'misaligned'
    else if (!reason) standing.push(link)
    else if (mode !== 'naive' && link.aligned && link.referential && (reason === 'non-entity' || settings.wholeNames)) {
      // It is no mention, but no other link may be added inside it.
      standing.push(link)
      if (isMention(link)) reason = undefined
    }
    if (reason) reasons.set(link, reason)
  }

  let found = mode === 'naive' ? standing : addLinks(tokens, standing, indexes, settings)
  if (settings.wholeNames) found = withoutFragments(tokens, found, isName)
  const { links, removed } = rules.decisions.apply(article, tokens, found, rules.findTarget)
  for (const link of removed) if (!reasons.has(link)) reasons.set(link, 'reviewed')
  const mentions = links.filter(isMention).map(toMention)
  const dropped = source.flatMap((link): Labelling['dropped'] =>
    reasons.has(link) ? [[link, reasons.get(link)!]] : [],
  )
  if (mode === 'naive') return { kept: true, mentions, dropped }

  const others = links.filter((link) => !isMention(link))
  const untyped = others.filter(({ target }) => target.kind === 'undecided')
  const linked = cover(tokens.length, [...mentions, ...others.filter(({ target }) => target.kind === 'non-entity')])
  const blockers = mode === 'hands' ? nameBlockers(tokens, linked, untyped, source, isName) : []
  const reason = mode === 'hands' ? rejectReason(isMalformed(tokens, settings.shortestSentence), blockers) : undefined
  const kept = !reason || (settings.keepRejected && reason !== 'malformed' && mentions.length > 0)

  const unjudged = others.filter(({ target }) => (target.kind === 'undecided' ? settings.markDoubts : !target.known))
  const unknown = cover(tokens.length, [...unjudged, ...blockers])
  if (settings.markDoubts)
    for (let index = 0; index < tokens.length; index++)
      if (!linked[index] && isDoubtful(tokens, index)) unknown[index] = 1
  return { kept, mentions, dropped, reason, unknown: orNothing(runs(unknown)), blockers: orNothing(blockers) }
}

/** The untyped pages and other names that keep a sentence out, in reading order. */
function nameBlockers(
  tokens: string[],
  linked: Uint8Array,
  untyped: TokenLink[],
  source: SourceLink[],
  isName: (index: number) => boolean,
) {
  const pages = untyped
    .filter(({ start, end }) => tokens.slice(start, end).some((_, offset) => isName(start + offset)))
    .map(({ start, end, target }) => ({ start, end, link: target.title }))
  const taken = linked.slice()
  for (const { start, end } of pages) taken.fill(1, start, end)
  const names = findBlockers(tokens, taken, isName).map((span) => {
    const link = source.find(({ start, end }) => start === span.start && end === span.end)
    return link?.referential && link.target.kind === 'undecided' ? { ...span, link: link.target.title } : span
  })
  return [...pages, ...names].sort((a, b) => a.start - b.start)
}

function toMention({ start, end, target, added, reviewed }: TokenLink): SilverMention {
  const origin = added ? 'added' : 'link'
  const { labels, title: link } = target
  return { start, end, labels, link, origin, matchedName: added?.name, nameSource: added?.source, reviewed }
}

function runs(marks: Uint8Array): Span[] {
  const spans: Span[] = []
  for (let start = marks.indexOf(1); start >= 0;) {
    const stop = marks.indexOf(0, start)
    const end = stop < 0 ? marks.length : stop
    spans.push({ start, end })
    start = marks.indexOf(1, end)
  }
  return spans
}

const orNothing = <Item>(items: Item[]) => (items.length > 0 ? items : undefined)
