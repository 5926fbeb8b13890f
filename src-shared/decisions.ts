import { z } from 'zod'
import type { Span } from './sentence'

const words = z.string().trim().min(1).max(1000)
const labels = z.array(words).min(1)

/** What to do with a link. An empty verdict accepts it as it is. */
export const verdictSchema = z.strictObject({
  reject: z.literal(true).optional(),
  /** The right span: its tokens, and how far its start lies from the old one. Applies where those tokens stand. */
  resize: z.object({ shift: z.int(), tokens: z.array(words).min(1) }).optional(),
  entity: words.optional(),
  labels: labels.optional(),
})
export type Verdict = z.infer<typeof verdictSchema>

/** A verdict on the links from one name to one entity: everywhere, in one article, or on one span of it. */
const linkDecisionSchema = z.strictObject({
  kind: z.literal('link'),
  /** The span's tokens, joined by spaces. */
  name: words,
  entity: words,
  article: words.optional(),
  /** The sentence's `sentenceKey` and the span's first token: both outlast edits elsewhere in the article. */
  span: z.object({ sentence: z.string(), start: z.int().min(0) }).optional(),
  verdict: verdictSchema,
  /** The corrections of wider decisions also apply, in the fields that `verdict` leaves unset. */
  inherits: z.literal(true).optional(),
})
export type LinkDecision = z.infer<typeof linkDecisionSchema>

/** Types for a page that the knowledge base lacks, or for a name with no page, which is then linked everywhere. */
const typeDecisionSchema = z.strictObject({ kind: z.enum(['page', 'name']), name: words, labels })
export type TypeDecision = z.infer<typeof typeDecisionSchema>

export const decisionSchema = z.discriminatedUnion('kind', [linkDecisionSchema, typeDecisionSchema])
export type Decision = LinkDecision | TypeDecision

export type LinkSubject = Omit<LinkDecision, 'verdict' | 'inherits'>
type Subject = LinkSubject | Omit<TypeDecision, 'labels'>

/** What a decision is about. A later decision with the same key replaces an earlier one. */
export function decisionKey(subject: Subject): string {
  if (subject.kind !== 'link') return JSON.stringify([subject.kind, subject.name])
  const { name, entity, article, span } = subject
  return JSON.stringify(['link', name, entity, article, span?.sentence, span?.start])
}

/** One span, as decisions name it. */
export type SpanSubject = Required<Omit<LinkSubject, 'kind'>>

/** From the narrowest, which wins, to the widest. */
export const SCOPES = ['span', 'article', 'everywhere'] as const
export type Scope = (typeof SCOPES)[number]

export function withinScope({ name, entity, article, span }: Omit<LinkSubject, 'kind'>, scope: Scope): LinkSubject {
  return { kind: 'link', name, entity, ...{ span: { article, span }, article: { article }, everywhere: {} }[scope] }
}

export function getScope({ article, span }: Omit<LinkSubject, 'kind'>): Scope {
  return span ? 'span' : article === undefined ? 'everywhere' : 'article'
}

/** Link decisions by `decisionKey`. */
export type DecisionIndex = ReadonlyMap<string, LinkDecision>

export function indexDecisions(decisions: readonly Decision[]): DecisionIndex {
  return new Map(decisions.flatMap((one) => (one.kind === 'link' ? [[decisionKey(one), one] as const] : [])))
}

/** The decisions on `subject` in its own scope and in the wider ones, narrowest first. */
export function findDecisions(subject: Omit<LinkSubject, 'kind'>, index: Pick<DecisionIndex, 'get'>): LinkDecision[] {
  const scopes = SCOPES.slice(SCOPES.indexOf(getScope(subject)))
  return scopes.flatMap((scope) => index.get(decisionKey(withinScope(subject, scope))) ?? [])
}

/** The verdict that results from `findDecisions`: the narrowest one's, with the corrections that it inherits. */
export function resolveVerdict([narrowest, ...wider]: readonly LinkDecision[]): Verdict | undefined {
  if (!narrowest?.inherits) return narrowest?.verdict
  const { reject: _reject, ...inherited } = resolveVerdict(wider) ?? {}
  // Types that were chosen for one entity do not describe the entity that replaces it.
  if (narrowest.verdict.entity && narrowest.verdict.entity !== inherited.entity) delete inherited.labels
  return { ...inherited, ...narrowest.verdict }
}

/**
 * The decision to store when a reviewer gives `action` and `earlier` is its `findDecisions`. A correction or a rejection
 * is added to the earlier verdict of the same scope. An acceptance fixes the corrections that apply to that scope now.
 */
export function amendDecision(action: LinkDecision, earlier: readonly LinkDecision[]): LinkDecision {
  const scope = getScope(action)
  const subject = withinScope(action, scope)
  const accepts = isAcceptance(action.verdict)
  const own = earlier.find((decision) => getScope(decision) === scope)
  const { reject: _reject, ...corrections } = (accepts ? resolveVerdict(earlier) : own?.verdict) ?? {}
  const inherits = !accepts && (own ? own.inherits : scope !== 'everywhere')
  return { ...subject, verdict: { ...corrections, ...action.verdict }, ...(inherits && { inherits }) }
}

/** The span that `resize` gives a link that begins at `start`; undefined where its tokens are not there. */
export function findResizedSpan(
  tokens: readonly string[],
  start: number,
  resize: NonNullable<Verdict['resize']>,
): Span | undefined {
  const from = start + resize.shift
  const matches = resize.tokens.every((token, index) => tokens[from + index] === token)
  return matches ? { start: from, end: from + resize.tokens.length } : undefined
}

export const isAcceptance = (verdict: Verdict) => Object.values(verdict).every((part) => part === undefined)

export function describeVerdict(verdict: Verdict): string {
  const { reject, resize, entity, labels } = verdict
  if (reject || isAcceptance(verdict)) return reject ? 'rejected' : 'accepted'
  const changes = [resize && `resized to “${resize.tokens.join(' ')}”`, entity && `retargeted to ${entity}`]
  return [...changes, labels && `retyped as ${labels.join(', ')}`].filter(Boolean).join(', ')
}

export function describeDecision(decision: Decision): string {
  if (decision.kind !== 'link') return `“${decision.name}” typed as ${decision.labels.join(', ')}`
  const { name, entity, article, span, verdict } = decision
  const where = span ? `in one sentence of ${article}` : article ? `in ${article}` : 'everywhere'
  return `“${name}” → ${entity} ${describeVerdict(verdict)} ${where}`
}
