// Dropout whose masks come from a seed, not from the device, so that runs repeat and devices agree.
import * as tf from '@tensorflow/tfjs-core'
import type { Dropout } from '@main/model/layers'
import { floats, integers, type NdArray } from '@main/runtime/nd-array'
import { specOf, type Signature, type Tensors } from '@main/runtime/trace'
import { seededRandom, type Random } from '@shared/random'

/** Each piece picks one of this many ready-made masks, which is far cheaper than a random number an entry. */
const MASKS = 1024

export class SeededDropout {
  private readonly masks: NdArray

  /** `places` is how often, at most, the model applies it. `axis` names the number of rows, and this dropout's inputs. */
  constructor(
    width: number,
    private readonly places: number,
    rate = 0.1,
    private readonly axis = 'rows',
  ) {
    const random = seededRandom(width)
    this.masks = floats([MASKS, width])
    this.masks.data = this.masks.data.map(() => (random() < rate ? 0 : 1 / (1 - rate)))
  }

  signature(rowLength: number): Signature {
    const shape = [this.places, this.axis, rowLength]
    return { [`${this.axis}.masks`]: specOf(this.masks), [`${this.axis}.maskChoices`]: { dtype: 'int32', shape } }
  }

  draw(rows: number, rowLength: number, random: Random): Record<string, NdArray> {
    const maskChoices = integers([this.places, rows, rowLength])
    maskChoices.data = maskChoices.data.map(() => random() * MASKS)
    return { [`${this.axis}.masks`]: this.masks, [`${this.axis}.maskChoices`]: maskChoices }
  }

  /** The function to give to the model. Each call of it uses the next place's masks. */
  apply(inputs: Tensors): Dropout {
    const [masks, maskChoices] = [inputs[`${this.axis}.masks`], inputs[`${this.axis}.maskChoices`]]
    const choices = tf.split(maskChoices!, this.places)
    return (x) => tf.mul(x, tf.gather(masks!, tf.reshape(choices.shift()!, [-1])))
  }
}
