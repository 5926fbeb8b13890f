import { Recogniser } from '@main/inference/recogniser'
import { assignsTypes } from '@main/model/config'
import { readModel } from '@main/model/folder'
import { Project } from '@main/project/project'
import { chosenRun } from '@main/project/runs'
import { SilverReview } from '@main/review/silver-review'
import { decisionKey } from '@shared/decisions'
import type { Watcher } from '@shared/progress'

/** Asks the chosen model what the most-wanted missing names are, in the sentences that they block. */
export default async function suggestTypes(
  { folder, count }: { folder: string; count: number },
  { onProgress, signal }: Required<Watcher>,
) {
  const project = await Project.open(folder)
  const run = chosenRun(project)!
  onProgress({ stage: 'Loading the model' })
  const model = await readModel(run.folder)
  const recogniser = await Recogniser.create(model)
  const entries = await new SilverReview(project).missing('', count)
  for (const [index, entry] of entries.entries()) {
    signal.throwIfAborted()
    onProgress({ stage: 'Suggesting types', fraction: index / entries.length })
    const sentences = entry.examples.map(({ tokens, start, end }) => ({
      tokens,
      mentions: [{ start, end, labels: [] }],
    }))
    // A model that only finds mentions answers with no types, and so is not asked again.
    const typed = assignsTypes(model.config) ? await recogniser.predict(sentences, { goldSpans: true }) : sentences
    const answers = typed.map(({ mentions }) => JSON.stringify(mentions[0]!.labels))
    const votes = (answer: string) => answers.filter((other) => other === answer).length
    const [commonest] = answers.toSorted((a, b) => votes(b) - votes(a))
    project.db.run('INSERT OR REPLACE INTO review_suggestions VALUES (?, ?, ?)', decisionKey(entry), run.id, commonest!)
  }
  await recogniser.release()
}
