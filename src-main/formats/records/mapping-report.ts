import type { MappingReport } from '@shared/field-mapping'
import { createSample } from '../mapping'
import type { Fields } from './fields'
import { getSurface, isSpanField, type RecordLayout } from './layout'
import { findTypeAttributes, parseSpan } from './spans'

const MAX_LISTED_FIELDS = 60

/** What the user is shown of `sample`. There is no `layout` if inferring it failed. */
export function describeMapping(file: string, sample: Fields[], layout?: RecordLayout): MappingReport {
  const fields = Map.groupBy(
    sample.flatMap((record) => [...record]),
    ([name]) => name,
  )
  const spans = sample.flatMap((record) =>
    [...record]
      .filter(([name, value]) => (layout ? layout.spanFields.includes(name) : isSpanField(name, value)))
      .flatMap(([, value]) => (Array.isArray(value) && parseSpan(value[0])) || [])
      .map((span) => ({ span, content: record.get(layout?.anchor?.field ?? '') })),
  )
  const attributes = Map.groupBy(
    spans.flatMap(({ span }) => span.attributes),
    ([name]) => name,
  )
  const listSamples = (groups: Map<string, [string, unknown][]>) =>
    [...groups].slice(0, MAX_LISTED_FIELDS).map(([name, entries]) =>
      createSample(
        name,
        entries.slice(0, 10).map(([, value]) => value),
      ),
    )

  const { anchor, tagColumns = [], spanFields = [] } = layout ?? {}
  const { span, content } = spans[0] ?? {}
  const isContent = typeof content === 'string' || Array.isArray(content)
  const surface =
    span && isContent ? getSurface(content, span.start, span.end + Number(anchor!.isInclusive)) : undefined
  const types = span ? findTypeAttributes(span, surface ?? '') : []
  const isNumbered = tagColumns.some(({ scheme }) => scheme.isNumbered) || typeof types[0]?.[1] === 'number'
  return {
    file,
    fields: listSamples(fields),
    spanFields: listSamples(attributes),
    settings: [
      'textField',
      'annotationFields',
      ...(span ? (['typeField', 'spanEnd'] as const) : []),
      ...(isNumbered ? (['tagNames'] as const) : []),
      'plainText',
    ],
    applied: {
      textField: anchor?.field,
      annotationFields: [...spanFields, ...tagColumns.map(({ name }) => name!)],
      typeField: types.length === 1 ? types[0]![0] : undefined,
      spanEnd: span && anchor && (anchor.isInclusive ? 'inclusive' : 'exclusive'),
    },
  }
}
