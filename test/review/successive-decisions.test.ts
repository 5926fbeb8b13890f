import { expect, test } from 'vitest'
import {
  amendDecision,
  decisionKey,
  findDecisions,
  indexDecisions,
  type LinkDecision,
  resolveVerdict,
  type Scope,
  SCOPES,
  type Verdict,
  withinScope,
} from '@shared/decisions'
import { sentenceKey } from '@shared/sentence'
import { built, WRONG_RELINKS } from '../support/encyclopaedia'

const sentence = sentenceKey('Its dried fish was sold in Florence for centuries .'.split(' '))
const span = { name: 'Florence', entity: 'Florence Marsh', article: 'Norway', span: { sentence, start: 6 } }
/** For each scope, a span that it covers and no narrower scope does. */
const witnesses = { span, article: { ...span, span: { sentence, start: 0 } }, everywhere: { ...span, article: 'Oslo' } }

const resize = { shift: -1, tokens: ['in', 'Florence'] }
const entity = 'Florence'
const labels = ['/person/author']
const reject = true
const ACTIONS = {
  accept: {},
  reject: { reject },
  resize: { resize },
  retarget: { entity },
  retype: { labels },
} as const
type Action = keyof typeof ACTIONS
const ACTION_NAMES = Object.keys(ACTIONS) as Action[]

function applyActions(...steps: [Action, Scope][]) {
  const index = new Map<string, LinkDecision>()
  for (const [name, scope] of steps) {
    const action = { ...withinScope(span, scope), verdict: ACTIONS[name] }
    index.set(decisionKey(action), amendDecision(action, findDecisions(action, index)))
  }
  return { index, getVerdict: (scope: Scope) => resolveVerdict(findDecisions(witnesses[scope], index)) }
}

/** Rows are the first action, and columns the second, both in the order of `ACTIONS`. */
function expectPairs(firstScope: Scope, secondScope: Scope, witness: Scope, expected: Verdict[][]) {
  const getRow = (first: Action) =>
    ACTION_NAMES.map((second) => applyActions([first, firstScope], [second, secondScope]).getVerdict(witness))
  expect(ACTION_NAMES.map(getRow)).toEqual(expected)
}

const ALONE: Verdict[] = Object.values(ACTIONS)
const SCOPE_PAIRS = [
  ['span', 'article'],
  ['span', 'everywhere'],
  ['article', 'everywhere'],
] as const

test.each(SCOPES)('two actions in the scope %s add up', (scope) => {
  expectPairs(scope, scope, scope, [
    ALONE,
    ALONE,
    [{ resize }, { resize, reject }, { resize }, { resize, entity }, { resize, labels }],
    [{ entity }, { entity, reject }, { entity, resize }, { entity }, { entity, labels }],
    [{ labels }, { labels, reject }, { labels, resize }, { labels, entity }, { labels }],
  ])
})

test.each(SCOPE_PAIRS)('an action in the scope %s never reaches the rest of %s', (narrow, wide) => {
  expectPairs(narrow, wide, wide, Array<Verdict[]>(5).fill(ALONE))
  expectPairs(
    wide,
    narrow,
    wide,
    ALONE.map((verdict) => Array<Verdict>(5).fill(verdict)),
  )
})

test.each(SCOPE_PAIRS)('an action in the scope %s keeps the earlier corrections of %s', (narrow, wide) => {
  expectPairs(wide, narrow, narrow, [
    ALONE,
    ALONE,
    [{ resize }, { resize, reject }, { resize }, { resize, entity }, { resize, labels }],
    [{ entity }, { entity, reject }, { entity, resize }, { entity }, { entity, labels }],
    [{ labels }, { labels, reject }, { labels, resize }, { entity }, { labels }],
  ])
})

test.each(SCOPE_PAIRS)('an action in the scope %s outlasts a later one in %s', (narrow, wide) => {
  expectPairs(narrow, wide, narrow, [
    [{}, {}, {}, {}, {}],
    [{ reject }, { reject }, { reject, resize }, { reject, entity }, { reject, labels }],
    [{ resize }, { resize }, { resize }, { resize, entity }, { resize, labels }],
    [{ entity }, { entity }, { entity, resize }, { entity }, { entity }],
    [{ labels }, { labels }, { labels, resize }, { labels, entity }, { labels }],
  ])
})

test('accepting after a mistaken rejection restores the corrections', () => {
  const { getVerdict } = applyActions(
    ['retype', 'everywhere'],
    ['resize', 'span'],
    ['reject', 'span'],
    ['accept', 'span'],
  )
  expect(getVerdict('span')).toEqual({ labels, resize })
})

test('a stored decision without `inherits` overrules a wider one as a whole', () => {
  const index = indexDecisions([
    { ...withinScope(span, 'span'), verdict: { resize } },
    { ...withinScope(span, 'everywhere'), verdict: { labels } },
  ])
  expect(resolveVerdict(findDecisions(span, index))).toEqual({ resize })
})

test('a build retargets one span and retypes the others', async () => {
  const { index } = applyActions(['retarget', 'span'], ['retype', 'everywhere'], ['accept', 'everywhere'])
  const { sentences } = await built(WRONG_RELINKS, { decisions: [...index.values()] })
  const mentions = sentences.flatMap((one) => one.mentions).filter(({ reviewed }) => reviewed)
  expect(mentions.map(({ link, labels }) => `${link} ${labels.at(-1)}`).sort()).toEqual([
    'Florence /location/city',
    'Florence Marsh /person/author',
    'Florence Marsh /person/author',
  ])
})
