// The process that keeps one model loaded for the Inspect screen. It answers in turn.
import { explain } from '@main/files/explain'
import { followEngine } from '@main/jobs/follow-engine'
import { Project } from '@main/project/project'
import { LiveAnswers } from './live-answers'
import type { Question, Reply } from './live-model'
import { loadRun } from './run-model'

followEngine()
let loaded: { key: string; answers: LiveAnswers; release: () => Promise<void> } | undefined
let turn = Promise.resolve()

async function answersOf(model: Question['model']): Promise<LiveAnswers> {
  const key = JSON.stringify(model)
  if (loaded?.key === key) return loaded.answers
  await loaded?.release()
  loaded = undefined
  const project = await Project.open(model.folder)
  const recogniser = await loadRun(project, model.run).finally(() => project.close())
  loaded = { key, answers: new LiveAnswers(recogniser), release: () => recogniser.release() }
  return loaded.answers
}

async function reply({ id, model, name, input }: Question): Promise<Reply> {
  try {
    return { id, output: await (await answersOf(model))[name](input as never) }
  } catch (error) {
    return { id, failure: explain(error) }
  }
}

process.on('message', (question: Question) => {
  turn = turn.then(async () => void process.send!(await reply(question)))
})
