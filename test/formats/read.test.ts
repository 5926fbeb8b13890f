import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { describe, expect, it } from 'vitest'
import type { Sentence } from '@shared/sentence'
import { findHeldOutSiblings, GOLD_CARD, listInputs, type Purpose } from '@main/formats/inputs'
import { readSentences } from '@main/formats/read'
import { splitDocument } from '@main/formats/split-document'
import { extendedLine, publishedLine } from '@main/formats/wfb'
import { readDevSentences } from '@main/held-out/read-splits'
import { readTrainingSentences } from '@main/held-out/training-sentences'
import { jsonLines, scratch } from '../support/scratch'
import { collect, mentionsOf, readContent } from './support'

const line = (word: string) => jsonLines([{ tokens: [word], mentions: [] }])
const words = async (paths: string[], purpose?: Purpose) =>
  (await collect(readSentences(paths, { purpose }))).flatMap(({ tokens }) => tokens)

describe('1k-WFB-g lines', () => {
  const sentence: Sentence = {
    fileid: '12',
    pid: 1,
    senid: 3,
    tokens: ['Åse', '😀'],
    text: 'Åse😀',
    offsets: [
      [0, 3],
      [3, 5],
    ],
    unknown: [{ start: 1, end: 2 }],
    mentions: [
      {
        start: 0,
        end: 1,
        labels: ['/a', '/a/b'],
        link: 'Åse',
        note: 'n',
        origin: 'added',
        matchedName: 'Åse',
        scores: { '/a': 0.5 },
        confidence: 0.25,
      },
    ],
  }

  it('keep every optional field, gzipped too', async () => {
    expect((await readContent(gzipSync(extendedLine(sentence)))).sentences).toEqual([sentence])
  })

  it('are written exactly as published', () => {
    expect(publishedLine(sentence)).toBe(
      '{"fileid": "12", "pid": 1, "senid": 3, "tokens": ["\\u00c5se", "\\ud83d\\ude00"], "mentions": ' +
        '[{"labels": ["/a", "/a/b"], "name": "\\u00c5se", "start": 0, "end": 1, "link": "\\u00c5se"}]}\n',
    )
  })

  it('lose a mention of blank tokens, and nothing else', async () => {
    const { sentences, problems } = await readContent(
      jsonLines([{ tokens: [' ', 'a'], mentions: [{ start: 0, end: 1, labels: [] }] }]),
    )
    expect([sentences, problems]).toEqual([
      [{ tokens: [' ', 'a'], mentions: [] }],
      [expect.stringContaining('is blank')],
    ])
  })

  it("are read with the HAnDS corpora's field names", async () => {
    const record = { did: 7, pid: '2', sid: 1, tokens: ['a'], links: [{ start: 0, end: 1, labels: ['/x'] }] }
    expect((await readContent(jsonLines([record]))).sentences).toMatchObject([
      { fileid: '7', pid: 2, senid: 1, mentions: record.links },
    ])
  })

  it.each([
    ['😀 a', [0, 2], [3, 9]],
    ['😀 a', [0, 1], [2, 3]],
    ['😀 a', [0, 0], [3, 4]],
    ['😀 a b', [0, 2], [3, 4]],
  ])('keep their mentions but not the text %s with the wrong offsets %j %j', async (text, ...offsets) => {
    const plain = { tokens: ['😀', 'a'], mentions: [{ start: 1, end: 2, labels: ['/x'] }] }
    const read = await readContent(jsonLines([{ ...plain, text, offsets }]))
    expect(read.sentences).toEqual([plain])
    expect(JSON.stringify(read.notices)).toContain('do not place each token')
  })

  it.each([
    ['{"tokens": ["a"', /not valid JSON/],
    ['[1]', /must be a JSON object/],
    ['{"size": 3}', /no format that Handbox reads/],
    ['{"mentions": []}', /"tokens" is missing/],
    [
      '{"tokens": ["a"], "mentions": [{"start": "0", "end": 1, "labels": []}]}',
      /"mentions\[0\].start" should be a number, not "0"/,
    ],
    [
      '{"tokens": ["a"], "mentions": [{"start": -1, "end": -1, "labels": []}]}',
      /from -1 to -1 does not lie within the 1 tokens/,
    ],
    [
      jsonLines([{ tokens: ['a'], mentions: [{ start: 0, end: 1, labels: ['/a'.repeat(151)] }] }]).trim(),
      /at most 300/,
    ],
  ])('stop a strict reader at %s, and only that line is lost to an import', async (bad, reason) => {
    const content = `${line('first')}\n${bad}\n${line('last')}`
    const file = join(scratch({ file: content }), 'file')
    await expect(words([file])).rejects.toMatchObject({
      place: { file, line: 3 },
      reason: expect.stringMatching(reason),
    })
    const { sentences, problems } = await readContent(content)
    expect([sentences[0]!.tokens, sentences.at(-1)!.tokens, problems.length]).toEqual([['first'], ['last'], 1])
  })
})

describe('one mention a line', () => {
  const ufet = (left: string[], mention: string, right: string[]) => ({
    left_context_token: left,
    mention_span: mention,
    right_context_token: right,
    y_str: ['person'],
  })

  it('gives a record for each line, with the other tokens unknown', async () => {
    const box = { left_context: ['By'], mention_as_list: ['Ada'], right_context: [], y_category: ['/person'] }
    const folder = scratch({
      a: jsonLines([ufet([], 'The man', ['saw', 'her']), ufet(['The', 'man', 'saw'], 'her', []), box]),
    })
    const sentences = await collect(readSentences([folder]))
    expect(sentences.map(mentionsOf)).toEqual([['The man=person'], ['her=person'], ['Ada=/person']])
    expect(sentences.map(({ unknown }) => unknown)).toEqual([
      [{ start: 2, end: 4 }],
      [{ start: 0, end: 3 }],
      [{ start: 0, end: 1 }],
    ])
  })
})

describe('plain text', () => {
  it('is a record a line, with nothing judged', async () => {
    const { sentences } = await readContent('Plan B\r\n\r\n[1] It rained. We left.\r\n')
    expect(sentences.map(({ text }) => text)).toEqual(['Plan B', '[1] It rained. We left.'])
    expect(sentences[0]!.unknown).toEqual([{ start: 0, end: 2 }])
  })

  it('may end in a word that looks like a tag', async () => {
    expect((await readContent('They sank a U-boat')).formats).toEqual(['text'])
  })

  it('is cut into sentences for an import, across wrapped lines', async () => {
    const { sentences } = await readContent('It rained\nall day. We left.\n\nThe end.', { splitText: true })
    expect(sentences.map(({ text, pid, senid }) => [text, pid, senid])).toEqual([
      ['It rained\nall day.', 0, 0],
      ['We left.', 0, 1],
      ['The end.', 1, 0],
    ])
  })

  it.each([
    ['PK\x03\x04\0\0', /zip archive/],
    [Buffer.from('Some text', 'utf16le'), /not UTF-8/],
    ['<?xml version="1.0"?><xmi/>', /XML or HTML/],
    ['T1\tLOC 0 4\tOslo\n', /brat annotations/],
  ])('is not what %j is taken for', async (content, reason) => {
    await expect(readContent(content)).rejects.toThrow(reason)
  })
})

it('cuts a document into sentences, but never inside a mention', async () => {
  const text = 'Ada read Oh! Calcutta! Then she slept.\nTurin woke.'
  const { sentences } = await readContent(
    jsonLines([
      {
        text,
        label: [
          [9, 22, 'play'],
          [39, 44, 'city'],
        ],
      },
    ]),
  )
  expect(splitDocument(sentences[0]!).map((one) => [one.text, one.pid, mentionsOf(one)])).toEqual([
    ['Ada read Oh! Calcutta!', 0, ['Oh ! Calcutta !=play']],
    ['Then she slept.', 0, []],
    ['Turin woke.', 1, ['Turin=city']],
  ])
})

describe('a folder', () => {
  it('of a build means its silver sentences', async () => {
    const folder = scratch({
      'sentences.jsonl': line('kept'),
      'rejected.jsonl': line('rejected'),
      'report.json': '{}',
      'work/0.jsonl': line('spooled'),
    })
    expect(await words([folder])).toEqual(['kept'])
    expect(await words([join(folder, 'rejected.jsonl')])).toEqual(['rejected'])
  })

  describe.each([
    ['files', (split: string) => ({ [`set/${split}.jsonl`]: line(split) }), '.jsonl'],
    ['brat folders', (split: string) => ({ [`set/${split}/1.txt`]: split, [`set/${split}/1.ann`]: '' }), ''],
  ])('of a gold set in %s', (_, filesOf, ending) => {
    const parent = scratch({
      ...filesOf('train'),
      ...filesOf('dev'),
      ...filesOf('test'),
      'set/types.tsv': '/a',
      [`set/${GOLD_CARD}`]: '{}',
    })
    const set = join(parent, 'set')

    it('gives training only its train split, even from a folder above', async () => {
      const readGold = async (path: string) =>
        (await readTrainingSentences({ gold: [path] }, 0, Math.random)).gold.flatMap(({ tokens }) => tokens)
      expect(await readGold(set)).toEqual(['train'])
      expect(await readGold(parent)).toEqual(['train'])
      await expect(readGold(join(set, `test${ending}`))).rejects.toThrow(/never trained on/)
    })

    it('gives the other splits only to those who ask', async () => {
      await expect(words([set])).rejects.toThrow(/Name the one that you mean/)
      expect(await words([join(set, `test${ending}`)])).toEqual(['test'])
      expect(await collect(readDevSentences(set))).toMatchObject([{ tokens: ['dev'] }])
      expect(await words([set], 'all')).toEqual(['dev', 'test', 'train'])
      expect(await words(findHeldOutSiblings(await listInputs([join(set, `train${ending}`)])))).toEqual(['dev', 'test'])
    })
  })
})

it('says once where types differ only in letter case, and keeps both', async () => {
  const line = (label: string) => JSON.stringify({ tokens: ['a'], mentions: [{ start: 0, end: 1, labels: [label] }] })
  const { mentions, notices } = await readContent(['/person', '/Person/artist', '/Person/artist'].map(line).join('\n'))
  expect(mentions).toEqual(['a=/person', 'a=/Person/artist', 'a=/Person/artist'])
  expect(notices).toEqual([expect.stringContaining('“/Person” and “/person” differ only in letter case')])
})
