import { compareModels } from '@main/analysis/compare'
import { onGold } from '@main/inspect/on-gold'
import type { ComparisonRequest } from '@shared/api/inspect'
import type { Watcher } from '@shared/progress'

export default function compareRuns(request: ComparisonRequest & { folder: string }, watcher: Watcher) {
  return onGold(request, [request.first, request.second], watcher, (gold, scoring, first, second) =>
    compareModels(first, second, gold, { ...scoring, goldSpans: request.goldSpans }, watcher),
  )
}
