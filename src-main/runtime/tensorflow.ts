// Loads the optional TensorFlow binding into the TensorFlow.js that is already running.
import { createRequire } from 'node:module'
import util from 'node:util'
import * as tf from '@tensorflow/tfjs-core'
import { DeviceUnavailable, findTensorFlow } from './gpu-support'
import { kernels } from './kernels'

const BACKEND = 'tensorflow'

/** Gives the name of its backend. */
export function loadTensorFlow(): string {
  if (tf.findBackendFactory(BACKEND)) return BACKEND
  // The binding still calls these two, which Node 23 removed.
  Object.assign(util, {
    isArray: Array.isArray,
    isNullOrUndefined: (value: unknown) => value === null || value === undefined,
  })
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2'

  // It brings a second copy of TensorFlow.js. That copy finds our engine and registries on the global object and
  // shares them, so it announces each thing that it registers again, and puts the stock gradients over ours.
  const ours = Object.keys(kernels).flatMap((name) => tf.getGradient(name) ?? [])
  const wasQuiet = tf.env().getBool('PROD')
  tf.env().set('PROD', true)
  try {
    createRequire(import.meta.url)(findTensorFlow()!)
  } catch (error) {
    throw new DeviceUnavailable(BACKEND, error)
  } finally {
    for (const gradient of ours) tf.registerGradient(gradient)
    tf.env().set('PROD', wasQuiet)
  }
  return BACKEND
}
