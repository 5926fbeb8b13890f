import { builtEntry } from '@main/files/package-path'
import { startChild } from '@main/jobs/child-process'
import type { Project } from '@main/project/project'
import { typesRevision } from '@main/project/type-store'
import { UserError } from '@shared/errors'
import type { LiveAnswers } from './live-answers'

export interface Question {
  id: number
  /** The model is loaded again when any of these changes. */
  model: { folder: string; run: number; types: string }
  name: keyof LiveAnswers
  input: unknown
}

export interface Reply {
  id: number
  output?: unknown
  failure?: string
}

type Answer<Name extends keyof LiveAnswers> = Awaited<ReturnType<LiveAnswers[Name]>>

/** A model may hold a gigabyte, which a training can use better. */
const IDLE_MS = 10 * 60_000

/** The engine's side of a process that keeps a model loaded. It is started when needed, and so also after a crash. */
export class LiveModel {
  private process?: ReturnType<typeof startChild> & { waiting: Map<number, (reply: Reply) => void> }
  private idle?: NodeJS.Timeout
  private asked = 0

  async ask<Name extends keyof LiveAnswers>(
    project: Project,
    name: Name,
    input: { run: number },
  ): Promise<Answer<Name>> {
    const { child, waiting } = (this.process ??= this.start())
    clearTimeout(this.idle)
    this.idle = setTimeout(() => this.stop(), IDLE_MS).unref()
    const id = ++this.asked
    const model = { folder: project.info.folder, run: input.run, types: typesRevision(project.db) }
    child.send({ id, model, name, input } satisfies Question, () => {})
    const { output, failure } = await new Promise<Reply>((resolve) => waiting.set(id, resolve))
    waiting.delete(id)
    if (failure !== undefined) throw new UserError(failure)
    return output as Answer<Name>
  }

  async stop(): Promise<void> {
    const stopped = this.process
    this.process = undefined
    stopped?.child.kill()
    await stopped?.gone
  }

  private start() {
    const started = { ...startChild(builtEntry('live-model')), waiting: new Map<number, (reply: Reply) => void>() }
    started.child.on('message', (reply: Reply) => started.waiting.get(reply.id)?.(reply))
    void started.gone.then(({ message }) => {
      if (this.process === started) this.process = undefined
      for (const [id, resolve] of started.waiting) resolve({ id, failure: message })
    })
    return started
  }
}
