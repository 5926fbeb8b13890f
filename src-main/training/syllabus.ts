// Which batch comes next. Everything follows from the seed and `position`, so a training can go on from a checkpoint.
import { seededRandom, type Random } from '@shared/random'
import type { Course } from './course'
import type { TrainingData } from './data'
import { drawPass, mixture, type Weighted } from './mixture'

/**
 * Silver teaches much, but by conventions of its own. So from this far on, these further passes over the gold are
 * spread among the steps, though never more than so many in a row.
 */
const FINISH = { from: 0.7, passes: 6, inARow: 3 }

interface Place {
  pass: number
  step: number
}

export interface Position {
  steps: number
  /** Of the first pass, which the length of the training was chosen by. */
  stepsInPass?: number
  mixed: Place
  finish: Place
}

export class Syllabus<Row> {
  readonly stepsInPass: number
  private readonly mixed: Passes<Row>
  private readonly finish?: Passes<Row>

  constructor(
    course: Course<Row>,
    data: TrainingData,
    private readonly seed: number,
    readonly position: Position = { steps: 0, mixed: { pass: 0, step: 0 }, finish: { pass: 0, step: 0 } },
  ) {
    const passesOver = (weighted: Weighted[], place: Place, offset: number) =>
      new Passes(place, (pass) => {
        const random = this.randomFor(-2 * pass - offset)
        return course.batches(drawPass(weighted, random), random)
      })
    this.mixed = passesOver(mixture(data), position.mixed, 0)
    if (data.silver.length && data.gold.length)
      this.finish = passesOver(mixture({ ...data, silver: [], names: [] }), position.finish, 1)
    this.stepsInPass = position.stepsInPass ??= this.mixed.batches().length
  }

  get passes(): number {
    return this.mixed.done
  }

  /** `progress` runs from 0 to 1. `random` is for this step alone. */
  next(progress: number): { rows: Row[]; random: Random } {
    const { finish } = this
    const step = ++this.position.steps
    const due = (FINISH.passes * (progress - FINISH.from)) / (1 - FINISH.from)
    const finishing = finish?.batches().length && finish.done < due && step % (FINISH.inARow + 1)
    return { rows: (finishing ? finish : this.mixed).next(), random: this.randomFor(step) }
  }

  private randomFor(purpose: number): Random {
    return seededRandom(seededRandom(this.seed)() * 2 ** 32 + purpose)
  }
}

/** One pass after another. It moves `place` along. */
class Passes<Row> {
  private drawn?: { pass: number; batches: Row[][] }

  constructor(
    private readonly place: Place,
    private readonly draw: (pass: number) => Row[][],
  ) {}

  /** With the fraction of the present one. */
  get done(): number {
    return this.place.pass + this.place.step / this.batches().length
  }

  next(): Row[] {
    const { place } = this
    if (place.step === this.batches().length) [place.pass, place.step] = [place.pass + 1, 0]
    return this.batches()[place.step++]!
  }

  batches(): Row[][] {
    const { pass } = this.place
    if (this.drawn?.pass !== pass) this.drawn = { pass, batches: this.draw(pass) }
    return this.drawn.batches
  }
}
