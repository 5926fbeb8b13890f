import { listFiles } from '@main/files/list-files'
import { Site } from '@main/sources/corpus/site'
import { Labeller, type LabellerSetup } from './label-chunk'
import { readPart } from './read-part'
import type { Part } from './work-folder'

/** A piece of a build that any thread can do. */
export type Task = { kind: 'read'; corpus: string[]; part: Part } | { kind: 'label'; input: string; out: string }

/** Does one thread's tasks, keeping its indexes and caches from one to the next. */
export class TaskRunner {
  private site?: Site
  private labeller?: Labeller

  constructor(private readonly setup?: LabellerSetup) {}

  async run(task: Task, onFraction: (fraction: number) => void, signal?: AbortSignal): Promise<void> {
    if (task.kind === 'read') {
      this.site ??= new Site(await listFiles(task.corpus))
      return readPart(this.site, task.part, { onFraction, signal })
    }
    this.labeller ??= new Labeller(this.setup!)
    return this.labeller.labelChunk(task.input, task.out)
  }

  close(): void {
    this.labeller?.close()
  }
}
