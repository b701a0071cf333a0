// Chooses the port and the secret: those of the last start where that is safe, and otherwise new ones.
import { randomBytes } from 'node:crypto';
import type { Server } from 'node:http';
import { keepAccess, type KeptAccess, keptAccess } from '../../api/index.ts';
import { optionError } from '../../common/errors/user-error.ts';
import { knowsPeers } from '../../common/loopback-peer.ts';
import { listenOnLoopback, type LoopbackServer } from '../../common/loopback-server.ts';

function newSecret(): string {
  return randomBytes(16).toString('hex');
}

/**
 * While the dashboard is down, another user can take its port and learn the secret from an old link. So a secret is
 * used again only where the system tells who connects, and never once its port has been found taken.
 */
export async function listenWithAccess(
  server: Server,
  root: string,
  asked: number | undefined,
): Promise<LoopbackServer & { access: KeptAccess }> {
  const listen = (port: number): Promise<LoopbackServer> =>
    listenOnLoopback(server, port, (message) =>
      optionError('port', message, 'Choose another, or 0 for any free one.'),
    );
  const kept = keptAccess(root);
  const listening = await (asked === undefined && kept
    ? listen(kept.access.port).catch(() => listen(0))
    : listen(asked ?? 0));
  const { port } = listening;
  const lasts = knowsPeers(port);
  const isSame = lasts && kept?.access.port === port;
  const access = isSame ? kept.access : { port, secret: newSecret(), nonce: newSecret() };
  // A second dashboard does not take the first one's address from it.
  if (lasts && (isSame || !kept?.isInUse)) keepAccess(root, access);
  return { ...listening, access };
}
