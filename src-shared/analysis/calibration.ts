// Turns a model's raw probabilities into ones that come true as often as they say, and measures how well they do.

/**
 * A calibrated probability is σ(scale · logit(ceiling · p) + shift). The scale is positive, so the types keep their
 * order. A mention wholly inside a type's box has p = 1 and is still wrong now and then, which only a ceiling can say.
 */
export interface Calibration {
  ceiling: number
  scale: number
  shift: number
}

export const UNCALIBRATED: Calibration = { ceiling: 1, scale: 1, shift: 0 }

/** One mention: raw ln p for every type, and the indices of its gold types. */
export interface CalibrationExample {
  logProbabilities: Float32Array
  gold: readonly number[]
}

export interface ReliabilityBin {
  /** The bin holds the probabilities from `from` up to `to`. */
  from: number
  to: number
  decisions: number
  /** The mean probability, and the share of the decisions that gold bears out. Both are 0 in an empty bin. */
  confidence: number
  positiveRate: number
}

export interface Reliability extends Calibration {
  bins: ReliabilityBin[]
  /** Σ |confidence − positive rate| over the bins, unweighted, as in Onoe et al. (2021). */
  totalError: number
}

const BINS = 10
/** Logits are cut here, so that p = 0 and p = 1 stay finite. Single precision cannot tell 1 from σ(17). */
const LOGITS = { lowest: -200, highest: 17 }
const CELLS_PER_LOGIT = 256
/** About p = 0.1. With thousands of types nearly all decisions lie lower, and would bend the fit where no one looks. */
const LOWEST_FITTED = -2.2
const CEILINGS = [1, 0.997, 0.99, 0.98, 0.96, 0.93, 0.88, 0.8]
const MIN_SCALE = 0.01
/** A Gaussian prior around "no change": negligible on real data, and it keeps tiny or separable data finite. */
const PRIOR = 1
const NEWTON_STEPS = 100

const sigmoid = (logit: number) => 1 / (1 + Math.exp(-logit))
const softplus = (value: number) => Math.max(value, 0) + Math.log1p(Math.exp(-Math.abs(value)))

function logitOf(logProbability: number): number {
  // Most decisions lie here, where ln(1 − p) is 0 to seven places.
  if (logProbability < -17) return Math.max(logProbability, LOGITS.lowest)
  if (logProbability >= 0) return LOGITS.highest
  return Math.min(logProbability - Math.log(-Math.expm1(logProbability)), LOGITS.highest)
}

const logitUnder = (ceiling: number, logProbability: number) => logitOf(logProbability + Math.log(ceiling))

/** The calibrated probability for a raw ln p. */
export function calibrate(logProbability: number, { ceiling, scale, shift }: Calibration): number {
  return sigmoid(scale * logitUnder(ceiling, logProbability) + shift)
}

/** The inverse of `calibrate`: the raw ln p at which the calibrated probability is `probability`, or above 0. */
export function uncalibrate(probability: number, { ceiling, scale, shift }: Calibration): number {
  return -softplus(-(Math.log(probability / (1 - probability)) - shift) / scale) - Math.log(ceiling)
}

/** The calibration under which the gold labels are likeliest, among the decisions that are not near 0. */
export function fitCalibration(examples: Iterable<CalibrationExample>): Calibration {
  const tally = new DecisionTally()
  for (const example of examples) tally.add(example)
  return tally.fit()
}

type Line = Omit<Calibration, 'ceiling'>

interface Cell {
  logit: number
  decisions: number
  positives: number
}

/** Every (mention, type) decision, counted in narrow cells of its logit, so that any number fit in a megabyte or two. */
export class DecisionTally {
  private readonly decisions = new Float64Array((LOGITS.highest - LOGITS.lowest) * CELLS_PER_LOGIT + 1)
  private readonly positives = new Float64Array(this.decisions.length)
  private readonly logitSums = new Float64Array(this.decisions.length)

  add({ logProbabilities, gold }: CalibrationExample): void {
    const cellOf = (logit: number) => Math.floor((logit - LOGITS.lowest) * CELLS_PER_LOGIT)
    for (let type = 0; type < logProbabilities.length; type++) {
      const logit = logitOf(logProbabilities[type]!)
      const cell = cellOf(logit)
      this.decisions[cell]!++
      this.logitSums[cell]! += logit
    }
    for (const type of new Set(gold)) this.positives[cellOf(logitOf(logProbabilities[type]!))]!++
  }

  fit(): Calibration {
    const fitted = this.cells().filter(({ logit }) => logit >= LOWEST_FITTED)
    const fits = CEILINGS.map((ceiling) => {
      const cells = fitted.map((cell) => ({ ...cell, logit: logitUnder(ceiling, -softplus(-cell.logit)) }))
      const free = minimise(cells, { scale: 1, shift: 0 }, true)
      const line = free.scale >= MIN_SCALE ? free : minimise(cells, { scale: MIN_SCALE, shift: 0 }, false)
      // A ceiling has to earn its place.
      return { calibration: { ceiling, ...line }, loss: lossOf(cells, line) + (ceiling < 1 ? PRIOR : 0) }
    })
    return fits.reduce((best, fit) => (fit.loss < best.loss ? fit : best)).calibration
  }

  /** Ten bins of equal width, under the given calibration. */
  reliability({ ceiling, scale, shift }: Calibration): Reliability {
    const sums = Array.from({ length: BINS }, () => ({ decisions: 0, confidence: 0, positives: 0 }))
    for (const { logit, decisions, positives } of this.cells()) {
      const probability = calibrate(-softplus(-logit), { ceiling, scale, shift })
      const sum = sums[Math.min(Math.floor(probability * BINS), BINS - 1)]!
      sum.decisions += decisions
      sum.confidence += decisions * probability
      sum.positives += positives
    }
    const bins = sums.map(({ decisions, confidence, positives }, bin) => ({
      from: bin / BINS,
      to: (bin + 1) / BINS,
      decisions,
      confidence: confidence / (decisions || 1),
      positiveRate: positives / (decisions || 1),
    }))
    const totalError = bins.reduce((sum, bin) => sum + Math.abs(bin.confidence - bin.positiveRate), 0)
    return { ceiling, scale, shift, bins, totalError }
  }

  private cells(): Cell[] {
    const cells: Cell[] = []
    this.decisions.forEach((decisions, at) => {
      if (decisions) cells.push({ logit: this.logitSums[at]! / decisions, decisions, positives: this.positives[at]! })
    })
    return cells
  }
}

/** Newton's method on a convex loss. A step is halved until it helps, since a full one overshoots from afar. */
function minimise(cells: Cell[], start: Line, fitsScale: boolean): Line {
  let [fit, loss] = [start, lossOf(cells, start)]
  for (let step = 0; step < NEWTON_STEPS; step++) {
    const [from, before] = [fit, loss]
    const direction = newtonDirection(cells, from, fitsScale)
    for (let length = 1; length > 1e-12 && loss === before; length /= 2) {
      const trial = { scale: from.scale - length * direction.scale, shift: from.shift - length * direction.shift }
      const trialLoss = lossOf(cells, trial)
      if (trialLoss < before) [fit, loss] = [trial, trialLoss]
    }
    if (before - loss <= 1e-10 * before) break
  }
  return fit
}

function lossOf(cells: Cell[], { scale, shift }: Line): number {
  let loss = (PRIOR / 2) * ((scale - 1) ** 2 + shift ** 2)
  for (const { logit, decisions, positives } of cells) {
    const calibrated = scale * logit + shift
    loss += decisions * softplus(calibrated) - positives * calibrated
  }
  return loss
}

function newtonDirection(cells: Cell[], { scale, shift }: Line, fitsScale: boolean): Line {
  const slope = { scale: PRIOR * (scale - 1), shift: PRIOR * shift }
  const curve = { scale: PRIOR, shift: PRIOR, mixed: 0 }
  for (const { logit, decisions, positives } of cells) {
    const probability = sigmoid(scale * logit + shift)
    const excess = decisions * probability - positives
    const variance = decisions * probability * (1 - probability)
    slope.scale += excess * logit
    slope.shift += excess
    curve.scale += variance * logit ** 2
    curve.mixed += variance * logit
    curve.shift += variance
  }
  if (!fitsScale) return { scale: 0, shift: slope.shift / curve.shift }
  const determinant = curve.scale * curve.shift - curve.mixed ** 2
  return {
    scale: (curve.shift * slope.scale - curve.mixed * slope.shift) / determinant,
    shift: (curve.scale * slope.shift - curve.mixed * slope.scale) / determinant,
  }
}
