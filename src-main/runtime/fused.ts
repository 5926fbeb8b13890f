// Operations that ONNX Runtime does in one pass, or whose gradient is cheaper or safer written out.
import * as tf from '@tensorflow/tfjs-core'

/** Uses the backend's kernel of this name if it has one, and plain operations otherwise. */
export function fused(name: string, inputs: tf.Tensor[], plain: () => tf.Tensor[], attrs = {}): tf.Tensor[] {
  if (!tf.getKernel(name, tf.getBackend())) return plain()
  return [tf.engine().runKernel(name, { ...inputs } as unknown as tf.NamedTensorMap, attrs)].flat()
}

/** `tf.customGrad`, typed. `backward` gives the gradient of each input, in order. */
export function withGradient<Saved extends tf.Tensor[]>(
  inputs: tf.Tensor[],
  forward: () => { value: tf.Tensor; saved: [...Saved] },
  backward: (dy: tf.Tensor, saved: Saved) => tf.Tensor[],
): tf.Tensor {
  return tf.customGrad((...args) => {
    const { value, saved } = forward()
    ;(args.at(-1) as tf.GradSaveFunc)(saved)
    return { value, gradFunc: (dy, kept) => backward(dy, kept as Saved) }
  })(...inputs)
}

/** x [rows, in] · weight [out, in]ᵀ + bias [out] */
export function linear(x: tf.Tensor, weight: tf.Tensor, bias: tf.Tensor): tf.Tensor {
  const plain = () => [tf.add(tf.matMul(x, weight, false, true), bias)]
  return withGradient(
    [x, weight, bias],
    () => ({ value: fused('Linear', [x, weight, bias], plain)[0]!, saved: [x, weight] }),
    (dy, [x, weight]) => [tf.matMul(dy, weight), tf.matMul(dy, x, true), tf.sum(dy, 0)],
  )
}

/** Normalises each row of x [rows, width]. */
export function layerNorm(x: tf.Tensor, gain: tf.Tensor, bias: tf.Tensor, epsilon: number): tf.Tensor {
  const rowMean = (values: tf.Tensor) => tf.mul(tf.sum(values, 1, true), 1 / x.shape[1]!)
  const plain = () => {
    const mean = rowMean(x)
    const centred = tf.sub(x, mean)
    const scale = tf.rsqrt(tf.add(rowMean(tf.square(centred)), epsilon))
    return [tf.add(tf.mul(tf.mul(centred, scale), gain), bias), mean, scale]
  }
  return withGradient(
    [x, gain, bias],
    () => {
      const [value, mean, scale] = fused('LayerNorm', [x, gain, bias], plain, { epsilon })
      return { value: value!, saved: [x, gain, mean!, scale!] }
    },
    (dy, [x, gain, mean, scale]) => {
      const normal = tf.mul(tf.sub(x, mean), scale)
      const dNormal = tf.mul(dy, gain)
      const along = tf.add(tf.mul(normal, rowMean(tf.mul(dNormal, normal))), rowMean(dNormal))
      return [tf.mul(tf.sub(dNormal, along), scale), tf.sum(tf.mul(dy, normal), 0), tf.sum(dy, 0)]
    },
  )
}

/** x·Φ(x), with the exact Gaussian distribution function. */
export function gelu(x: tf.Tensor): tf.Tensor {
  const distribution = (x: tf.Tensor) => tf.add(tf.mul(tf.erf(tf.mul(x, Math.SQRT1_2)), 0.5), 0.5)
  const density = (x: tf.Tensor) => tf.mul(tf.exp(tf.mul(tf.square(x), -0.5)), 1 / Math.sqrt(2 * Math.PI))
  return withGradient(
    [x],
    () => ({ value: fused('Gelu', [x], () => [tf.mul(x, distribution(x))])[0]!, saved: [x] }),
    (dy, [x]) => [tf.mul(dy, tf.add(distribution(x), tf.mul(x, density(x))))],
  )
}

/** The rows `ids` of `table`. `ids` must not repeat: the gradient is a scatter, which is cheap for a large table. */
export function gatherDistinct(table: tf.Tensor, ids: tf.Tensor): tf.Tensor {
  return withGradient(
    [table],
    () => ({ value: tf.gather(table, ids), saved: [ids] }),
    (dy, [ids]) => {
      const [indices, { shape }] = [tf.expandDims(ids, 1), table]
      return fused('ScatterDistinct', [indices, dy], () => [tf.scatterND(indices, dy, shape)], { shape })
    },
  )
}

const SMALLEST_FLOAT = 1.18e-38

/** ln(1 − eˣ) for x ≤ 0, accurate at both ends and with a finite gradient at 0. */
export function log1mexp(x: tf.Tensor): tf.Tensor {
  const complement = (x: tf.Tensor) => tf.neg(tf.expm1(x))
  return withGradient(
    [x],
    () => {
      const far = tf.log1p(tf.neg(tf.exp(tf.minimum(x, -Math.LN2))))
      const near = tf.log(tf.maximum(complement(x), SMALLEST_FLOAT))
      return { value: tf.where(tf.lessEqual(x, -Math.LN2), far, near), saved: [x] }
    },
    (dy, [x]) => [tf.mul(dy, tf.div(tf.neg(tf.exp(x)), tf.add(complement(x), 1e-7)))],
  )
}
