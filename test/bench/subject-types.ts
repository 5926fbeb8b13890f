import { join } from 'node:path'
import { loadHierarchy } from '@main/formats/hierarchy'
import { subjectClues, subjectTyper } from '@main/hands/subjects'
import { buildKbIndex } from '@main/sources/kb/build-index'
import { KbIndex } from '@main/sources/kb/kb-index'
import { readCorpus } from '../support/reading'

/** How often the types read from an article's first sentence are among the KB's, where it has some. */
export default async function ({ data, work }: { data: string; work: string }) {
  const hierarchy = await loadHierarchy('figer')
  const out = join(work, 'subject-types.db')
  await buildKbIndex({ kb: [join(data, 'kb/kb.jsonl.gz')], typeMap: join(data, 'kb/type-map.tsv'), hierarchy, out })
  const kb = new KbIndex(out)
  const typeSubject = subjectTyper(hierarchy)
  const counts = { untypedArticles: 0, newlyTyped: 0, typedByBoth: 0, rootAgrees: 0, allLabelsAgree: 0 }
  for await (const item of readCorpus([join(data, 'wikipedia')])) {
    if (item.kind !== 'document') continue
    const [read, known] = [typeSubject(subjectClues(item.title, item.text)), kb.lookUp(item.title).labels]
    if (known.length === 0) {
      counts.untypedArticles++
      if (read.length > 0) counts.newlyTyped++
    } else if (read.length > 0) {
      counts.typedByBoth++
      if (known.includes(read[0]!)) counts.rootAgrees++
      if (read.every((label) => known.includes(label))) counts.allLabelsAgree++
    }
  }
  kb.close()
  return counts
}
