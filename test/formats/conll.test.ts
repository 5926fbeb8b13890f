import { describe, expect, it } from 'vitest'
import { readContent } from './support'

const WORDS = ['Ada', 'Lovelace', 'Babbage', 'saw', 'Turin']
const tagged = (tags: string, separator = '\t') =>
  tags
    .split(' ')
    .map((tag, at) => WORDS[at] + separator + tag)
    .join('\n')
const THREE = ['Ada Lovelace=PER', 'Babbage=PER', 'Turin=LOC']
const BIO = 'B-PER I-PER B-PER O B-LOC'

describe('CoNLL', () => {
  it.each([
    ['BIO', tagged(BIO)],
    ['IOB1', tagged('I-PER I-PER B-PER O I-LOC')],
    ['BIOES', tagged('B-PER E-PER S-PER O S-LOC')],
    ['BILOU', tagged('B-PER L-PER U-PER O U-LOC')],
    ['lowercase prefixes', tagged('b-PER i-PER b-PER o b-LOC')],
    ['spaces, CRLF and a byte-order mark', '\ufeff' + tagged(BIO, '  ').replaceAll('\n', ' \r\n')],
    ['a column of chunks', tagged(BIO, ' NNP I-NP ')],
    ['a column of numbers', tagged(BIO).replace(/^/gm, (_, at) => `${at}\t`)],
    ['the tag first', tagged(BIO).replace(/(.*)\t(.*)/g, '$2\t$1')],
    ['a column of scores after the tags', tagged(BIO).replace(/$/gm, '\t0.9')],
    ['commas', tagged(BIO, ',')],
    ['semicolons', tagged(BIO, ';')],
    ['comments', `# a comment\n#\n${tagged(BIO)}`],
    ['column names', `token\ttag\n${tagged(BIO)}`],
    ['a hyphen in the column names', `Word\tNER-Tag\n${tagged(BIO)}`],
    ['a title above the column names', `My annotations\n\nText\tEntity\n${tagged(BIO)}`],
    ['many comments above the column names', `${'# a b\n'.repeat(9)}token\ttag\n${tagged(BIO)}`],
  ])('is read with %s', async (_, content) => {
    const { mentions, problems, sentences } = await readContent(content)
    expect({ mentions, problems }).toEqual({ mentions: THREE, problems: [] })
    expect(sentences.map(({ tokens }) => tokens)).toEqual([WORDS])
  })

  it('joins a run of IO tags, with or without prefixes', async () => {
    expect((await readContent(tagged('I-PER I-PER I-PER O I-LOC'))).mentions).toEqual([
      'Ada Lovelace Babbage=PER',
      'Turin=LOC',
    ])
    expect((await readContent(tagged('person-other person-other O O city'))).mentions).toEqual([
      'Ada Lovelace=person-other',
      'Turin=city',
    ])
  })

  it('does not take column names for a mention where tags have no prefix', async () => {
    expect((await readContent(`Text\tEntity\n${tagged('O O O O LOC')}`)).mentions).toEqual(['Turin=LOC'])
  })

  it('does not take the first tokens for a title and column names', async () => {
    expect((await readContent(`Sun\tfirm\nWord\tlabel\n${tagged('O O O O O')}`)).mentions).toEqual([
      'Sun=firm',
      'Word=label',
    ])
  })

  it('splits a tag at its first hyphen, and its types at commas', async () => {
    expect(
      (await readContent(tagged('B-a-b I-a-b O O B-/x,/x/y'))).sentences[0]!.mentions.map(({ labels }) => labels),
    ).toEqual([['a-b'], ['/x', '/x/y']])
  })

  it('takes # for a token where it has a tag', async () => {
    expect((await readContent('#\tO\n1\tO\n#\tO\n')).sentences[0]!.tokens).toEqual(['#', '1', '#'])
  })

  it('knows a file of hashtags from a file of comments', async () => {
    expect((await readContent('#Oslo\tB-LOC\n')).mentions).toEqual(['#Oslo=LOC'])
    expect((await readContent('# comment\nOslo\tcity\nwoke\tO\n')).mentions).toEqual(['Oslo=city'])
  })

  it('makes an article of each document', async () => {
    const { sentences } = await readContent(`-DOCSTART- -X- O\n\nA O\n\nB O\n-DOCSTART- -X- O\nC B-x\n`)
    expect(sentences.map(({ fileid, senid }) => [fileid, senid])).toEqual([
      ['input#1', 0],
      ['input#1', 1],
      ['input#2', 0],
    ])
  })

  it("reads GermEval's nested column", async () => {
    const content = '1\tBank\tB-ORG\tO\n2\tof\tI-ORG\tO\n3\tNorway\tI-ORG\tB-LOC\n'
    expect((await readContent(content)).mentions).toEqual(['Bank of Norway=ORG', 'Norway=LOC'])
  })

  it('repairs a stray I and a missing E, with their lines', async () => {
    const stray = await readContent(tagged('B-PER I-PER O O I-LOC'))
    expect(stray.mentions).toEqual(['Ada Lovelace=PER', 'Turin=LOC'])
    expect(stray.problems).toEqual([expect.stringMatching(/^5 repaired: .*no B tag began/)])
    expect((await readContent(tagged('B-PER I-PER O O S-LOC'))).problems).toEqual([
      expect.stringMatching(/^2 repaired: .*lacks its E/),
    ])
  })

  it('tells IO from BIO without any B only by the name of the file', async () => {
    const content = tagged('I-PER I-PER O O O')
    expect((await readContent(content, {}, 'a.io')).problems).toEqual([])
    expect((await readContent(content, {}, 'a.bio')).problems).toHaveLength(1)
  })

  it('skips only the sentence that has a bad row', async () => {
    const { mentions, problems } = await readContent(`${tagged('B-PER 0 O O O')}\n\n${tagged(BIO)}`)
    expect(mentions).toEqual(THREE)
    expect(problems).toEqual([expect.stringMatching(/^2 skipped: "Lovelace 0" is not a token with a tag/)])
  })
})
