import { Command } from 'commander';
import { Core } from '../api/session/core.ts';
import { UserError } from '../common/errors/user-error.ts';
import { hidePasswords } from '../common/text/passwords.ts';
import manifest from '../package.json' with { type: 'json' };
import { COMMANDS } from './command-list.ts';
import type { ExitCode } from './exit-code.ts';
import { flags } from './flags.ts';
import { invocation } from './invocation.ts';

function moveTo(folder: string): void {
  try {
    process.chdir(folder);
    invocation.push('-C', folder);
  } catch {
    throw new UserError('invalid-option', `-C: there is no folder ${folder} to enter`);
  }
}

export function createProgram(setExitCode: (code: ExitCode) => void, firstWord?: string): Command {
  const program = new Command('arbiter')
    .description(manifest.description)
    .version(manifest.version)
    .option('-C <dir>', 'act as if started in this folder')
    .configureOutput({ outputError: (text, write) => write(hidePasswords(text)) })
    .exitOverride();

  // Setting up every command's flags takes as long as judging a small case. Only `completion` needs them all.
  const named = COMMANDS.filter(({ usage }) => usage.split(' ')[0] === firstWord);
  for (const definition of named.length > 0 && firstWord !== 'completion' ? named : COMMANDS) {
    const command = program.command(definition.usage).description(definition.summary);
    for (const option of [...definition.own, ...definition.shared.map((name) => flags[name]())])
      command.addOption(option);
    command.addHelpText(
      'after',
      `\nExamples:\n${definition.examples.map((example) => `  arbiter ${example}`).join('\n')}`,
    );
    command.action(async (...args: unknown[]) => {
      const { C: folder } = program.opts<{ C?: string }>();
      if (folder !== undefined) moveTo(folder);
      const { main } = await definition.load();
      setExitCode(await main(new Core({ cwd: process.cwd(), env: process.env }), ...(args as never[])));
    });
  }
  return program;
}
