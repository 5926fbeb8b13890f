import { analyse } from '@main/analysis/analyse'
import { loadPatch } from '@main/analysis/patch'
import { onGold } from '@main/inspect/on-gold'
import type { AnalysisRequest } from '@shared/api/inspect'
import type { Watcher } from '@shared/progress'

export default async function analyseRun(request: AnalysisRequest & { folder: string }, watcher: Watcher) {
  const patch = request.patch ? await loadPatch(request.patch) : undefined
  const options = { goldSpans: request.goldSpans, patch, boxesOf: [] }
  return onGold(request, [request.run], watcher, (gold, scoring, model) =>
    analyse(model, gold, { ...scoring, ...options }, watcher),
  )
}
