// Any user can read a browser's command line. So it is given an address that leads to the secret one only once, only
// for a short time, and only for this user.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import open from 'open';
import { isAnotherUsers } from '../../common/loopback-peer.ts';

const VALID_MS = 120_000;

async function oneTimeAddress(url: string): Promise<string> {
  const ticket = `/${randomBytes(16).toString('hex')}`;
  let isSpent = false;
  const portOf = (): number => (server.address() as AddressInfo | null)?.port ?? 0;
  const server = createServer((request, response) => {
    const isValid = !isSpent && request.url === ticket && !isAnotherUsers(request.socket, portOf());
    isSpent ||= isValid;
    response.writeHead(isValid ? 302 : 403, {
      Connection: 'close',
      'Cache-Control': 'no-store',
      ...(isValid && { Location: url }),
    });
    response.end(isValid ? '' : 'Open the address that arbiter printed.\n');
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  server.on('connection', (socket) => socket.unref());
  setTimeout(() => server.close(), VALID_MS).unref();
  return `http://127.0.0.1:${portOf()}${ticket}`;
}

/** Where there is no browser, as over ssh, the address that was printed is all that the user needs. */
export async function openBrowser(url: string): Promise<void> {
  const opener = await oneTimeAddress(url)
    .then(open)
    .catch(() => undefined);
  opener?.on('error', () => {});
}
