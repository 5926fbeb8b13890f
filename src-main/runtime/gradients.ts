// Importing this registers TensorFlow.js's gradients, which its core leaves out and only training needs.
import * as tf from '@tensorflow/tfjs-core'
import '@tensorflow/tfjs-core/dist/register_all_gradients'

// The stock gradient multiplies by an array of ones, which a trace would have to make at full size.
tf.unregisterGradient(tf.Sum)
tf.registerGradient({
  kernelName: tf.Sum,
  inputsToSave: ['x'],
  gradFunc(dy, [x], attrs) {
    const axes = tf.util.parseAxisParam((attrs as unknown as tf.SumAttrs).axis, x!.shape)
    const kept = x!.shape.map((length, axis) => (axes.includes(axis) ? 1 : length))
    return { x: () => tf.broadcastTo(tf.reshape(dy as tf.Tensor, kept), x!.shape) }
  },
})
