// A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first.
const FORMULA = /^'*[\s"]*[=+\-@]/

/** Text for a cell of an exported table. */
export const inertCell = (text: string): string => (FORMULA.test(text) ? `'${text}` : text)

/** The text that `inertCell` was given. */
export const cellText = (cell: string): string => (cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell)
