// Run by sources.ts in a process of its own, so that the peak memory is the index's alone.
import { rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { writeFileAtomic } from '@main/files/atomic'
import { loadHierarchy } from '@main/formats/hierarchy'
import { buildKbIndex } from '@main/sources/kb/build-index'
import { KbIndex } from '@main/sources/kb/kb-index'

const [work, size] = [process.argv[2], Number(process.argv[3])]
const LOOK_UPS = 100_000
const CLASSES = 50_000

/** Scattered, as a dump's titles are: sorted ones would flatter the index. */
const title = (n: number) => `Entity ${(Math.imul(n, 0x9e3779b1) >>> 0).toString(36)} of the test`

function* lines() {
  for (let n = 0; n < CLASSES; n++)
    yield JSON.stringify({ type: `C${n}`, parents: [n < 10 ? 'Q515' : `C${n >> 2}`] }) + '\n'
  for (let from = 0; from < size; from += 1000) {
    const batch = Array.from({ length: 1000 }, (_, offset) => {
      const n = from + offset
      const redirects = n % 2 ? [] : [`Old ${title(n)}`]
      return JSON.stringify({
        title: title(n),
        types: [`C${n % CLASSES}`, 'Q43229'],
        aliases: [`Name ${n}`],
        redirects,
      })
    })
    yield batch.join('\n') + '\n'
  }
}

const [kb, out] = [join(work, 'large-kb.jsonl'), join(work, 'large-kb.db')]
await writeFileAtomic(kb, lines())
let start = performance.now()
const { entries, redirects } = await buildKbIndex({ kb: [kb], hierarchy: await loadHierarchy('figer'), out })
const seconds = (performance.now() - start) / 1000

const index = new KbIndex(out)
start = performance.now()
for (let n = 0; n < LOOK_UPS; n++)
  if (!index.lookUp(title(Math.floor((n * size) / LOOK_UPS))).labels.includes('/location/city'))
    throw new Error('Lost an entry.')
const lookUpMicroseconds = (1000 * (performance.now() - start)) / LOOK_UPS
index.close()

const [peakMB, diskMB] = [process.resourceUsage().maxRSS / 1024, statSync(out).size / 2 ** 20]
console.log(JSON.stringify({ entries, redirects, seconds, peakMB, diskMB, lookUpMicroseconds }))
for (const file of [kb, out]) rmSync(file)
