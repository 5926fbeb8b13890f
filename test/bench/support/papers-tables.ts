// The papers benchmark's results as Markdown, beside the figures of Onoe et al. (2021) and Abhishek et al. (2019).
const MISSING = '–'
const HEADS = ['box', 'vector']

const fixed = (value: number | null, digits = 1) => value?.toFixed(digits) ?? MISSING
const count = (value: number) => Math.round(value).toLocaleString('en')
const prf = ({ precision, recall, f1 }) => [precision, recall, f1].map((value) => fixed(value)).join(' / ')
const typing = ({ strict, macro, micro }) => [strict, macro, micro].map(({ f1 }) => fixed(f1)).join(' / ')
const fit = ({ ceiling, scale, shift, totalError }) =>
  `${fixed(ceiling, 3)} / ${fixed(scale, 2)} / ${fixed(shift, 2)} / ${fixed(totalError, 3)}`
const agreed = (tally) => (tally ? `${fixed(tally.share)} (${count(tally.predicted)})` : MISSING)
const level = (at: number) => (scores) => prf(scores.byLevel[at])
const supertype = (name: string) => (scores) =>
  agreed(scores.consistency.supertypes.find(({ label }) => label === name))

/** The row's name, its run, its cell, and the published figures for box and vector. */
const UFET_ROWS: [string, string, (scores) => string, string?, string?][] = [
  ['P / R / F1', 'clean', ({ macro }) => prf(macro), '52.9 / 39.1 / 45.0', '53.3 / 36.7 / 43.5'],
  ['– at raw p > 0.5', 'clean', ({ uncalibrated }) => prf(uncalibrated)],
  ['Coarse', 'clean', level(0), '71.2 / 82.5 / 76.4', '71.7 / 79.9 / 75.6'],
  ['Fine', 'clean', level(1), '50.9 / 55.2 / 53.0', '51.9 / 48.5 / 50.2'],
  ['Ultra-fine', 'clean', level(2), '45.4 / 24.5 / 31.9', '43.7 / 22.7 / 29.8'],
  ['Coarse labels dropped', 'coarse', ({ macro }) => prf(macro), '51.0 / 37.9 / 43.5', '51.5 / 31.0 / 38.7'],
  ['– at raw p > 0.5', 'coarse', ({ uncalibrated }) => prf(uncalibrated)],
  ['Finer labels dropped', 'fine', ({ macro }) => prf(macro), '53.0 / 37.2 / 43.7', '58.6 / 30.6 / 40.2'],
  ['– at raw p > 0.5', 'fine', ({ uncalibrated }) => prf(uncalibrated)],
  [
    'Consistency (subtypes predicted)',
    'clean',
    ({ consistency }) => agreed(consistency),
    '92.7 (1,997)',
    '89.0 (1,631)',
  ],
  ['– person', 'clean', supertype('person'), '99.7 (982)', '98.6 (745)'],
  ['– location', 'clean', supertype('location'), '86.1 (470)', '84.4 (450)'],
  ['– place', 'clean', supertype('place'), '95.9 (49)', '68.9 (29)'],
  ['– organization', 'clean', supertype('organization'), '84.6 (496)', '77.8 (407)'],
  ['Calibration error, raw', 'clean', ({ calibration }) => fixed(calibration.raw.totalError, 3)],
  ['Ceiling / scale / shift / error, saved', 'clean', ({ calibration }) => fit(calibration.saved)],
  [
    'Ceiling / scale / shift / error, refitted',
    'clean',
    ({ calibration }) => fit(calibration.refitted),
    '1 / 0.5 / -1.1 / 0.112',
    '1 / 0.2 / -1.1 / 0.328',
  ],
]

function table(heads: string[], rows: string[][]): string {
  return [heads, heads.map(() => '-'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`).join('')
}

/** A run that is not finished leaves dashes. */
export function papersTables(results: Record<string, any>): string {
  const cell = (name: string, describe: (result) => string) => (results[name] ? describe(results[name]) : MISSING)
  const ofHeads = (run: string, describe: (result) => string) => HEADS.map((head) => cell(`${head}-${run}`, describe))
  const ufetRows = (lines: 'whole' | 'even') =>
    UFET_ROWS.map(([name, run, describe, box = '', vector = '']) => [
      name,
      ...ofHeads(run, (result) => describe(result[lines])),
      ...(lines === 'whole' ? [box, vector] : []),
    ])
  const coreference = ({ coreference: { accuracy, areaUnderCurve, pairs } }) =>
    `${fixed(accuracy)} / ${fixed(areaUnderCurve)} (${count(pairs)})`

  return [
    table(
      ['UFET dev', 'Box', 'Vector', 'Published box', 'Published vector'],
      [
        ...ufetRows('whole'),
        [
          'Coreference on Wiki-Fair: accuracy / AUC (pairs)',
          ...ofHeads('clean', coreference),
          '78.1 on CAP',
          '77.3 on CAP',
        ],
      ],
    ),
    table(['UFET dev, even lines', 'Box', 'Vector'], ufetRows('even')),
    table(
      ['LSTM pipeline', '1k-WFB-g dev', 'Published, on its test set'],
      [
        ['Detection P / R / F1', cell('lstm', ({ endToEnd }) => prf(endToEnd.detection)), '89.89 / 81.98 / 85.75'],
        [
          'End to end, strict / macro / micro F1',
          cell('lstm', ({ endToEnd }) => typing(endToEnd)),
          '53.34 / 68.42 / 69.23',
        ],
        ['With gold spans', cell('lstm', ({ withGoldSpans }) => typing(withGoldSpans)), ''],
      ],
    ),
    table(
      ['Run', 'Encoder', 'Input', 'Seconds', 'Sentences seen', 'Threshold'],
      Object.entries(results).map(([name, { encoder, input = MISSING, seconds, seen, decision }]) => [
        name,
        encoder,
        input,
        count(seconds),
        count(seen),
        String(decision.threshold),
      ]),
    ),
  ].join('\n')
}
