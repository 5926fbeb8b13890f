/** A token's [start, end) in its text, in UTF-16 units. */
export type Offsets = [number, number]

// Words such as "in." and "sun." are left out: far more often they end a sentence.
const ABBREVIATIONS = `Adm Amb Brig Capt Cdr Cmdr Col Cpl Dr Ens Fr Gen Gov Hon Jr Lt Maj Messrs Mr Mrs Ms Pres Prof Pvt
  Rep Rev Sec Sen Sgt Spec Sr St Ste Supt Treas Mt Ft Ave Blvd Rd Bros Co Corp Inc Ltd Dept Univ Ph\\.D Jan Feb Aug Sep Sept
  Oct Nov Dec approx ca cf etc lit vs viz`.split(/\s+/)

const LETTER = String.raw`[\p{L}\p{N}\p{M}]`
const CLITIC = String.raw`(?:['’](?:[sSdm]|re|ve|ll)|n['’]t)(?!${LETTER})`
/** What may join two runs of letters or digits: 1,000.5, O'Brien, AT&T, example.org, a soft hyphen. */
const JOINT = String.raw`(?<=\d)[.,:](?=\d)|(?!${CLITIC})['’](?=\p{L})|(?<=\p{Lu})&(?=\p{Lu})|\.(?=(?:com|org|net|gov|edu)\b)|[\u00ad\u200c\u200d]`
const EMOJI_PART = String.raw`\p{Extended_Pictographic}[\p{M}\p{Emoji_Modifier}\u{e0020}-\u{e007f}]*`

const TOKEN = new RegExp(
  [
    // Most tokens are plain words; settling them first doubles the speed.
    String.raw`[A-Za-z]+(?=[ ,])`,
    String.raw`https?://[^\s<>"]*[\p{L}\p{N}/]`,
    String.raw`(?:\p{L}\.){2,}(?!\p{Ll})`,
    String.raw`(?:${ABBREVIATIONS.join('|')}|(?!I)\p{Lu}|[bcdv](?=\.\s))\.(?!\.)`,
    String.raw`(?:Nos?|Vol|Op|Fig|no|vol|pp?|al)\.(?=\s?[\d(])`,
    CLITIC,
    String.raw`${LETTER}+?(?=n['’]t(?!${LETTER}))`,
    String.raw`${LETTER}+(?:(?:${JOINT})${LETTER}+)*`,
    String.raw`\.{2,}|-{2,}`,
    String.raw`${EMOJI_PART}(?:\u200d${EMOJI_PART})*|\p{Regional_Indicator}{2}`,
    String.raw`[^\s\p{Cc}\p{Cf}]\p{M}*`,
  ].join('|'),
  'gu',
)

/** Whether a text may lie between two tokens. */
export const isInvisible = (text: string): boolean => /^[\s\p{Cc}\p{Cf}]*$/u.test(text)

/** Penn-style tokens: hyphens, punctuation and clitics such as 's stand apart. Only invisible characters are left out. */
export function tokenOffsets(text: string): Offsets[] {
  const offsets: Offsets[] = []
  for (let token = nextToken(text, 0); token; token = nextToken(text, token[1])) offsets.push(token)
  return offsets
}

export function nextToken(text: string, from: number): Offsets | undefined {
  TOKEN.lastIndex = from
  const match = TOKEN.exec(text)
  return match ? [match.index, TOKEN.lastIndex] : undefined
}
