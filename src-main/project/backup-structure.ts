// Checks for a backup whose manifest has no checksums. They find missing, truncated and malformed files, from what the
// database and the files say of each other, but not an alteration that leaves a file well formed.
import { createReadStream } from 'node:fs'
import { lstat, readFile } from 'node:fs/promises'
import { isAbsolute, join, posix } from 'node:path'
import { createInterface } from 'node:readline'
import { articleRanges } from '@main/hands/build-files'
import { CONFIG_FILE, SUMMARY_FILE } from '@main/model/config'
import { TOKENIZER_FILE } from '@main/model/word-pieces'
import { readSafetensors } from '@main/runtime/safetensors'
import { BUILD_FILES } from '@shared/build'
import { describeTruncation, type FileFaults } from './backup-files'
import type { Database } from './database'
import { MODELS_FOLDER } from './runs'
import { Settings } from './settings'
import { pooledSentences, SILVER_FOLDER } from './silver'
import { sources } from './sources'

const MODEL_FILES = [CONFIG_FILE, SUMMARY_FILE, TOKENIZER_FILE, 'weights.safetensors']
const getSilverPath = (file: keyof typeof BUILD_FILES) => `${SILVER_FOLDER}/${BUILD_FILES[file]}`

/** `paths` are the files in `directory`, relative to it. */
export async function findStructuralFaults(directory: string, paths: string[], db: Database): Promise<FileFaults> {
  const faults: FileFaults = new Map()
  for (const path of listExpectedPaths(paths, db))
    if (!(await lstat(join(directory, path)).catch(() => undefined))) faults.set(path, 'is missing')
  // Only files that Handbox wrote: a user's own may have been malformed before the backup.
  for (const path of paths.filter((path) => /^(silver|topic|models\/\d+)\/[^/]+$/.test(path)))
    await parseFile(join(directory, path)).catch(() => faults.set(path, 'is truncated or malformed'))
  if (paths.includes(getSilverPath('report')) && !faults.keys().some((path) => path.startsWith(`${SILVER_FOLDER}/`)))
    return findSilverFaults(directory).then((silverFaults) => new Map([...faults, ...silverFaults]))
  return faults
}

function listExpectedPaths(paths: string[], db: Database): string[] {
  const settings = new Settings(db)
  const modelPaths = db
    .all<{ id: number }>('SELECT id FROM training_runs')
    .flatMap(({ id }) => MODEL_FILES.map((name) => `${MODELS_FOLDER}/${Number(id)}/${name}`))
  const silverPaths = Object.values(BUILD_FILES).map((name) => `${SILVER_FOLDER}/${name}`)
  const hasBuild = settings.get(pooledSentences) !== null || silverPaths.some((path) => paths.includes(path))
  const { corpus, kb, typeMap } = settings.get(sources)
  const sourcePaths = [...corpus, ...kb, typeMap]
    .filter((path) => path && !isAbsolute(path) && !/^[.~]/.test(path))
    .map((path) => posix.normalize(path))
  return [...modelPaths, ...(hasBuild ? silverPaths : []), ...sourcePaths]
}

async function parseFile(path: string): Promise<void> {
  if (!(await lstat(path)).isFile()) return
  if (path.endsWith('.safetensors')) await readSafetensors(path)
  else if (path.endsWith('.json')) JSON.parse(await readFile(path, 'utf8'))
  else if (path.endsWith('.jsonl')) for await (const line of createInterface(createReadStream(path))) JSON.parse(line)
}

/** The article index gives the size of the other files, which finds a truncation at the end of a line. */
async function findSilverFaults(directory: string): Promise<FileFaults> {
  const expectedSizes = { sentences: 0, rejected: 0, dropped: 0 }
  for await (const { ranges } of articleRanges(join(directory, SILVER_FOLDER)))
    for (const [file, offset, byteCount] of Object.values(ranges)) expectedSizes[file] = offset + byteCount
  const faults: FileFaults = new Map()
  for (const [file, expectedSize] of Object.entries(expectedSizes) as [keyof typeof expectedSizes, number][]) {
    const { size } = await lstat(join(directory, getSilverPath(file)))
    if (size < expectedSize) faults.set(getSilverPath(file), describeTruncation(size, expectedSize))
    if (size > expectedSize) faults.set(getSilverPath('articles'), `does not cover all of ${getSilverPath(file)}`)
  }
  return faults
}
