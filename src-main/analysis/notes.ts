import type { Recogniser } from '@main/inference/recogniser'
import { assignsTypes } from '@main/model/config'
import type { Report } from '@shared/analysis/report'
import { examples } from '@shared/words'

/** Why a part of a report is absent, or may not mean what it seems to. */
export function notesOn(report: Omit<Report, 'notes'>, { config, hierarchy }: Recogniser, untyped: number): string[] {
  if (!assignsTypes(config)) return ['This model only finds mentions, so only spans are compared.']
  const foreign = report.byType.filter(({ label, gold }) => gold && !hierarchy.get(label)).map(({ label }) => label)
  const notes = [
    foreign.length && `The gold has types that the model lacks: ${examples(foreign)}. A patch can rename them.`,
    untyped && `Gold mentions without a type: ${untyped}. Any type that the model gives them counts as wrong.`,
    !report.consistency && 'Consistency needs types that have parents.',
    !report.calibration && 'Calibration needs gold labels that the model knows.',
    !report.coreference && 'Coreference needs mentions with entity links, and an entity that is named twice.',
    !report.boxes && 'This model has the vector head, and so no boxes.',
    !report.conllCoverage && "CoNLL coverage is not given for UFET's types, most of which are not kinds of name.",
  ]
  return notes.filter((note) => typeof note === 'string')
}
