// The dashboard runs programs, and any site that the user visits can send requests to a local port.
import { timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';

export interface Access {
  /** The secret is the first part of every path. In a cookie it would go to every other port of this host too. */
  secret: string;
  /** Lets arbiter's own pictures run their script. */
  nonce: string;
  port: number;
}

function isSecret(given: string, secret: string): boolean {
  const [left, right] = [Buffer.from(given), Buffer.from(secret)];
  return left.length === right.length && timingSafeEqual(left, right);
}

function refusalOf({ url, method, headers }: Request, { secret, port }: Access): string | undefined {
  const host = headers.get('host');
  if (host !== `127.0.0.1:${port}` && host !== `localhost:${port}`) return 'This server has another name.';
  const origin = headers.get('origin');
  if (origin === null ? method !== 'GET' : origin !== `http://${host}`)
    return 'Only the dashboard itself may ask this.';
  if (!isSecret(new URL(url).pathname.split('/')[1] ?? '', secret))
    return 'Open the whole address that "arbiter ui" printed. It changes at every start.';
  return undefined;
}

function headersFor({ nonce }: Access): Record<string, string> {
  return {
    'Content-Security-Policy': `default-src 'none'; script-src 'self' 'nonce-${nonce}'; connect-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; font-src data:; frame-src http://127.0.0.1:*; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`,
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Cross-Origin-Resource-Policy': 'same-origin',
    // The address holds the secret. Under `no-referrer`, a browser may send the page's own origin as null.
    'Referrer-Policy': 'same-origin',
    'X-Content-Type-Options': 'nosniff',
    'Cache-Control': 'no-store',
  };
}

export function guard(access: Access): MiddlewareHandler {
  return async (context, next) => {
    for (const [name, value] of Object.entries(headersFor(access))) context.header(name, value);
    const refusal = refusalOf(context.req.raw, access);
    return refusal === undefined ? next() : context.text(`${refusal}\n`, 403);
  };
}
