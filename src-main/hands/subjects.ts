import { type Hierarchy, typeName } from '@shared/hierarchy'

const LEAD_CHARS = 1500
const COPULA = / (?:is|was|are|were) (?:an?|the|one of the) /
/** The noun that says what something is comes before any of these. */
const PHRASE_END =
  /[.;:(]|\b(?:about|as|at|based|between|built|by|during|for|fought|from|in|known|located|near|of|on|that|to|used|where|which|who|with|\w+ed (?:by|in|on|to|for|at|from))\b/
const BIRTH = /\bborn\b[^()]*\d{4}/
/** Wars have such dates too. */
const LIFE_DATES = /\b\d{4}\b[^()]{0,40} [–-] [^()]*[A-Z][a-z]+ [^()]*\d{4}/

/** Everyday nouns for types whose own name is seldom used in a definition. */
const SYNONYMS = new Map(
  Object.entries({
    actor: 'actress',
    airplane: 'aircraft airliner biplane monoplane',
    airport: 'airfield airbase',
    artist: 'painter sculptor photographer',
    athlete: 'footballer player cricketer boxer swimmer cyclist sprinter skier wrestler golfer',
    attack: 'raid massacre',
    author: 'writer novelist poet playwright journalist historian',
    'body of water': 'river lake sea bay strait',
    'broadcast program': 'sitcom',
    car: 'automobile',
    country: 'kingdom republic',
    city: 'town village municipality',
    company: 'manufacturer corporation',
    doctor: 'physician surgeon',
    'educational institution': 'university college school',
    'military conflict': 'battle war conflict operation offensive siege invasion',
    military: 'regiment battalion brigade corps army',
    monarch: 'king queen emperor',
    'art/music': 'album song',
    'organization/music': 'band',
    musician: 'singer songwriter composer guitarist pianist rapper',
    organization: 'organisation association',
    person: 'scientist physicist chemist mathematician lawyer businessman diplomat philosopher',
    politician: 'statesman senator',
    road: 'highway motorway',
    ship: 'battleship destroyer cruiser submarine frigate warship liner',
    soldier: 'officer general admiral marshal',
    'sports event': 'tournament championship',
    'sports facility': 'stadium arena',
    weapon: 'rifle pistol gun missile howitzer',
    'written work': 'novel book poem',
  }),
)
/** In a definition these words mostly mean something else. */
const MISLEADING = new Set([
  'art',
  'color',
  'engine',
  'event',
  'instrument',
  'location',
  'military',
  'music',
  'theater',
  'title',
])

/** The head nouns of an article's opening definition, the surest first, and "person" if it gives a life's dates. */
export function subjectClues(title: string, text: string): string[] {
  const words = title.match(/[\p{L}\d]{3,}/gu) ?? []
  for (const paragraph of text.slice(0, LEAD_CHARS).split('\n')) {
    const copula = COPULA.exec(paragraph)
    if (!copula) continue
    const subject = paragraph.slice(0, copula.index)
    if (title.startsWith('List of ') || !words.some((word) => subject.includes(word))) return []
    const phrase = paragraph.slice(copula.index + copula[0].length).split(PHRASE_END, 1)[0]!
    const heads = phrase.split(/,| and /).flatMap((part) => part.match(/(?:\b[a-z]+ )?\b[a-z]+(?= *$)/) ?? [])
    // In "film and television actor" only the last is a head.
    heads.reverse()
    if (BIRTH.test(subject)) return ['person', ...heads]
    return /^\p{Lu}[^(]+\(/u.test(subject) && !subject.startsWith('The ') && LIFE_DATES.test(subject)
      ? [...heads, 'person']
      : heads
  }
  return []
}

/** A function from `subjectClues` to the labels that they name in this hierarchy. */
export function subjectTyper(hierarchy: Hierarchy): (clues: string[]) => string[] {
  const byNoun = new Map<string, string>()
  for (const label of hierarchy.labels) {
    const name = typeName(label)
    const synonyms = (SYNONYMS.get(label.slice(1)) ?? SYNONYMS.get(name))?.split(' ') ?? []
    for (const noun of [...(MISLEADING.has(name) ? [] : [name]), ...synonyms])
      if (!byNoun.has(noun)) byNoun.set(noun, label)
  }
  return (clues) => {
    const found = clues.flatMap((clue) => byNoun.get(clue) ?? byNoun.get(clue.split(' ').at(-1)!) ?? [])
    // The first clue is the surest; others count only where they are of its kind.
    const kind = new Set(hierarchy.withAncestors(found.slice(0, 1)))
    return hierarchy.withAncestors(found.filter((label) => hierarchy.withAncestors([label]).some((up) => kind.has(up))))
  }
}
