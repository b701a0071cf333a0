// A real `arbiter ui` in a user's folder.
import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import type { Activity } from '../../reports/progress/activity.ts';
import type { LiveUpdate } from '../../ui/protocol.ts';
import { Folder, type WhenDone } from './folder.ts';

export const SHELL = 'jobs = 1\n[languages.shell]\nextensions = [".sh"]\nrun = ["sh", "{source}"]\n';

/** Its score on case N is `body`, a shell expression in `n`. */
export function scoring(body: string, before = '') {
  return `read n\n${before}\necho "working on $n" >&2\necho "log of $n" > log.txt\necho $((${body}))\n`;
}

/** A scored problem of shell scripts, which need no compiler. The score is the number that is printed. */
export function marathon(cases: number, config = '') {
  return new Folder({
    'arbiter.toml': SHELL,
    'cases/m/problem.toml': `objective = "max"\ntime_limit = "100s"\nfeatures = ["N"]\nkeep_files = ["log.txt"]\n[scorer]\nkind = "score-line"\ncommand = ["sh", "score.sh", "{output}"]\n${config}`,
    'cases/m/score.sh': 'echo "Score = $(cat "$1")"\n',
    'solutions/m/a.sh': scoring('1000 + n'),
    ...Object.fromEntries(Array.from({ length: cases }, (_, n) => [`cases/m/c${n + 1}.in`, `${n + 1}\n`])),
  });
}

/** A line of shell that waits until the folder has the file `go`, or for as long as a test may take. */
export function untilGo(folder: Folder) {
  return `for i in $(seq 1800); do [ -e ${folder.path('go')} ] && break; sleep 0.1; done`;
}

export async function startDashboard(folder: Folder, whenDone: WhenDone = onTestFinished) {
  const server = folder.start('ui --no-open');
  whenDone(async () => {
    server.kill();
    await server;
  });
  const [address] = (await once(createInterface(server.stdout), 'line')) as [string];
  const { origin } = new URL(address);

  /** Unlike `fetch`, it sends any Host and Origin that it is given. */
  const open = async (name: string, body?: unknown, headers: Record<string, string> = {}) => {
    const method = body === undefined ? 'GET' : 'POST';
    const sent = request(new URL(name, address), { method, headers, agent: false });
    sent.end(typeof body === 'object' ? JSON.stringify(body) : body);
    return ((await once(sent, 'response')) as [IncomingMessage])[0];
  };
  const send = async (...asked: Parameters<typeof open>) => {
    const response = await open(...asked);
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
  return {
    server,
    address,
    origin,
    send,
    post: (name: string, body: unknown) => send(`api/${name}`, body, { origin }),
    /** The oldest first. */
    activities: async (): Promise<Activity[]> => {
      const response = await open('api/live');
      const [line] = (await once(
        createInterface(response).on('error', () => {}),
        'line',
      )) as [string];
      response.destroy();
      return (JSON.parse(line.slice('data: '.length)) as LiveUpdate).changed.toReversed();
    },
  };
}
