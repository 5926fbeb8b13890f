import { UserError } from '@shared/errors'
import { DISK_ADVICE, resultCode } from './sqlite'

const ADVICE: Record<string, string> = {
  ENOENT: 'there is no such file or folder. Check the path.',
  EISDIR: 'this is a folder. Name a file.',
  ENOTDIR: 'part of this path is a file, not a folder. Check the path.',
  EEXIST: 'a file of that name is in the way. Choose another name.',
  EACCES: 'permission was denied. Choose another place, or change its permissions.',
  EPERM: 'permission was denied. Choose another place, or change its permissions.',
  EROFS: 'the disk is read-only. Choose another place.',
  EDQUOT: 'your share of the disk is used up. Free some space and try again.',
  EFBIG: 'the disk or your account allows no file this large. Choose another place.',
  ENOSPC: 'the disk is full. Free some space and try again.',
}

/** Any failure as one message for the user. */
export function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  if (error instanceof UserError) return error.message
  const { code = '', path = 'Could not write' } = error as NodeJS.ErrnoException
  const advice = ADVICE[code] ?? DISK_ADVICE[resultCode(error)]
  return advice ? `${path}: ${advice}` : error.message
}
