import { setting } from './settings'

/** The project's rules for annotators, as plain text. */
export const guidelines = setting('guidelines', '')
