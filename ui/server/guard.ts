// The dashboard runs programs, and any site that the user visits can send requests to a local port.
import { createHmac, timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import type { KeptAccess } from '../../api/index.ts';
import { PROOF_PATH } from '../protocol.ts';

/** Shows a tab that this server knows the secret, before the tab sends the secret to it. */
export function proofOf(challenge: string, { secret }: KeptAccess): string {
  return createHmac('sha256', secret).update(challenge).digest('hex');
}

function isSecret(given: string, secret: string): boolean {
  const [left, right] = [Buffer.from(given), Buffer.from(secret)];
  return left.length === right.length && timingSafeEqual(left, right);
}

function refusalOf({ url, method, headers }: Request, { secret, port }: KeptAccess): string | undefined {
  const host = headers.get('host');
  if (host !== `127.0.0.1:${port}` && host !== `localhost:${port}`) return 'This server has another name.';
  const origin = headers.get('origin');
  if (origin === null ? method !== 'GET' : origin !== `http://${host}`)
    return 'Only the dashboard itself may ask this.';
  const { pathname } = new URL(url);
  if (pathname !== PROOF_PATH && !isSecret(pathname.split('/')[1] ?? '', secret))
    return 'Open the whole address that "arbiter ui" printed.';
  return undefined;
}

function headersFor({ nonce }: KeptAccess): Record<string, string> {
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

export function guard(access: KeptAccess): MiddlewareHandler {
  return async (context, next) => {
    for (const [name, value] of Object.entries(headersFor(access))) context.header(name, value);
    const refusal = refusalOf(context.req.raw, access);
    return refusal === undefined ? next() : context.text(`${refusal}\n`, 403);
  };
}
