import { Command, Option as Flag } from 'commander';
import { Session } from '../api/index.ts';
import { flagName, UserError } from '../common/errors/user-error.ts';
import { parseDecimal } from '../common/text/decimal.ts';
import { hidePasswords } from '../common/text/passwords.ts';
import {
  type Option,
  type Options,
  pickOptions,
  readOptions,
  refuseConflicts,
} from '../model/options/option.ts';
import { COMMAND_GROUPS, type CommandDefinition, COMMANDS } from './command-list.ts';
import type { ExitCode } from './exit-code.ts';
import { FLAGS } from './flags.ts';
import { invocation } from './output/invocation.ts';
import manifest from '../package.json' with { type: 'json' };

function moveTo(folder: string): void {
  try {
    process.chdir(folder);
    invocation.push('-C', folder);
  } catch {
    throw new UserError('invalid-option', `-C: there is no folder ${folder} to enter`);
  }
}

/** Text that is no number is passed on, for the option's own check to refuse. */
function valueOf({ kind }: Option, word: string, earlier: string[] = []): unknown {
  if (kind === 'list') return [...earlier, word];
  return kind === 'number' ? (parseDecimal(word) ?? word) : word;
}

function flagsOf(name: string, option: Option): Flag[] {
  const { help, short, argument, choices, group = 'Options:', negation } = option;
  if (help === undefined) return [];
  const negated = (text: string): Flag => new Flag(flagName(`no-${name}`), text).helpGroup(group);
  if (option.default === true) return [negated(help)];
  const flag = new Flag(
    `${short ? `-${short}, ` : ''}${flagName(name)}${argument ? ` <${argument}>` : ''}`,
    option.default === undefined ? help : `${help} (default: ${option.default})`,
  );
  if (argument) flag.argParser((word, earlier) => valueOf(option, word, earlier as string[] | undefined));
  flag.argChoices = choices && [...choices];
  return [flag.helpGroup(group).hideHelp(help === ''), ...(negation ? [negated(negation)] : [])];
}

/** The options that the command's arguments stand for. */
function argumentsOf(command: Command, options: Options): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  for (const [at, argument] of command.registeredArguments.entries()) {
    const given = command.processedArgs[at] as string | string[] | undefined;
    const option = options[argument.name()];
    if (given === undefined) continue;
    if (option && typeof given === 'string')
      values[argument.name()] = option.read(valueOf(option, given) as never);
    else values.solutions = [values.solutions ?? [], given].flat();
  }
  return values;
}

function addCommand(
  program: Command,
  definition: CommandDefinition,
  setExitCode: (code: ExitCode) => void,
): void {
  const { usage, summary, options, examples } = definition;
  const flags: Options = Object.fromEntries(definition.flags.map((name) => [name, FLAGS[name]]));
  const all = { ...options, ...flags };
  const command = program.command(usage).description(summary);
  const named = command.registeredArguments.map((argument) => argument.name());
  for (const [name, option] of Object.entries(all))
    if (!named.includes(name)) for (const flag of flagsOf(name, option)) command.addOption(flag);
  command.addHelpText(
    'after',
    `\nExamples:\n${examples.map((example) => `  arbiter ${example}`).join('\n')}`,
  );
  command.action(async () => {
    const { C: folder } = program.opts<{ C?: string }>();
    if (folder !== undefined) moveTo(folder);
    const given = { ...command.opts(), ...argumentsOf(command, all) };
    refuseConflicts(all, given);
    const call = {
      session: new Session({ cwd: process.cwd(), env: process.env }),
      options: pickOptions(options, given) as never,
      flags: readOptions(command.name(), flags, pickOptions(flags, given)),
      program,
    };
    setExitCode(await (await definition.load()).main(call));
  });
}

export function createProgram(setExitCode: (code: ExitCode) => void, firstWord?: string): Command {
  const program = new Command('arbiter')
    .description(manifest.description)
    .version(manifest.version)
    .option('-C <dir>', 'act as if started in this folder')
    .configureOutput({ outputError: (text, write) => write(hidePasswords(text)) })
    // Without their arguments, the commands leave room for their summaries in a narrow terminal.
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .exitOverride();
  // Setting up every command's flags takes as long as judging a small case. Only `completion` needs them all.
  const named = COMMANDS.find(({ usage }) => usage.split(' ')[0] === firstWord && firstWord !== 'completion');
  for (const [heading, definitions] of Object.entries(COMMAND_GROUPS)) {
    program.commandsGroup(heading);
    for (const definition of definitions)
      if (!named || definition === named) addCommand(program, definition, setExitCode);
  }
  return program.helpCommand(true);
}
