/** Text that means something to HTML, a Vue template, SQL, a full-text query or a spreadsheet. */
export const AWKWARD = [
  '<img/src=x/onerror=alert(1)>',
  '<marquee>moving',
  'a{{7*7}}',
  "x');DELETE/**/FROM/**/types;--",
  'a"OR"b',
  'tokens:Oslo*',
  'NEAR(a',
  '%',
  '=1+1',
  '@SUM(A1)',
]
