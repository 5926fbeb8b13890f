// What every user of SQLite has to know about it.

export const SQLITE_BUSY = 5

/** SQLite's primary result code, or 0 for any other failure. */
export const resultCode = (error: unknown): number => ((error as { errcode?: number } | undefined)?.errcode ?? 0) & 0xff

/** By result code. */
export const DISK_ADVICE: Record<number, string> = {
  10: 'the disk failed to read or write. Check that it is connected and has space.',
  13: 'the disk is full. Free some space and try again.',
}

/**
 * Rows for `json_each` to unpack into columns. Half a surrogate pair would be stored as invalid UTF-8,
 * which no later query would match.
 */
export function jsonRows(rows: readonly unknown[]): string {
  return JSON.stringify(rows).replace(/\\(?:ud[89a-f]..|\\)/g, (escape) => (escape.length > 2 ? '\ufffd' : escape))
}
