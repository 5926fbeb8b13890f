import type { MiddlewareHandler } from 'hono'
import { secureHeaders } from 'hono/secure-headers'
import { timingSafeEqual } from 'hono/utils/buffer'

/** Any port: an SSH tunnel may listen on another than ours. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i

/** Refuses other sites' pages, also one whose name has been pointed at this machine. */
export const ownPagesOnly: MiddlewareHandler = async (c, next) => {
  const host = c.req.header('host') ?? ''
  const origin = c.req.header('origin') ?? `http://${host}`
  if (LOOPBACK_HOST.test(host) && origin === `http://${host}`) return next()
  return c.json({ message: 'Handbox answers only its own pages, on this machine.' }, 403)
}

export function tokenRequired(token: string): MiddlewareHandler {
  return async (c, next) => {
    // An EventSource cannot set headers, so it sends the token in its address.
    const given = c.req.header('authorization')?.replace(/^Bearer /, '') ?? c.req.query('token') ?? ''
    if (await timingSafeEqual(token, given)) return next()
    return c.json({ message: 'This link has expired. Open the one that Handbox printed when it last started.' }, 401)
  }
}

export const strictHeaders = secureHeaders({
  strictTransportSecurity: false,
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    fontSrc: ["'self'"],
    imgSrc: ["'self'", 'data:', 'blob:'],
    connectSrc: ["'self'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
})
