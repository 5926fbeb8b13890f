import { hierarchy } from '../shell/project'

const COMMON_ROOTS: Record<string, number> = { person: 260, location: 150, organization: 55, event: 15, product: 310 }

/** An OKLCH hue, the same for every type under one root. Set it as `--hue` on an element of class `typed`. */
export function typeHue(label: string): number {
  const root = hierarchy.value.withAncestors([label]).find((above) => !hierarchy.value.get(above)?.parents.length)
  const name = (root ?? label).replace(/^\/([^/]*).*/, '$1')
  if (Object.hasOwn(COMMON_ROOTS, name)) return COMMON_ROOTS[name]!
  return [...name].reduce((hue, letter) => (hue * 31 + letter.codePointAt(0)!) % 360, 0)
}
