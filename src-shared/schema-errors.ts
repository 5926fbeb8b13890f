// Turns a zod failure into a message for users. Zod's own text ("Invalid input: expected string") is never shown.
import type { z } from 'zod'
import { counted, examples, formatCount } from './words'

type Issue = z.core.$ZodIssue

/** Marks an issue for which the schema has no message of its own. */
const NO_MESSAGE = '\0'

const TYPE_NAMES: Record<string, string> = {
  string: 'text in quotes',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'an object',
  record: 'an object',
  null: 'null',
}

export type Validation<T> = { data: T; problem?: undefined } | { data?: undefined; problem: string }

/**
 * Checks `input` against `schema`. `problem` describes the first issue and ends with a period: either the schema's own
 * message, or one such as `"gold[0].to" is missing.` When `input` as a whole is invalid, it is called `subject`.
 */
export function validateSchema<T>(schema: z.ZodType<T>, input: unknown, subject = 'the value'): Validation<T> {
  const result = schema.safeParse(input)
  if (result.success) return { data: result.data }
  // Parsing options slow zod down, so only invalid input is parsed with them.
  const { issues } = schema.safeParse(input, { error: () => NO_MESSAGE, reportInput: true }).error!
  return { problem: describeIssue(issues[0]!, [], subject) }
}

/** The same, but throws `createError(problem)` for invalid input. */
export function parseSchema<T>(
  schema: z.ZodType<T>,
  input: unknown,
  subject: string,
  createError: (problem: string) => Error,
): T {
  const { data, problem } = validateSchema(schema, input, subject)
  if (problem !== undefined) throw createError(problem)
  return data
}

/** A value as JSON, short enough for a message. */
export function abbreviateValue(value: unknown): string {
  const json =
    typeof value === 'number'
      ? String(value)
      : JSON.stringify(value, (_key, inner: unknown) =>
          inner !== value && typeof inner === 'object' && inner !== null ? '…' : inner,
        )
  return json.length > 60 ? `${json.slice(0, 59).replace(/[\ud800-\udbff]$/, '')}…` : json
}

function describeIssue(issue: Issue, parentPath: PropertyKey[], subject: string): string {
  if (issue.message !== NO_MESSAGE) return issue.message
  const path = [...parentPath, ...issue.path]
  const nearest = issue.code === 'invalid_union' && findNearestBranch(issue.errors)
  if (nearest) return describeIssue(nearest, path, subject)
  const field = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('')
  return `${field ? abbreviateValue(field.replace(/^\./, '')) : subject} ${describeFault(issue)}.`
}

/** The first issue of the union's branch that has the fewest, among those whose type the input has. */
function findNearestBranch(branches: Issue[][]): Issue | undefined {
  const isMismatch = ({ code, path }: Issue) => path.length === 0 && ['invalid_type', 'invalid_value'].includes(code)
  const candidates = branches.filter((issues) => !issues.some(isMismatch))
  return candidates.toSorted((a, b) => a.length - b.length)[0]?.[0]
}

function describeFault(issue: Issue): string {
  if (issue.code === 'unrecognized_keys')
    return `has the unknown field${issue.keys.length > 1 ? 's' : ''} ${examples(issue.keys.map(abbreviateValue))}`
  // For a discriminated union, the input is the object and the path ends in its discriminator.
  const isDiscriminator = issue.code === 'invalid_union' && issue.discriminator
  const value: unknown = isDiscriminator ? Object(issue.input)[issue.discriminator!] : issue.input
  if (value === undefined) return 'is missing'
  if (issue.code === 'too_small' || issue.code === 'too_big') return describeBound(issue)
  const expected = listExpected(issue)
  const actual = abbreviateValue(value)
  return expected.length > 0 ? `should be ${[...new Set(expected)].join(' or ')}, not ${actual}` : `cannot be ${actual}`
}

function listExpected(issue: Issue): string[] {
  if (issue.code === 'invalid_type') return TYPE_NAMES[issue.expected] ? [TYPE_NAMES[issue.expected]!] : []
  if (issue.code === 'invalid_value') return issue.values.map(abbreviateValue)
  if (issue.code !== 'invalid_union') return []
  if ('options' in issue && issue.options) return issue.options.map(abbreviateValue)
  return issue.errors.flat().flatMap(listExpected)
}

function describeBound(issue: z.core.$ZodIssueTooSmall | z.core.$ZodIssueTooBig): string {
  const isLower = issue.code === 'too_small'
  const bound = Number(isLower ? issue.minimum : issue.maximum)
  const [inclusive, exclusive] = isLower ? ['at least', 'more than'] : ['at most', 'less than']
  const relation = issue.exact ? 'exactly' : issue.inclusive === false ? exclusive : inclusive
  if (typeof issue.input === 'number')
    return `should be ${relation} ${Number.isInteger(bound) ? formatCount(bound) : bound}, not ${issue.input}`
  if (isLower && bound === 1) return 'cannot be empty'
  return `should have ${relation} ${counted(bound, issue.origin === 'string' ? 'character' : 'item')}`
}
