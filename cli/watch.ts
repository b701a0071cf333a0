// `--watch`: runs a command again on every save, cancelling the one under way.
import { once } from 'node:events';
import * as path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import chalk from 'chalk';
import { watch } from 'chokidar';
import { UserError } from '../common/user-error.ts';
import type { Entry } from '../runner/entry.ts';
import { type Context, withContext } from './context.ts';
import { ExitCode } from './exit-code.ts';
import { watchForInterrupt } from './interrupt.ts';
import { print, printError } from './output.ts';
import { findAll, type SolutionFlags } from './solutions.ts';

// An editor may save in several steps.
const SETTLE_MS = 60;
const MAX_CASES_WATCHED = 200;
const CASE_FILE = /\.(in|out|ans|a|txt)$/i;
const CLEAR_SCREEN = '\x1b[2J\x1b[H';

function filesOf({ path: source, version, setup }: Entry, root: string): string[] {
  const file = path.resolve(root, source);
  const includes = [...version.includes.keys()].map((include) => path.resolve(path.dirname(file), include));
  return [file, ...includes, path.resolve(root, setup.casesFolder, 'problem.toml')];
}

function whenAborted(signal: AbortSignal): Promise<unknown> {
  return signal.aborted ? Promise.resolve() : once(signal, 'abort');
}

export async function runOnEverySave(
  names: string[],
  flags: SolutionFlags & { saveOutputs?: string },
  command: (context: Context) => Promise<ExitCode>,
): Promise<ExitCode> {
  const { root, files } = await withContext((context) => ({
    root: context.workspace.root,
    files: new Set(findAll(context, names, flags).map(({ file }) => file)),
  }));
  files.add(path.join(root, 'arbiter.toml'));
  const folders = new Set([...files].map((file) => path.dirname(file)));
  const caseFolders = new Set<string>();
  // Their folders, because an editor often replaces a file and does not write to it.
  const watcher = watch([...folders], {
    ignoreInitial: true,
    depth: 0,
    ignored: (file) =>
      !files.has(file) &&
      !folders.has(file) &&
      !(caseFolders.has(path.dirname(file)) && CASE_FILE.test(file)),
  });
  await once(watcher, 'ready');
  const follow = (entries: Entry[]): void => {
    // Saved outputs could be taken for answers, and start a run for ever.
    const withFewCases =
      flags.saveOutputs === undefined
        ? entries.filter(({ plan }) => plan.cases.length <= MAX_CASES_WATCHED)
        : [];
    for (const { setup } of withFewCases) caseFolders.add(path.resolve(root, setup.casesFolder));
    for (const file of entries
      .flatMap((entry) => filesOf(entry, root))
      .filter((known) => !files.has(known))) {
      files.add(file);
      folders.add(path.dirname(file));
      watcher.add(path.dirname(file));
    }
  };

  const interrupt = watchForInterrupt();
  let saved = new AbortController();
  watcher.on('all', () => saved.abort());
  try {
    while (!interrupt.signal.aborted) {
      saved = new AbortController();
      const cancel = AbortSignal.any([saved.signal, interrupt.signal]);
      if (process.stdout.isTTY) process.stdout.write(CLEAR_SCREEN);
      try {
        await withContext((context) => command(Object.assign(context, { watch: { cancel, follow } })));
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        printError(error);
      }
      if (!cancel.aborted) print(chalk.dim('\nWatching for a save. Ctrl-C ends.'), process.stderr);
      await whenAborted(cancel);
      await setTimeout(SETTLE_MS);
    }
  } finally {
    interrupt.stopWatching();
    await watcher.close();
  }
  return ExitCode.interrupted;
}
