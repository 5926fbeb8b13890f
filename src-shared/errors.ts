/** Where in a user's input something was found. Lines count from 1. */
export interface Place {
  file: string
  line?: number
}

/** A failure that the user can mend. The message names the cause and the next step; no stack trace is shown. */
export class UserError extends Error {
  constructor(
    readonly reason: string,
    readonly place?: Place,
  ) {
    super(place ? `${describePlace(place)}: ${reason}` : reason)
    this.name = 'UserError'
  }
}

export function describePlace({ file, line }: Place): string {
  return line === undefined ? file : `${file}, line ${line}`
}
