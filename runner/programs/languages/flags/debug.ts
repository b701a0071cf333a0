// Adapts a language for `--debug`: LOCAL is defined, the judge's macros are not, and checks are on.
import type { ConfiguredLanguage } from '../index.ts';
import { definesJudgesMacro } from './judge.ts';

const C_FLAGS = ['-UONLINE_JUDGE', '-DLOCAL', '-Wall', '-Wextra', '-Wshadow'];

/** These flags follow the user's own. */
const FLAGS: Record<string, string[]> = {
  c: C_FLAGS,
  cpp: C_FLAGS,
  csharp: ['-define:LOCAL', '-define:DEBUG', '-checked+', '-debug'],
  java: ['-Xlint:all', '-g'],
  rust: ['--cfg=LOCAL', '-Cdebug-assertions=on', '-Coverflow-checks=on', '-g'],
};

const isKept = (word: string): boolean => !definesJudgesMacro(word);

export function forDebugging(language: ConfiguredLanguage): ConfiguredLanguage {
  const { id, flags, build, run, variables } = language;
  const [runner = '', ...runArguments] = run;
  const added = FLAGS[id] ?? [];
  return {
    ...language,
    flags: build.includes('{flags}') ? [...flags.filter(isKept), ...added] : flags,
    build: build.includes('{flags}') || added.length === 0 ? build : [...build, ...added],
    run: runner === 'java' ? [runner, '-ea', '-DLOCAL=true', ...runArguments.filter(isKept)] : run,
    variables: { ...variables, LOCAL: '1', RUST_BACKTRACE: '1' },
  };
}
