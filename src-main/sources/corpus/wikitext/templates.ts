// Templates cannot be expanded without the wiki's own code. These are the common ones of the English Wikipedia that
// put words into a sentence, rendered as plainly as will read well.
import { HOLE } from '../prose'

export interface Call {
  name: string
  /** The unnamed arguments, trimmed. */
  args: string[]
  named: Map<string, string>
  link: (target: string, anchor: string) => string
}

type Render = (call: Call) => string | undefined

const MONTHS = 'January February March April May June July August September October November December'.split(' ')
const RANGE_WORD = /^(?:[-–x×]|to|and|or|by|to\(-\)|and\(-\))$/
const UNITS: Record<string, string> = { C: '°C', F: '°F', km2: 'km²', m2: 'm²', m3: 'm³', sqmi: 'sq mi', sqft: 'sq ft' }

const first: Render = ({ args }) => args[0]
const last: Render = ({ args }) => args.at(-1)
const fixed = (text: string) => () => text

/** The measure as the editor gave it, without its conversion. */
const measure: Render = ({ args }) => {
  let at = 1
  while (RANGE_WORD.test(args[at] ?? '')) at += 2
  const unit = args[at]
  if (!unit) return undefined
  const amount = args
    .slice(0, at)
    .join(' ')
    .replaceAll('(-)', '')
    .replace(/ [-–] /g, '–')
  // "6 ft 2 in" has a second amount where the unit to convert to would be.
  const rest = /^\d/.test(args[at + 1] ?? '') && /^[a-z]/.test(args[at + 2] ?? '') ? args.slice(at + 1, at + 3) : []
  return [amount, Object.hasOwn(UNITS, unit) ? UNITS[unit] : unit, ...rest].join(' ')
}

const date = ([year, month, day]: string[]) =>
  [day && Number(day), MONTHS[Number(month) - 1] ?? month, year].filter(Boolean).join(' ')

/** `{{HMS|Hood|51}}` links to "HMS Hood (51)"; a third argument of 2 shows the name alone. */
function ship(prefix: string, [name, id, display]: string[], link: Call['link']) {
  return name && link(`${prefix} ${name}${id ? ` (${id})` : ''}`, display === '2' ? name : `${prefix} ${name}`)
}

const RENDERERS: [names: string, render: Render][] = [
  ['nowrap, nobr, nobreak, small, smaller, big, larger, em, strong, sic, sc, smallcaps, small caps', first],
  ['abbr, tooltip, nihongo, noitalic, not a typo, proper name, typo, linktext, iast, keypress', first],
  ['lang, transl, transliteration, rtl-lang, script', last],
  ['convert, cvt', measure],
  ['ndash, en dash, nsndns', fixed('–')],
  ['mdash, em dash', fixed('—')],
  ['snd, snds, spnd, spaced ndash, spaced en dash, dash', fixed(' – ')],
  ['nbsp, thinsp, space, spaces', fixed(' ')],
  ["', `", fixed('&#39;')],
  ["'s", fixed('&#39;s')],
  [`' ", '"`, fixed('&#39;"')],
  [`" ', "'`, fixed('"&#39;')],
  ['=', fixed('=')],
  ['circa, c.', ({ args }) => `c. ${args[0] ?? ''}`],
  ['us$, usd', ({ args }) => `US$${args[0] ?? ''}`],
  [
    'frac, fraction',
    ({ args }) => (args.length === 3 ? `${args[0]} ` : args.length === 1 ? '1/' : '') + args.slice(-2).join('/'),
  ],
  ['birth date, death date, birth date and age, death date and age, start date, end date', ({ args }) => date(args)],
  ['as of', ({ args, named }) => named.get('alt') ?? `${named.has('lc') ? 'as' : 'As'} of ${date(args)}`],
  ['ill, interlanguage link', ({ args: [title], named, link }) => title && link(title, named.get('lt') || title)],
  ['uss, hms, hmas, hmcs, sms, ss, rms, mv', ({ name, args, link }) => ship(name.toUpperCase(), args, link)],
  ['ship', ({ args: [prefix = '', ...rest], link }) => ship(prefix, rest, link)],
]
const BY_NAME = new Map(RENDERERS.flatMap(([names, render]) => names.split(', ').map((name) => [name, render])))

/** Notes and requests to editors. They add nothing to the sentence, wherever they stand. */
const NOTE =
  /^(?:sfn|efn|refn|r$|rp$|ref|note|#tag:ref|cn$|fact$|citation needed|clarif|anchor|when$|who$|which$|by whom|dubious|dead link|page needed|.* inline$)/
/** A pronunciation or a name in another script, usually set in brackets after the subject. */
const ASIDE = /^(?:ipa|lang-|langx|respell|pron|audio|zh$)/
const DISAMBIGUATION =
  /^(?:(?!italic |about ).* )?disambiguation(?: cleanup)?$|^(?:disambig|disamb|dab|hndis|geodis|numberdis|mathdab)$/

export const isDisambiguationTemplate = (name: string) => DISAMBIGUATION.test(name)

export function templateName(content: string): string {
  const bar = content.indexOf('|')
  return (bar < 0 ? content : content.slice(0, bar)).trim().toLowerCase().replaceAll('_', ' ')
}

/** What the template shows, or nothing if it is not known. Templates and links in `content` are already rendered. */
export function renderTemplate(name: string, content: string, link: Call['link']): string | undefined {
  const render = BY_NAME.get(name)
  if (render) return render({ name, link, ...parseArguments(content) })
  if (name.startsWith('formatnum:')) return name.slice('formatnum:'.length)
  if (NOTE.test(name)) return ''
  return ASIDE.test(name) ? HOLE : undefined
}

function parseArguments(content: string) {
  const args: string[] = []
  const named = new Map<string, string>()
  for (const part of content.split('|').slice(1)) {
    const [prefix, key] = /^([\w -]+)=/.exec(part.trimStart()) ?? []
    const value = part.trim().slice(prefix?.length).trim()
    if (key && !/^\d+ *$/.test(key)) named.set(key.trim(), value)
    else args.push(value)
  }
  return { args, named }
}
