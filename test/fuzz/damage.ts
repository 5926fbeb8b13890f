import * as fc from 'fast-check'

const SCRAPS = [
  ...[
    '',
    '0',
    '9',
    '-',
    '-1',
    '1e99',
    '99999999999',
    ' ',
    '\t',
    '\n',
    '\n\n',
    '\r',
    '\r\n',
    '\0',
    '\ufeff',
    '\u0301',
    '😀',
  ],
  ...[
    '"',
    "'",
    '\\',
    '\\ud800',
    ',',
    ';',
    '|',
    ':',
    '/',
    '%',
    '%ff',
    '#',
    '*',
    '_',
    '=',
    '&',
    '&#0;',
    '&#xd800;',
    '$D800',
  ],
  ...['[', ']', '[[', ']]', '{', '}', '{{', '}}', '<', '>', '</', '<!--', '---\n', 'null', '__proto__', 'constructor'],
]
const VALUES = [null, true, 0, -1, 1.5, 1e15, '', ' ', '\ud800', '__proto__', [], [null], [[]], [0], [''], {}, [{}]]

type Damage = (text: string) => string

/** Cuts some characters out, and puts a scrap or another part of the text in their place. */
const splice = fc
  .tuple(fc.nat(), fc.nat(6), fc.oneof(fc.constantFrom(...SCRAPS), fc.tuple(fc.nat(), fc.nat(40))))
  .map(([place, cut, put]): Damage => (text) => {
    const within = (offset: number) => offset % (text.length + 1)
    const scrap = typeof put === 'string' ? put : text.slice(within(put[0]), within(put[0]) + put[1])
    return text.slice(0, within(place)) + scrap + text.slice(within(place) + cut)
  })

const truncation = fc.nat().map(
  (place): Damage =>
    (text) =>
      text.slice(0, place % (text.length + 1)),
)

/** Gives a field of one JSON line another value, or none. Splices nearly always stop at the syntax. */
const wrongValue = fc
  .tuple(fc.nat(), fc.nat(), fc.constantFrom<unknown>(undefined, ...VALUES))
  .map(([line, field, value]): Damage => (text) => {
    const lines = text.split('\n')
    try {
      let fields = 0
      const record = JSON.parse(lines[line % lines.length]!, (_, inner) => (fields++, inner))
      let countdown = field % fields
      lines[line % lines.length] = JSON.stringify(record, (_, inner) => (countdown-- === 0 ? value : inner)) ?? ''
    } catch {
      // The line is not JSON.
    }
    return lines.join('\n')
  })

/** The text after a few accidents. */
export function damaged(text: string): fc.Arbitrary<string> {
  const isJson = /^\[?\s*\{"/.test(text)
  const damage = fc.oneof(
    { arbitrary: splice, weight: 8 },
    { arbitrary: truncation, weight: 1 },
    { arbitrary: wrongValue, weight: isJson ? 16 : 0 },
  )
  return fc.array(damage, { minLength: 1, maxLength: 3 }).map((all) => all.reduce((so, next) => next(so), text))
}
