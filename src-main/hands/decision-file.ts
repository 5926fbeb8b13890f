import { readJsonLines } from '@main/files/lines'
import { type Decision, decisionSchema } from '@shared/decisions'
import { UserError } from '@shared/errors'
import { parseSchema } from '@shared/schema-errors'

/** Reads review decisions, one JSON object a line. */
export async function readDecisionFile(file: string): Promise<Decision[]> {
  const decisions: Decision[] = []
  for await (const line of readJsonLines(file)) {
    const createError = (problem: string) =>
      new UserError(`this is not a review decision: ${problem} Save the file again from the Review screen.`, line)
    decisions.push(parseSchema(decisionSchema, line.value, 'the line', createError))
  }
  return decisions
}
