// Connects a solution to its peer. The solution runs under its own supervisor, with its own limits and stderr, and
// the peer gets only its stdin and stdout, through a socket.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { NO_BYTES } from '../../../common/bytes.ts';
import { type Exit, type Launch, type Launcher, LaunchError } from '../../process/launcher.ts';
import { withTemporaryFolder } from '../../system/temporary-folder.ts';

export interface Peer<PeerExit> {
  /** Runs the peer, which must connect to the socket in `folder`. The folder above is private to the peer. */
  run(folder: string): Promise<PeerExit>;
  /** The error message for a peer that ended without connecting. */
  whyUnconnected(exit: PeerExit): string | undefined;
}

export interface SolutionLaunch {
  launcher: Launcher;
  launch: Launch;
  temporaryFolder: string;
}

/** Launches the solution, runs the peer once the socket is ready, and waits for both. */
export function runWithPeer<PeerExit>(
  { launcher, launch, temporaryFolder }: SolutionLaunch,
  peer: Peer<PeerExit>,
  signal: AbortSignal,
): Promise<{ solution: Exit; peer: PeerExit }> {
  return withTemporaryFolder(temporaryFolder, async (privateFolder) => {
    signal.throwIfAborted();
    const folder = path.join(privateFolder, 'work');
    fs.mkdirSync(folder);
    const stop = new AbortController();
    const cancel = (): void => stop.abort(signal.reason);
    signal.addEventListener('abort', cancel);
    let onListening = (): void => {};
    const listening = new Promise<void>((resolve) => (onListening = resolve));
    const solution = launcher.launch({ ...launch, input: NO_BYTES, folder, onListening }, stop.signal);
    const ended = solution.catch(() => {});
    try {
      await Promise.race([listening, solution]);
      const exit = await peer.run(folder);
      signal.throwIfAborted();
      // The supervisor removes the socket when the peer connects.
      if (fs.existsSync(path.join(folder, 'socket'))) throw new LaunchError(peer.whyUnconnected(exit));
      return { solution: await solution, peer: exit };
    } finally {
      stop.abort();
      signal.removeEventListener('abort', cancel);
      await ended;
    }
  });
}
