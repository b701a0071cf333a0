// A package for "print a + b" whose programs are all shell scripts, so that nothing has to be compiled.
import type { Files } from '../folder.ts';

export const CURRENT = 'problem_format_version: 2025-09\n';
export const ADD = 'read a b; echo $((a + b))\n';
/** Takes one line of two numbers below 100, and nothing else. */
export const STRICT_VALIDATOR = `[[ "$(cat; echo .)" =~ ^[1-9][0-9]?\\ [1-9][0-9]?$'\\n'\\.$ ]] && exit 42\necho "not two small numbers" >&2; exit 43\n`;

export function sumCase(name: string, a: number, b: number): Files {
  return { [`data/${name}.in`]: `${a} ${b}\n`, [`data/${name}.ans`]: `${a + b}\n` };
}

export const SHELL_PACKAGE: Files = {
  'problem.yaml': `${CURRENT}limits: {time_limit: 30}`,
  'input_validators/small.sh': STRICT_VALIDATOR,
  'submissions/accepted/add.sh': ADD,
  ...sumCase('sample/1', 1, 2),
  ...sumCase('secret/1', 3, 4),
  ...sumCase('secret/2', 40, 2),
  ...sumCase('secret/3', 5, 6),
};
