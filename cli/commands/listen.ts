import { once } from 'node:events';
import * as path from 'node:path';
import { plural, printable } from '../../common/printable.ts';
import { displayPath } from '../../runner/files.ts';
import { parseOffer, type Received, saveOffer } from '../../runner/setup/companion/problem.ts';
import { listenOn } from '../../runner/setup/companion/server.ts';
import { openWorkspace } from '../../runner/workspace/workspace.ts';
import { ExitCode } from '../exit-code.ts';
import { watchForInterrupt } from '../interrupt.ts';
import { print, printError, printJson } from '../output.ts';

interface ListenOptions {
  port: number;
  json?: boolean;
}

export async function main({ port, json }: ListenOptions): Promise<ExitCode> {
  const { root, casesFolder } = openWorkspace();
  const say = (line: string): void => print(printable(line), json ? process.stderr : process.stdout);
  const problems: Received[] = [];
  const stopped = once(watchForInterrupt().signal, 'abort');
  const listener = await listenOn(port, {
    async receive(body) {
      const received = await saveOffer(root, parseOffer(body));
      const folder = displayPath(path.join(casesFolder, received.problem));
      problems.push(received);
      say(
        received.isNew
          ? `Received ${folder}: ${plural(received.cases, 'case')}`
          : `${folder} is here already`,
      );
      for (const note of received.notes) say(`note: ${note}`);
    },
    turnedDown: printError,
  });
  say(
    `Listening on port ${listener.port}, for ${displayPath(casesFolder)}/. Click Competitive Companion's green plus; Ctrl-C ends.`,
  );
  await stopped;
  await listener.close();
  if (json) printJson({ port: listener.port, problems });
  return ExitCode.interrupted;
}
