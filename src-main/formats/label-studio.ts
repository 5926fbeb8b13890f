import { z } from 'zod'
import { UserError, type Place } from '@shared/errors'
import { fromCharacters, toCharacters } from './characters'
import type { FileWriter, JsonFormat, JsonObject, Listener } from './format'
import type { FileSpan } from './locate-spans'
import { isProgramMade, isUnjudged, labelsOrPlaceholder } from './mentions'
import { codePointCounter } from './offsets'
import { convertTaxonomy, mergeFlatLabels } from './records/spans'
import { brief, checked, isObject } from './shape'

const resultShape = z.object({
  type: z.string().default('labels'),
  to_name: z.string().optional(),
  source: z.string().optional(),
  score: z.number().nullish(),
  meta: z.object({ text: z.array(z.string()).optional() }).nullish(),
  value: z
    .object({
      // In an HTML task these are XPaths.
      start: z.union([z.int(), z.string()]).optional(),
      end: z.union([z.int(), z.string()]).optional(),
      text: z.union([z.string(), z.array(z.string())]).nullish(),
      labels: z.array(z.string()).optional(),
      taxonomy: z.array(z.array(z.string())).optional(),
    })
    .optional(),
})
type Result = z.infer<typeof resultShape>

const attemptsShape = z
  .array(
    z.object({
      result: z.array(resultShape),
      was_cancelled: z.boolean().nullish(),
      ground_truth: z.boolean().nullish(),
    }),
  )
  .optional()

const taskShape = z.object({
  data: z.record(z.string(), z.unknown()),
  annotations: attemptsShape,
  completions: attemptsShape,
  // An export may list only the ids of a task's predictions.
  predictions: z.preprocess((list) => (Array.isArray(list) ? list.filter(isObject) : list), attemptsShape),
})

const ADDRESS = /^(?:(?:https?|s3|gs|azure-blob):\/\/|\/data\/)\S+$/

export const labelStudio: JsonFormat = {
  recognises: (record) =>
    isObject(record.data) &&
    (['annotations', 'completions', 'predictions'].some((field) => field in record) ||
      !Object.values(record.data).some(Array.isArray)),

  read(record, place, reading) {
    const { listener } = reading
    const task = checked(taskShape, record, place)
    const attempts = task.annotations ?? task.completions ?? []
    const finished = attempts.filter((attempt) => !attempt.was_cancelled)
    if (finished.length < attempts.length) listener.notice('Cancelled annotations are not read', place)
    if (finished.length > 1) listener.notice('Of several annotations, the ground truth or else the last is read', place)
    const annotation = finished.findLast((attempt) => attempt.ground_truth) ?? finished.at(-1)
    const chosen = annotation ?? task.predictions?.at(-1)
    if (chosen && !annotation) listener.notice('Tasks that have only predictions are read as suggestions', place)

    const results = chosen?.result ?? []
    const spans = results.flatMap((result) => spanOf(result, !annotation, place, listener) ?? [])
    const extras = task.data.handbox
    const text = textOf(task.data, results, spans, place)
    if (!extras && ADDRESS.test(text))
      throw new UserError(
        'the task holds only the address of its text. Import the text itself into Label Studio.',
        place,
      )
    // Only a person's empty result says that the text has no entity.
    const isPartial = spans.length === 0 && (!annotation || results.length > 0)
    const entry = fromCharacters({ format: 'label-studio', text, spans, place, extras, isPartial }, reading)
    if (results.some(({ value }) => value?.taxonomy)) mergeFlatLabels(entry.sentence)
    return entry
  },
}

function spanOf(result: Result, isPredicted: boolean, place: Place, listener: Listener): FileSpan | undefined {
  const { start, end, text, labels = [], taxonomy = [] } = result.value ?? {}
  if (typeof start === 'string' || typeof end === 'string')
    throw new UserError(
      'its offsets are no numbers, as in a task on HTML or paragraphs. Only tasks with a Text tag can be read.',
      place,
    )
  const isSpan = labels.length > 0 || ['labels', 'taxonomy'].includes(result.type)
  if (start === undefined || end === undefined || !isSpan) {
    listener.notice(`Results of the kind ${brief(result.type)} that give no span a type are not read`, place)
    return undefined
  }
  const paths = convertTaxonomy(taxonomy)
  const note = result.meta?.text?.join('\n')
  return {
    start,
    end,
    labels: [...labels, ...paths],
    ...(typeof text === 'string' && { quote: text }),
    ...(note && { note }),
    ...(isPredicted && { origin: 'model' }),
    ...(isPredicted && typeof result.score === 'number' && { confidence: result.score }),
  }
}

/** The field is whichever the project's configuration named, and an export does not include that. */
function textOf(data: JsonObject, results: Result[], spans: FileSpan[], place: Place): string {
  const isText = (value: unknown) => typeof value === 'string'
  const named = [results[0]?.source?.slice(1), results[0]?.to_name, 'text'].map((field) => data[field ?? ''])
  const longestFirst = Object.values(data)
    .filter(isText)
    .sort((a, b) => b.length - a.length)
  const texts = [...named.filter(isText), ...longestFirst]
  const text = texts.find((text) => text.includes(spans[0]?.quote ?? '')) ?? texts[0]
  if (text === undefined) throw new UserError('"data" holds no text. Export a project that annotates text.', place)
  return text
}

export const labelStudioWriter: FileWriter = {
  cannotHold: ['links', 'partlyUnknown', 'blankTokens'],
  opening: '[',
  closing: '\n]\n',

  record(sentence, index) {
    const { text, spans, extras } = toCharacters(sentence)
    const count = codePointCounter(text)
    const result = spans.map(({ mention, start, end, quote }, region) => ({
      id: `t${index + 1}r${region + 1}`,
      from_name: 'label',
      to_name: 'text',
      type: 'labels',
      value: { start: count(start), end: count(end), text: quote, labels: labelsOrPlaceholder(mention) },
      score: mention.confidence,
      meta: mention.note ? { text: [mention.note] } : undefined,
    }))
    // What no person has judged must not arrive as finished work.
    const isSuggested = isProgramMade(sentence)
    const work = isSuggested ? { predictions: [{ model_version: 'handbox', result }] } : { annotations: [{ result }] }
    const task = { data: { text, handbox: { ...extras, unit: 'code-points' } }, ...(!isUnjudged(sentence) && work) }
    return `${index > 0 ? ',' : ''}\n${JSON.stringify(task)}`
  },

  companion: {
    ending: '.config.xml',
    content: (labels) =>
      [
        '<View>',
        '  <Filter name="filter" toName="label" minlength="1" placeholder="Find a type"/>',
        '  <Labels name="label" toName="text" choice="multiple">',
        ...labels.map(
          (label) => `    <Label value="${label.replace(/[&<>"\t\n\r]/g, (mark) => `&#${mark.charCodeAt(0)};`)}"/>`,
        ),
        '  </Labels>',
        '  <Text name="text" value="$text"/>',
        '</View>\n',
      ].join('\n'),
  },
}
