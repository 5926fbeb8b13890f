import { expect, test } from 'vitest'
import { type OpenTypes, revealing, treeRows } from '../../src-renderer/types/tree-rows'
import { graph } from '../support/hierarchies'

const types = graph({ top: [], left: ['top'], right: ['top'], both: ['left', 'right'], leaf: ['both'] })
const drawn = (opened: OpenTypes) => treeRows(types, opened).map(({ depth, label }) => ' '.repeat(depth) + label)

test('a type is listed under each parent, but open under only one', () => {
  const opened = new Map([...revealing(types, new Map(), 'leaf'), ['right', 'top']])
  expect(drawn(opened)).toEqual(['top', ' left', '  both', '   leaf', ' right', '  both'])
})

test('closed types hide what is below them', () => expect(drawn(new Map())).toEqual(['top']))
