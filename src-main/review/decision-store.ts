import { isDeepStrictEqual } from 'node:util'
import type { Database } from '@main/project/database'
import { step } from '@main/project/history'
import type { Project } from '@main/project/project'
import { readBuildReport } from '@main/project/silver'
import {
  amendDecision,
  type Decision,
  decisionKey,
  describeDecision,
  findDecisions,
  indexDecisions,
  isAcceptance,
  type LinkDecision,
  resolveVerdict,
} from '@shared/decisions'
import { UserError } from '@shared/errors'

/** Oldest first. */
export function readDecisions(db: Database): Decision[] {
  const rows = db.all<{ decision: string }>('SELECT decision FROM review_decisions ORDER BY position')
  return rows.map(({ decision }) => JSON.parse(decision) as Decision)
}

function findStoredDecision(db: Database, key: string): Decision | undefined {
  const row = db.get<{ decision: string }>('SELECT decision FROM review_decisions WHERE key = ?', key)
  return row && (JSON.parse(row.decision) as Decision)
}

/** Stores a reviewer's `action`, amending the earlier decisions on its subject for which `isKept` holds. */
export function saveDecision(db: Database, action: Decision, isKept = (_earlier: LinkDecision) => true): void {
  const index = { get: (key: string) => findStoredDecision(db, key) as LinkDecision | undefined }
  const decision = action.kind === 'link' ? amendDecision(action, findDecisions(action, index).filter(isKept)) : action
  if (isDeepStrictEqual(findStoredDecision(db, decisionKey(decision)), decision)) return
  const save =
    'INSERT OR REPLACE INTO review_decisions SELECT ?, coalesce(max(position), 0) + 1, ? FROM review_decisions'
  step(db, { label: describeDecision(action) }, () => db.run(save, decisionKey(decision), JSON.stringify(decision)))
}

/** Refuses if the stored decision is no longer the `decision` that the reviewer saw. */
export function withdrawDecision(db: Database, decision: Decision): void {
  const stored = findStoredDecision(db, decisionKey(decision))
  if (!stored) return
  if (!isDeepStrictEqual(stored, decision))
    throw new UserError(`That decision was not withdrawn, because it has changed to: ${describeDecision(stored)}.`)
  const label = `Withdraw ${describeDecision(decision)}`
  step(db, { label }, () => db.run('DELETE FROM review_decisions WHERE key = ?', decisionKey(decision)))
}

/** The decisions that can change a build. Accepting a link does only as an exception to another verdict on it. */
export function decisionsForBuild(db: Database): Decision[] {
  const decisions = readDecisions(db)
  const pair = ({ name, entity }: LinkDecision) => decisionKey({ kind: 'link', name, entity })
  const changed = new Set(
    decisions.flatMap((one) => (one.kind === 'link' && !isAcceptance(one.verdict) ? pair(one) : [])),
  )
  return decisions.filter((one) => one.kind !== 'link' || changed.has(pair(one)))
}

/** How many decisions have been made, changed or withdrawn since the build. */
export async function pendingDecisions(project: Project): Promise<number> {
  const report = await readBuildReport(project)
  const [now, built] = [indexEffects(decisionsForBuild(project.db)), indexEffects(report?.decisions ?? [])]
  const differs = (key: string, part: 'decision' | 'effect') =>
    !isDeepStrictEqual(now.get(key)?.[part], built.get(key)?.[part])
  const keys = new Set([...now.keys(), ...built.keys()])
  return [...keys].filter((key) => differs(key, 'decision') && differs(key, 'effect')).length
}

/** Each decision, with what it does to a build once its inherited corrections are resolved, by `decisionKey`. */
function indexEffects(decisions: Decision[]) {
  const index = indexDecisions(decisions)
  const getEffect = (one: Decision) => (one.kind === 'link' ? resolveVerdict(findDecisions(one, index)) : one.labels)
  return new Map(decisions.map((decision) => [decisionKey(decision), { decision, effect: getEffect(decision) }]))
}
