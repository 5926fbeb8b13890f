/** Every key of the Annotate screen, by the name of its command. The `?` list and the buttons are drawn from this. */
export const KEYS = {
  Sentence: {
    accept: { keys: ['Enter'], does: 'Accept what is shown and move on' },
    next: { keys: ['PageDown'], does: 'Next sentence, leaving this one unfinished' },
    previous: { keys: ['PageUp'], does: 'Previous sentence' },
    skip: { keys: ['>'], does: 'Skip the sentence' },
    flag: { keys: ['!'], does: 'Flag the sentence for a second look' },
    work: { keys: ['='], does: 'Your finished, flagged and skipped sentences' },
  },
  Select: {
    nextSpan: { keys: ['ArrowDown'], does: 'Next span' },
    previousSpan: { keys: ['ArrowUp'], does: 'Previous span' },
    jump: { keys: ['.'], does: 'Jump: then the keys over the first and the last word' },
    left: { keys: ['ArrowLeft'], does: 'Previous word' },
    right: { keys: ['ArrowRight'], does: 'Next word' },
    extendLeft: { keys: ['Shift+ArrowLeft'], does: 'Extend the selection back' },
    extendRight: { keys: ['Shift+ArrowRight'], does: 'Extend the selection forward' },
    deselect: { keys: ['Escape'], does: 'Clear the search or the selection' },
  },
  Span: {
    acceptSpan: { keys: [' '], does: 'Accept the span and go to the next' },
    remove: { keys: ['Backspace', 'Delete'], does: 'Delete the span' },
    growStart: { keys: ['['], does: 'Take in the word before' },
    growEnd: { keys: [']'], does: 'Take in the word after' },
    shrinkStart: { keys: ['{'], does: 'Let go of the first word' },
    shrinkEnd: { keys: ['}'], does: 'Let go of the last word' },
    splitSpan: { keys: ['|'], does: 'Split the span in two' },
    splitWord: { keys: ['\\'], does: 'Split a word, for an edge inside it' },
    details: { keys: ['@'], does: 'Link and note' },
    concordance: { keys: ['*'], does: 'Find and label every occurrence' },
  },
  View: {
    context: { keys: [';'], does: 'The surrounding paragraph' },
    guidelines: { keys: [':'], does: 'The guidelines' },
    blind: { keys: ['~'], does: 'Blind mode: hide all suggestions' },
    help: { keys: ['?'], does: 'This list' },
  },
} as const

type CommandsOf<Group> = Group extends unknown ? keyof Group : never
export type Command = CommandsOf<(typeof KEYS)[keyof typeof KEYS]>

export interface Binding {
  keys: readonly string[]
  does: string
}

const bindings = Object.assign({}, ...Object.values(KEYS)) as Record<Command, Binding>
const commands = new Map(
  Object.entries(bindings).flatMap(([name, { keys }]) => keys.map((key) => [key, name as Command])),
)

/** By the character typed, not the key's position, so that it holds on any layout. */
export function commandFor({ key, shiftKey }: KeyboardEvent): Command | undefined {
  return (shiftKey ? commands.get(`Shift+${key}`) : undefined) ?? commands.get(key)
}

const KEY_NAMES: Record<string, string> = {
  ' ': 'Space',
  ArrowDown: '↓',
  ArrowUp: '↑',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
}

export function keyName(key: string): string {
  return key.replace(/^ $|Arrow\w+|Escape/, (name) => KEY_NAMES[name]!)
}

export function keyOf(command: Command): string {
  return keyName(bindings[command].keys[0]!)
}

export function describeCommand(command: Command): string {
  return `${bindings[command].does} (${keyOf(command)})`
}
