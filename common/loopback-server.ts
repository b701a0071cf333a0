import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface LoopbackServer {
  port: number;
  close: () => Promise<void>;
}

/** Port 0 picks a free one. Web pages can reach loopback too, so the server must still check Host and Origin. */
export async function listenOnLoopback(
  server: Server,
  port: number,
  portError: (message: string) => Error,
): Promise<LoopbackServer> {
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: NodeJS.ErrnoException) => {
    const reason = error.code === 'EADDRINUSE' ? 'it is in use' : error.message;
    throw portError(`cannot listen on port ${port}: ${reason}`);
  });
  const close = async (): Promise<void> => {
    const closed = once(server.close(), 'close');
    server.closeAllConnections();
    await closed;
  };
  return { port: (server.address() as AddressInfo).port, close };
}
