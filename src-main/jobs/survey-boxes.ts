import { boxHierarchy, effectiveBoxes } from '@main/analysis/boxes'
import { onGold } from '@main/inspect/on-gold'
import type { BoxSurvey, SurveyRequest } from '@shared/api/inspect'
import type { Watcher } from '@shared/progress'

/** Every effective box at once, so that the window can then draw any two types without waiting. */
export default function surveyBoxes(request: SurveyRequest & { folder: string }, watcher: Watcher) {
  return onGold(request, [request.run], watcher, async (gold, _, model): Promise<BoxSurvey> => {
    const effective = (await effectiveBoxes(model, gold, model.hierarchy.labels, watcher))
      .flatMap(({ label, effective: box, mentions }) => (box ? { label, box, mentions } : []))
      .sort((a, b) => b.mentions - a.mentions)
    const used = effective.map(({ label }) => label)
    return { effective, hierarchy: await boxHierarchy(model, used) }
  })
}
