// Runs a solution interactively with a person, whose input reaches it as they type.
import type { Writable } from 'node:stream';
import { execa } from 'execa';
import type { Exit, Launch, Launcher } from '../process/launcher.ts';
import type { ExecutionEnvironment, LocalMachine } from '../programs/local-machine.ts';
import { temporaryFolder } from '../system/host.ts';
import { type Meeting, meet, withMeetingFolder } from './conversation.ts';

interface ByHand {
  input: AsyncIterable<Uint8Array>;
  /** The supervisor's executable, which also serves as the proxy for the solution. */
  supervisor: string;
}

/** Forwards and records the input. `pipeline` would wait for another line after the solution has ended. */
async function passOn(input: ByHand['input'], solution: Writable, typed: Buffer[]): Promise<void> {
  for await (const chunk of input) {
    if (!solution.writable) return;
    const bytes = Buffer.from(chunk);
    typed.push(bytes);
    await new Promise((resolve) => solution.write(bytes, resolve));
  }
  solution.end();
}

async function play({ input, supervisor }: ByHand, meeting: Meeting, signal: AbortSignal): Promise<Exit> {
  const typed: Buffer[] = [];
  const unreadable = new AbortController();
  const talk = async (): Promise<void> => {
    // The proxy is detached, so that only arbiter gets Ctrl-C. Output is shown through `onOutput` instead.
    const peer = execa(supervisor, ['--solution', meeting.folder], {
      stdout: 'ignore',
      detached: true,
      reject: false,
    });
    peer.stdin.on('error', () => {});
    passOn(input, peer.stdin, typed).catch((error: unknown) => unreadable.abort(error));
    await peer;
  };
  const { solution } = await meet(
    meeting,
    talk,
    AbortSignal.any([signal, unreadable.signal]),
    () => 'cannot pass the input on to the solution',
  );
  return { ...solution, typed: Buffer.concat(typed) };
}

/** Returns a launcher with no wall-time limit, as a person may take any time to type. */
export function byHandLauncher(
  { supervisor, host }: LocalMachine,
  { launcher }: ExecutionEnvironment,
  input: ByHand['input'],
): Launcher {
  if ('missing' in supervisor) throw new Error('input by hand was planned without a supervisor');
  const byHand = { input, supervisor: supervisor.path };
  return {
    launch(given: Launch, signal: AbortSignal) {
      const launch = { ...given, limits: { ...given.limits, wallMs: 0 }, maxSupervisors: undefined };
      return withMeetingFolder(temporaryFolder(host), (folder) =>
        play(byHand, { launcher, launch, folder }, signal),
      );
    },
    close: () => launcher.close(),
  };
}
