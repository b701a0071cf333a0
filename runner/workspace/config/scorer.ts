// From `[scorer]`, `[generator]` and `[validator]` to what runs them.
import { inContext, UserError } from '../../../common/errors/user-error.ts';
import { type CheckerSpec, type ScorerSpec, type ToolSpec, uses } from '../../../model/problem/tool-spec.ts';
import { fieldOf, type KindSettings } from '../../../scorer/kind-entry.ts';
import {
  kindOf,
  type CheckerProtocol,
  type InProcessScorerSpec,
  SCORER_KINDS,
} from '../../../scorer/kinds.ts';
import { describeTool, type ToolConfig, type ToolHome } from '../../programs/tools/describe.ts';
import { describeModule } from '../../programs/tools/module.ts';
import type { ValidatorConfig } from './schema.ts';
import type { ScorerConfig } from './scorer-schema.ts';

const CHECKER_KEYS = ['source', 'args', 'command', 'interactive', 'time_limit', 'needs_answer'];

const CHECKER_PLACEHOLDERS = ['input', 'output', 'answer', 'seed', 'solution', 'dir'];
const GENERATOR = {
  name: 'generator',
  standardArguments: ['{seed}'],
  placeholders: ['seed', 'seeds', 'dir'],
};

function describeChecker(
  protocol: CheckerProtocol,
  config: ScorerConfig,
  home: ToolHome,
  isScored: boolean,
): CheckerSpec {
  const { standardArguments } = SCORER_KINDS[protocol.kind];
  const describe = (name: string, toolConfig: ToolConfig): ToolSpec =>
    describeTool(toolConfig, { name, standardArguments, placeholders: CHECKER_PLACEHOLDERS }, home);
  const tool = describe('checker', config);
  const role = uses(tool, 'solution') ? 'tester' : config.interactive ? 'interactor' : 'checker';
  if (config.checker !== undefined && role !== 'interactor')
    throw new UserError('config', '`checker` goes with `interactive = true`; otherwise use `source`');
  return {
    ...protocol,
    tool: { ...tool, name: role },
    role,

    checker:
      config.checker === undefined
        ? null
        : describe('checker', { source: config.checker, time_limit: config.time_limit }),
    needsAnswer: config.needs_answer ?? (role === 'checker' && !isScored && uses(tool, 'answer')),
  };
}

/** A kind's own settings as its spec holds them. */
function optionsOf(settings: KindSettings, config: Record<string, unknown>): object {
  const options = Object.entries(settings).map(([key, { default: usual, read }]) => {
    const value = config[key] ?? usual;
    return [fieldOf(key), read && value !== undefined ? inContext(key, () => read(value as never)) : value];
  });
  return Object.fromEntries(options);
}

export function describeScorer(config: ScorerConfig, home: ToolHome, isScored: boolean): ScorerSpec {
  const { kind = 'tokens', ...given } = config;
  const { settings, readReply, takesSecondChecker, isSelfReported } = kindOf({ kind });
  const keys = [
    ...Object.keys(settings),
    ...(readReply ? CHECKER_KEYS : []),
    takesSecondChecker && 'checker',
  ];
  const stray = Object.keys(given).find((key) => !keys.includes(key));
  if (stray !== undefined) throw new UserError('config', `the kind "${kind}" has no key "${stray}"`);
  if (kind === 'module') {
    if (config.path === undefined) throw new UserError('config', 'the kind "module" needs `path`');
    return describeModule(home.folder, config.path, home.contents);
  }
  const spec = { kind, ...optionsOf(settings, given) };
  if (isSelfReported && !isScored)
    throw new UserError('config', `the kind "${kind}" needs an objective, "max" or "min"`);
  return readReply
    ? describeChecker(spec as CheckerProtocol, config, home, isScored)
    : (spec as InProcessScorerSpec);
}

function isSet({ source, command, args }: ToolConfig): boolean {
  return (source ?? command ?? args) !== undefined;
}

export function describeGenerator(config: ToolConfig, home: ToolHome): ToolSpec | null {
  return isSet(config) ? describeTool(config, GENERATOR, home) : null;
}

export function describeValidator(config: ValidatorConfig, home: ToolHome, name: string): ToolSpec | null {
  if (!isSet(config)) return null;
  const tool = describeTool(config, { name, standardArguments: [], placeholders: ['input'] }, home);
  return { ...tool, validExitCode: config.valid_exit_code };
}
