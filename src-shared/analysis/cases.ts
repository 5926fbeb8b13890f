import type { ErrorCase, ErrorKind, Errors, TypePair } from './report'

export interface CaseFilter {
  kind?: ErrorKind
  label?: string
  pair?: TypePair
}

/** The errors behind a count in the report: those that meet every given condition. */
export function casesOf({ cases }: Pick<Errors, 'cases'>, { kind, label, pair }: CaseFilter): ErrorCase[] {
  return cases.filter(
    (error) =>
      (!kind || error.kind === kind) &&
      (!label || labelsAtFault(error).includes(label)) &&
      (!pair || error.confused.some(({ gold, predicted }) => gold === pair.gold && predicted === pair.predicted)),
  )
}

/** The types whose score an error lowers. A wrong span costs every type of both sides. */
export function labelsAtFault({ kind, gold, predicted }: Pick<ErrorCase, 'kind' | 'gold' | 'predicted'>): string[] {
  const [expected, given] = [new Set(gold?.labels), new Set(predicted?.labels)]
  const labels = [...new Set([...expected, ...given])]
  return kind === 'type' ? labels.filter((label) => expected.has(label) !== given.has(label)) : labels
}
