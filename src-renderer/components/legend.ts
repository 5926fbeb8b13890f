import { text } from '@observablehq/plot'

const LETTER_WIDTH = 6.4

/** A legend in the chart's top margin, so that it is saved with the chart. Plot's own stands outside the SVG. */
export function legend(entries: { name: string; colour: string; symbol?: string }[], dy = -24) {
  let dx = 0
  return entries.map(({ name, colour, symbol = '■' }) => {
    const mark = text([`${symbol} ${name}`], { frameAnchor: 'top-left', fill: colour, dx, dy })
    dx += (name.length + 5) * LETTER_WIDTH
    return mark
  })
}
