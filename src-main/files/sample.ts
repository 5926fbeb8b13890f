import { packagePath } from './package-path'

/** The files of the sample that ships with Handbox. Its types are the built-in 118. */
export function samplePaths() {
  const path = (name: string) => packagePath('resources', 'sample', name)
  return { corpus: path('articles'), kb: path('kb.csv'), typeMap: path('type-map.tsv'), gold: path('gold.jsonl') }
}
