import envPaths from 'env-paths'

/** Where downloads are kept between projects. */
export function cacheFolder(): string {
  return process.env.HANDBOX_CACHE ?? envPaths('handbox', { suffix: '' }).cache
}
