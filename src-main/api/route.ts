import type { z } from 'zod'
import type { Endpoint } from '@shared/api/contract'
import { UserError } from '@shared/errors'
import { parseSchema } from '@shared/schema-errors'
import type { Engine } from './engine'

export interface Route {
  name: string
  answer: (input: unknown, engine: Engine) => unknown
}

/** Binds an endpoint to its handler, which gets only input that fits the endpoint's schema. */
export function route<Input extends z.ZodType, Output>(
  endpoint: Endpoint<Input, Output>,
  handler: (input: z.output<Input>, engine: Engine) => NoInfer<Output> | Promise<NoInfer<Output>>,
): Route {
  return {
    name: endpoint.name,
    answer(input, engine) {
      const schema = endpoint.input as z.ZodType<z.output<Input>>
      const createError = (problem: string) => new UserError(`That request is not valid. ${problem}`)
      return handler(parseSchema(schema, input, 'The input', createError), engine)
    },
  }
}
