import { Option, type Command } from 'commander'
import { SPAN_ENDS, type FieldMapping, type MappingReport } from '@shared/field-mapping'

const splitList = (list: string) => list.split(',').flatMap((item) => item.trim() || [])

/** Adds the options of a `FieldMapping` to a command that reads annotations. Separate them with `extractMapping`. */
export function addMappingOptions(command: Command): Command {
  const options = [
    new Option('--text-field <name>', 'the field or column (name, or number from 1) with the text or tokens'),
    new Option('--annotation-fields <names>', 'the fields or columns with spans or tags, joined by commas').argParser(
      splitList,
    ),
    new Option('--type-field <name>', 'the field of a span that holds its type'),
    new Option('--sentence-field <name>', 'the column whose value changes where a sentence begins'),
    new Option('--tag-names <names>', 'what numbered tags mean, from 0, such as O,B-PER,I-PER').argParser(splitList),
    new Option('--span-end <kind>', "whether a span's end offset is part of it").choices(SPAN_ENDS),
    new Option('--plain-text', 'read the input as prose, even if it resembles annotations'),
  ]
  for (const option of options) command.addOption(option.helpGroup('Field mapping (by default inferred):'))
  return command
}

/** Splits a command's parsed flags into the mapping and the remaining flags. */
export function extractMapping<Flags extends FieldMapping>(flags: Flags) {
  const { textField, annotationFields, typeField, sentenceField, tagNames, spanEnd, plainText, ...rest } = flags
  const mapping: FieldMapping = { textField, annotationFields, typeField, sentenceField, tagNames, spanEnd, plainText }
  return { ...rest, mapping }
}

/** The mapping of a file with more than two fields, as the options that would set it. */
export function describeMapping({ file, fields, applied }: MappingReport): string[] {
  const flags = Object.entries(applied)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `--${key.replace(/[A-Z]/, '-$&').toLowerCase()} ${JSON.stringify(String(value))}`)
  return fields.length > 2 ? [`${file}: Read with ${flags.join(' ')}.`] : []
}
