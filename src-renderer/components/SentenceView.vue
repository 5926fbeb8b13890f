<script setup lang="ts">
import { Link, StickyNote } from '@lucide/vue'
import { h, type VNode } from 'vue'
import { sameSpan } from '@shared/annotation'
import { typeName } from '@shared/hierarchy'
import { jumpKey } from '@shared/selection'
import type { Span } from '@shared/sentence'
import { hierarchy } from '../shell/project'
import { sentenceTree, type SentenceNode, type ShownMention } from './sentence-tree'
import { typeHue } from './type-hue'

const props = defineProps<{
  tokens: readonly string[]
  mentions: readonly ShownMention[]
  /** Rings the mention with this span, or else highlights these tokens. */
  selected?: Span
  /** Draws only these tokens. */
  range?: Span
  /** Shows their jump keys over these tokens. */
  keyed?: Span
  /** Gives the selected mention grips for resizing. */
  grips?: boolean
  /** For lists: the size of ordinary text. */
  compact?: boolean
}>()
const emit = defineEmits<{ mention: [span: Span] }>()

const holds = (span: Span | undefined, index: number) => span !== undefined && span.start <= index && index < span.end
const isSelected = (span: Span) => props.selected !== undefined && sameSpan(span, props.selected)

function token(index: number, highlighted: Span | undefined): VNode {
  const attributes = {
    class: ['token', { highlighted: holds(highlighted, index) }],
    'data-token': index,
    'data-key': holds(props.keyed, index) ? jumpKey(index) : undefined,
  }
  return h('span', attributes, props.tokens[index])
}

function tag({ labels, suggested, caption, link, note }: ShownMention): VNode {
  const names = hierarchy.value
    .mostSpecific(labels)
    .map((label) => h('span', { class: 'name typed', style: { '--hue': typeHue(label) } }, typeName(label)))
  return h('span', { class: 'tag', title: [...labels, link, note].filter(Boolean).join('\n') }, [
    h('span', { class: 'visually-hidden' }, suggested ? ', suggested as ' : ', labelled '),
    ...names,
    names.length === 0 && !caption && h('span', { class: 'muted' }, 'no type'),
    caption && h('span', { class: 'muted' }, caption),
    link && h(Link, { size: 10, 'aria-label': `linked to ${link}` }),
    note && h(StickyNote, { size: 10, 'aria-label': `note: ${note}` }),
  ])
}

function draw(nodes: SentenceNode[], highlighted: Span | undefined): (VNode | string)[] {
  return nodes.flatMap((node) => [typeof node === 'number' ? token(node, highlighted) : box(node, highlighted), ' '])
}

function box({ mention, children }: Exclude<SentenceNode, number>, highlighted: Span | undefined): VNode {
  const { start, end, labels, suggested, struck } = mention
  const selected = isSelected(mention)
  const grips =
    selected && props.grips ? ['start', 'end'].map((edge) => h('span', { class: 'grip', 'data-grip': edge })) : []
  const attributes = {
    class: ['mention', labels[0] ? 'typed' : 'untyped', { suggested, struck, selected }],
    style: { '--hue': labels[0] && typeHue(labels[0]) },
    'data-start': start,
    'data-end': end,
    onClick: (event: Event) => {
      if ((event.target as Element).closest('.mention') === event.currentTarget) emit('mention', { start, end })
    },
  }
  return h('span', attributes, [
    h('span', { class: 'words' }, [...draw(children, highlighted), ...grips]),
    tag(mention),
  ])
}

function Words() {
  const tree = sentenceTree(props.mentions, props.range ?? { start: 0, end: props.tokens.length })
  return draw(tree, props.mentions.some(isSelected) ? undefined : props.selected)
}
</script>

<template>
  <p :class="['sentence-view', { compact }]" dir="auto"><Words /></p>
</template>

<style src="./sentence-view.css"></style>
