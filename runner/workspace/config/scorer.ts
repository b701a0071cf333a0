// From `[scorer]`, `[generator]` and `[validator]` to what runs them.
import { inContext, UserError } from '../../../common/errors/user-error.ts';
import { type CheckerSpec, type ScorerSpec, type ToolSpec, uses } from '../../../model/problem/tool-spec.ts';
import { isBuiltIn } from '../../../scorer/kinds.ts';
import { type Protocol, STANDARD_ARGUMENTS } from '../../../scorer/replies/index.ts';
import { compileScorePattern } from '../../../scorer/replies/score-line.ts';
import { describeTool, type ToolConfig, type ToolHome } from '../../programs/tools/describe.ts';
import { describeModule } from '../../programs/tools/module.ts';
import type { ScorerConfig, ValidatorConfig } from './schema.ts';

const CHECKER_KEYS = ['source', 'args', 'command', 'interactive', 'time_limit', 'needs_answer'];
const KEYS_OF: Record<string, string[] | undefined> = {
  tokens: ['case_sensitive', 'space_sensitive', 'abs_tolerance', 'rel_tolerance'],
  module: ['path'],
  'self-reported': ['pattern', 'fail_score', 'comma'],
  testlib: [...CHECKER_KEYS, 'checker', 'full_score'],
  kattis: [...CHECKER_KEYS, 'passes', 'accept_score'],
  'exit-code': CHECKER_KEYS,
  'score-line': [...CHECKER_KEYS, 'pattern', 'fail_score', 'comma', 'rejects_without_score'],
};
const CHECKER_PLACEHOLDERS = ['input', 'output', 'answer', 'seed', 'solution', 'dir'];

function describeChecker(
  kind: Protocol['kind'],
  config: ScorerConfig,
  home: ToolHome,
  isScored: boolean,
): CheckerSpec {
  const { pattern, fail_score: failScore, interactive } = config;
  const describe = (name: string, toolConfig: ToolConfig): ToolSpec =>
    describeTool(
      toolConfig,
      { name, standardArguments: STANDARD_ARGUMENTS[kind], placeholders: CHECKER_PLACEHOLDERS },
      home,
    );
  const tool = describe('checker', config);
  const role = uses(tool, 'solution') ? 'tester' : interactive ? 'interactor' : 'checker';
  if (config.checker !== undefined && role !== 'interactor')
    throw new UserError('config', '`checker` goes with `interactive = true`; otherwise use `source`');
  return {
    kind,
    ...(kind === 'score-line' && {
      pattern,
      failScore,
      comma: config.comma,
      rejectsWithoutScore: config.rejects_without_score,
    }),
    ...(kind === 'testlib' && { fullScore: config.full_score }),
    ...(kind === 'kattis' && { acceptScore: config.accept_score }),
    tool: { ...tool, name: role },
    role,
    passes: config.passes,
    checker:
      config.checker === undefined
        ? null
        : describe('checker', { source: config.checker, time_limit: config.time_limit }),
    needsAnswer: config.needs_answer ?? (role === 'checker' && !isScored && uses(tool, 'answer')),
  };
}

export function describeScorer(config: ScorerConfig, home: ToolHome, isScored: boolean): ScorerSpec {
  const { kind = 'tokens', ...options } = config;
  const stray = Object.keys(options).find((key) => !KEYS_OF[kind]?.includes(key));
  if (stray !== undefined) throw new UserError('config', `the kind "${kind}" has no key "${stray}"`);
  const { pattern } = config;
  if (pattern !== undefined) inContext('pattern', () => compileScorePattern(pattern));
  if (kind === 'self-reported') {
    if (!isScored)
      throw new UserError('config', 'the kind "self-reported" needs an objective, "max" or "min"');
    return { kind, pattern, failScore: config.fail_score, comma: config.comma };
  }
  if (kind === 'tokens') {
    return {
      kind,
      caseSensitive: config.case_sensitive ?? true,
      spaceSensitive: config.space_sensitive || undefined,
      absTolerance: config.abs_tolerance,
      relTolerance: config.rel_tolerance,
    };
  }
  if (kind === 'exact' || isBuiltIn(kind)) return { kind };
  if (kind !== 'module') return describeChecker(kind, config, home, isScored);
  if (config.path === undefined) throw new UserError('config', 'the kind "module" needs `path`');
  return describeModule(home.folder, config.path, home.contents);
}

function isSet({ source, command, args }: ToolConfig): boolean {
  return (source ?? command ?? args) !== undefined;
}

export function describeGenerator(config: ToolConfig, home: ToolHome): ToolSpec | null {
  return isSet(config)
    ? describeTool(
        config,
        { name: 'generator', standardArguments: ['{seed}'], placeholders: ['seed', 'seeds', 'dir'] },
        home,
      )
    : null;
}

export function describeValidator(config: ValidatorConfig, home: ToolHome, name: string): ToolSpec | null {
  if (!isSet(config)) return null;
  const tool = describeTool(config, { name, standardArguments: [], placeholders: ['input'] }, home);
  return { ...tool, validExitCode: config.valid_exit_code };
}
