import * as path from 'node:path';
import { whenAborted } from '../../common/async/when-aborted.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { parseMessage } from '../../import/companion/message.ts';
import { saveProblem } from '../../import/companion/problem.ts';
import { listenOn } from '../../import/companion/server.ts';
import { checkedTemplates, startSolutions } from '../../import/companion/source.ts';
import { errorJson } from '../../reports/json/errors.ts';
import type { ListenDocument } from '../../reports/json/types/documents.ts';
import type { ReceivedProblemJson } from '../../reports/json/types/parts.ts';
import type { Checked } from '../options/index.ts';
import { forCaller, type Scope } from '../scope/scope.ts';

/** The problem is kept even if its source cannot be written. */
async function sourcesFor(scope: Scope, problem: string): Promise<string[]> {
  try {
    return (await startSolutions(scope.workspace, problem)).map((file) => scope.display(file));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    scope.warn(error.message);
    return [];
  }
}

export async function perform(scope: Scope, { port }: Checked<'listen'>): Promise<ListenDocument> {
  const { casesFolder } = scope.workspace;
  const templates = checkedTemplates(scope.workspace).map((file) => scope.display(file));
  const problems: ReceivedProblemJson[] = [];
  const listener = await listenOn(port, {
    async receive(body) {
      const saved = await saveProblem(scope.workspace, parseMessage(body));
      const received = { ...saved, sources: await sourcesFor(scope, saved.problem) };
      problems.push(received);
      scope.emit({
        type: 'problem-received',
        folder: scope.display(path.join(casesFolder, received.problem)),
        ...received,
      });
    },
    refused: (error) =>
      scope.emit({ type: 'problem-refused', error: errorJson(forCaller(error, scope.cwd)) }),
  });
  scope.emit({ type: 'listening', port: listener.port, folder: scope.display(casesFolder), templates });
  await whenAborted(scope.signal);
  await listener.close();
  return { schema: 1, port: listener.port, problems };
}
