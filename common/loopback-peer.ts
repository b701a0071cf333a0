// Who is at the other end of a connection on loopback. Linux lists each socket's owner, and other systems tell nothing.
import { existsSync, readFileSync } from 'node:fs';
import type { Socket } from 'node:net';

const ESTABLISHED = '01';

/** The sockets on this local port, each with the port that it is connected to. */
function socketsOn(port: number): { peerPort: number; isOpen: boolean; owner: number }[] {
  const portOf = (address = ''): number => Number.parseInt(address.slice(-4), 16);
  return ['/proc/net/tcp', '/proc/net/tcp6']
    .filter(existsSync)
    .flatMap((file) => readFileSync(file, 'utf8').split('\n'))
    .flatMap((line) => {
      const [, local, remote, state, , , , owner] = line.trim().split(/\s+/);
      return portOf(local) === port
        ? { peerPort: portOf(remote), isOpen: state === ESTABLISHED, owner: Number(owner) }
        : [];
    });
}

/** Whether the system tells who connects to the server that listens on this port. */
export function knowsPeers(port: number): boolean {
  return socketsOn(port).length > 0;
}

/** Root may be a relay, as for a Windows browser under WSL. A closed socket is listed as root's, so it never passes. */
export function isAnotherUsers({ remotePort }: Socket, port: number): boolean {
  const theirs = socketsOn(remotePort ?? 0).filter(({ peerPort }) => peerPort === port);
  if (theirs.length > 0)
    return theirs.some(({ isOpen, owner }) => !isOpen || ![0, process.getuid?.()].includes(owner));
  // A peer that is not listed has either reset the connection, or is on the host of this virtual machine.
  const ours = socketsOn(port);
  return ours.length > 0 && !ours.some(({ peerPort, isOpen }) => peerPort === remotePort && isOpen);
}
