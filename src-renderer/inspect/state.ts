import { reactive } from 'vue'
import type { Split } from '@shared/annotation'
import type { AnalysisRequest, ModelFacts } from '@shared/api/inspect'
import type { Hierarchy } from '@shared/hierarchy'

export const VIEWS = ['Try it', 'Errors', 'Scores', 'Boxes', 'Checks', 'Models'] as const

/** The model that is being inspected. */
export interface Inspected extends ModelFacts {
  run: number
  hierarchy: Hierarchy
}

/** What the user has chosen here. It outlasts a visit to another screen. */
export const choices = reactive({
  view: 'Try it' as (typeof VIEWS)[number],
  /** Until one is chosen, the run that makes the suggestions, and the first split that has gold. */
  run: undefined as number | undefined,
  split: undefined as Split | undefined,
  goldSpans: false,
  patch: '' as AnalysisRequest['patch'],
  text: 'Marie Curie left Warsaw for the University of Paris in 1891, and later won the Nobel Prize.',
  /** Narrows the errors to one type. */
  errorType: '',
})
