// Any user can read a browser's command line. So it is given an address that leads to the secret one only once, only
// for a short time, and only for this user.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import open from 'open';

const VALID_MS = 120_000;

/** Linux lists each connection's owner. Root may be a relay, as for a Windows browser under WSL. */
function isAnotherUsers({ remotePort = 0, localPort = 0 }: Socket): boolean {
  const [from, to] = [remotePort, localPort].map((port) => port.toString(16).toUpperCase().padStart(4, '0'));
  const lines = ['/proc/net/tcp', '/proc/net/tcp6']
    .filter(existsSync)
    .flatMap((file) => readFileSync(file, 'utf8').split('\n'));
  return lines.some((line) => {
    const [, local, remote, , , , , owner] = line.trim().split(/\s+/);
    return (
      local?.endsWith(`:${from}`) &&
      remote?.endsWith(`:${to}`) &&
      ![0, process.getuid?.()].includes(Number(owner))
    );
  });
}

async function oneTimeAddress(url: string): Promise<string> {
  const ticket = `/${randomBytes(16).toString('hex')}`;
  let isSpent = false;
  const server = createServer((request, response) => {
    const isValid = !isSpent && request.url === ticket && !isAnotherUsers(request.socket);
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
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}${ticket}`;
}

/** Where there is no browser, as over ssh, the address that was printed is all that the user needs. */
export async function openBrowser(url: string): Promise<void> {
  const opener = await oneTimeAddress(url)
    .then(open)
    .catch(() => undefined);
  opener?.on('error', () => {});
}
