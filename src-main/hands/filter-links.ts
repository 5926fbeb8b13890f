import type { TextSentence } from '@main/text/sentences'
import type { DropReason, NameSource, SilverMention } from '@shared/build'
import { firstIndex } from '@shared/first-index'
import { type Span, surfaceOf } from '@shared/sentence'
import type { Target } from './targets'

/** A link on the tokens of one sentence. */
export interface TokenLink extends Span {
  target: Target
  /** How stage II found it; absent for the source's own links. */
  added?: { name: string; source: NameSource }
  reviewed?: SilverMention['reviewed']
}

export interface SourceLink extends TokenLink {
  anchor: string
  aligned: boolean
  /** Whether its text is a name of its target. */
  referential: boolean
}

/** Puts a link, given in characters, on the tokens that it touches. It may take in a plural s or an abbreviation's stop. */
export function placeLink(
  link: Span,
  anchor: string,
  target: Target,
  { text, tokens, offsets }: TextSentence,
): SourceLink {
  const reached = firstIndex(offsets, (token) => token[1] > link.start)
  const beyond = firstIndex(offsets, (token) => token[0] >= link.end)
  const start = Math.min(reached, offsets.length - 1)
  const end = Math.max(start + 1, beyond)
  const [from, to] = [offsets[start]![0], offsets[end - 1]![1]]
  const overhang = text.slice(link.end, Math.max(to, link.end))
  const aligned =
    from >= link.start && from < link.end && /^[s.]?$/.test(overhang) && !anchor.slice(to - link.start).trim()
  const surface = surfaceOf(tokens, { start, end })
  const spellings = overhang ? [surface, surface.slice(0, -overhang.length)] : [surface]
  const referential = spellings.some((name) => target.names.has(name) || target.names.has(name.toLowerCase()))
  return { start, end, target, anchor, aligned, referential }
}

/** Stage I: why a link does not become a mention, if it does not. */
export function dropReason({ target, aligned, referential }: SourceLink): DropReason | undefined {
  if (target.kind === 'undecided') return 'untyped'
  if (target.kind === 'non-entity') return 'non-entity'
  if (!aligned) return 'misaligned'
  return referential ? undefined : 'not-a-name'
}
