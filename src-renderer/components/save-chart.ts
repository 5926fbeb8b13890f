import { download } from './download'

type ChartFormat = 'svg' | 'png'

const PADDING = 16
const PNG_SCALE = 3

/** A copy that needs no style sheet: its colours are written out, on the background that they were chosen for. */
function standalone(chart: SVGSVGElement, background: string) {
  const copy = chart.cloneNode(true) as SVGSVGElement
  const copies = [copy, ...copy.querySelectorAll('*')]
  for (const [at, shown] of [chart, ...chart.querySelectorAll('*')].entries())
    for (const paint of ['fill', 'stroke'].filter((name) => shown.hasAttribute(name)))
      copies[at]!.setAttribute(paint, getComputedStyle(shown).getPropertyValue(paint))

  const [width, height] = [chart.width.baseVal.value + 2 * PADDING, chart.height.baseVal.value + 2 * PADDING]
  const set = (element: Element, attributes: object) =>
    Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)))
  const backdrop = document.createElementNS(chart.namespaceURI, 'rect')
  set(backdrop, { x: -PADDING, y: -PADDING, width, height, fill: background })
  copy.prepend(backdrop)
  set(copy, { width, height, viewBox: `${-PADDING} ${-PADDING} ${width} ${height}`, 'font-size': 11 })
  return { svg: new Blob([new XMLSerializer().serializeToString(copy)], { type: 'image/svg+xml' }), width, height }
}

async function asPng({ svg, width, height }: ReturnType<typeof standalone>): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) })
  await image.decode()
  const canvas = new OffscreenCanvas(width * PNG_SCALE, height * PNG_SCALE)
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height)
  URL.revokeObjectURL(image.src)
  return canvas.convertToBlob()
}

/** Downloads the chart as it is shown, in a file named after `title`. */
export async function saveChart(chart: SVGSVGElement, title: string, format: ChartFormat): Promise<void> {
  const picture = standalone(chart, getComputedStyle(chart).backgroundColor)
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
  download(format === 'svg' ? picture.svg : await asPng(picture), `${words.join('-')}.${format}`)
}
