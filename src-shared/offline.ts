// An encoder that cannot be downloaded, and what to offer in its place.
import { UserError } from './errors'

/** As `TrainOptions.encoder`: the LSTM models, which need no download. */
export const LSTM_ENCODER = 'lstm'

const OPENING = 'Could not download the encoder'

export function downloadFailure(encoder: string, cause: string, advice: string): UserError {
  return new UserError(
    `${OPENING} ${encoder} (${cause}). ${advice} With --encoder ${LSTM_ENCODER}, training needs no download.`,
  )
}

/** Goes by the message, which is all that is left of an error once a job has reported it. */
export function isDownloadFailure(message: string): boolean {
  return message.startsWith(OPENING)
}

/** The first sentence of such a message, without its advice. */
export function causeOfFailure(message: string): string {
  return message.slice(0, message.lastIndexOf('). ') + 2)
}
