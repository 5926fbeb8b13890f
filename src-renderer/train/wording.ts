import type { TrainingRun, TrainSettings } from '@shared/api/train'
import { LSTM_ENCODER } from '@shared/offline'
import type { Device, Effort } from '@shared/training'

export const EFFORT_NAMES: Record<Effort, string> = { quick: 'Quick', standard: 'Standard', best: 'Best' }

export const HEAD_NAMES: Record<TrainSettings['head'], string> = { box: 'Boxes', vector: 'Vectors' }

export const INPUT_NAMES: Record<TrainSettings['input'], string> = {
  '': 'Automatic',
  sentence: 'The sentence, once',
  'mention-context': 'Mention and context',
  prompt: 'A prompt for each mention',
}

export const DEVICE_NAMES: Record<Device, string> = {
  auto: 'Automatic',
  cpu: 'Processor',
  webgpu: 'GPU, through WebGPU',
  cuda: 'GPU, through CUDA',
  tensorflow: 'GPU, through TensorFlow',
}

/** Without its owner or its folder. */
export function encoderName(encoder: string): string {
  return encoder === LSTM_ENCODER ? 'LSTM' : (encoder.split(/[/\\]/).findLast(Boolean) ?? encoder)
}

/** What the run was scored on, to follow a count of sentences. */
export function describeDevSource({ scoredOnGold, summary: { devSource } }: TrainingRun): string {
  if (scoredOnGold) return 'gold dev'
  return devSource ? `held-out ${devSource}` : 'held out'
}

/** What the run was asked for, leaving out what is usual. */
export function describeSettings({ settings: { effort, head, input, encoder, glove } }: TrainingRun): string {
  const vectors = encoder === LSTM_ENCODER && glove && encoderName(glove)
  const parts = [EFFORT_NAMES[effort], head !== 'box' && HEAD_NAMES[head], input && INPUT_NAMES[input], vectors]
  return parts.filter(Boolean).join(' · ')
}
