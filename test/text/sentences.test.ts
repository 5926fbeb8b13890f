import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { sentenceOffsets, tokenise } from '@main/text/sentences'
import { splitSentences } from '../support/reading'

const spaced = (text: string) => splitSentences(text).map(({ tokens }) => tokens.join(' '))

describe('tokens', () => {
  it.each([
    ["O'Brien's well-known dog didn't bark.", "O'Brien 's well - known dog did n't bark ."],
    ['AT&T paid $1,000.50 (12%) in the 1990s', 'AT&T paid $ 1,000.50 ( 12 % ) in the 1990s'],
    ['Dr. J. Ames of the U.S. Navy, e.g. No. 5', 'Dr. J. Ames of the U.S. Navy , e.g. No. 5'],
    ['see https://example.org/a?b=1, or example.org...', 'see https://example.org/a?b=1 , or example.org ...'],
    ['Zoë’s 👩‍👩‍👧🇳🇴\u00a0flag\u200b\tcafe\u0301', 'Zoë ’s 👩‍👩‍👧 🇳🇴 flag cafe\u0301'],
  ])('splits %s', (text, expected) => expect(tokenise(text).tokens.join(' ')).toBe(expected))

  it('maps back to any text and loses nothing visible', async () => {
    const pieces = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom(' ', '\n', '. ', 'A.', "n't", '"', 'The'))
    const visible = (text: string) => text.replace(/[\s\p{Cc}\p{Cf}]/gu, '')
    await fc.assert(
      fc.property(fc.array(pieces), (parts) => {
        const text = parts.join('')
        const sentences = splitSentences(text)
        for (const sentence of sentences) {
          expect(sentence.offsets.map((range) => sentence.text.slice(...range))).toEqual(sentence.tokens)
          expect(sentence.tokens).not.toContain('')
        }
        expect(visible(sentences.flatMap(({ tokens }) => tokens).join(''))).toBe(visible(text))
      }),
    )
  })
})

describe('sentences', () => {
  it.each([
    ['Mr. Ames left. He said "Go." Nobody went!', ['Mr. Ames left .', 'He said " Go . "', 'Nobody went !']],
    ['It is in the U.S. The U.S. Navy is not.', ['It is in the U.S.', 'The U.S. Navy is not .']],
    ['He took vitamin C. It was World War I. Men died.', ['He took vitamin C .', 'It was World War I .', 'Men died .']],
    ['A title\r\nA line that was\r\nwrapped\r\n\r\nand more', ['A title', 'A line that was wrapped', 'and more']],
    ['"Why?" she asked.', ['" Why ? " she asked .']],
    [' \n', []],
  ])('splits %j', (text, expected) => expect(spaced(text)).toEqual(expected))

  // A bar marks each expected cut.
  it.each([
    'The song (feat. Mira Toll) was made in Arle (prod. Varn) that year. |It sold.',
    'It names her [orig. Mira Tol. See p. 4 (ed. Varn)] twice. |Varn did not.',
    'He sang "Stop! Go Home" and “Why? Who Knows” twice. |Nobody came.',
    'She said, "Go home. |We are done." |He left.',
    'He left. |(She stayed. |Varn did too.) |It rained.',
    'A bracket (was never closed. |It rained.\n|Later) it stopped.',
    '"Quay" feat. Mira Toll and Varn ft. Toll both sold.',
    'It was a rare feat. |Toll rowed 90 ft. |Varn did not.',
    'Lieut. Toll took nos. 4 and 5, see Art. 7 of the law. |He liked art. |Varn did not.',
    'She starred in Ahoy! (1965) and won. |Did he? |(2) He did.',
    'He said, "It is over. " |Then he left.',
    'He said, "They call it \'the quay.\' " |Then he left.',
    'Il a dit : « Partez. » |Elle est partie.',
    'It sold well.[1] |It went "gold."[2][note 3] |Toll[4] left.[citation needed] |[5] Varn stayed.',
    'Er rief: „Geht.“ |Sie gingen.',
    'It ended (or so they say. ) |Toll left.',
    'He left . |" Go , " she said . |" Stop . " |Nobody did .',
    'They left. |\'Tis late. |"...and so on," he said.',
    '彼は『行け。』|次の日だ。',
  ])('cuts %j', (marked) => {
    const expected = marked.split('|').map((sentence) => sentence.trim())
    expect(splitSentences(marked.replaceAll('|', '')).map(({ text }) => text)).toEqual(expected)
  })

  it('takes linear time over brackets and quotes that never close', () => {
    expect([...sentenceOffsets('A ("cat. '.repeat(50_000))]).toHaveLength(50_000)
  })

  it('does not end a sentence inside a link', () => {
    const text = 'She wrote Help! Stop Now in May. It sold.'
    expect([...sentenceOffsets(text)]).toHaveLength(3)
    expect([...sentenceOffsets(text, [{ start: 10, end: 24 }])]).toHaveLength(2)
  })
})
