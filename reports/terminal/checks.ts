import chalk from 'chalk';
import type { Check } from '../../common/checklist.ts';
import { goOrNoGo } from '../text/validation.ts';
import { table } from './layout/table.ts';

export function mark({ status }: Pick<Check, 'status'>): string {
  return {
    pass: chalk.green('ok'),
    warn: chalk.yellow('warning'),
    fail: chalk.red.bold('FAILED'),
    skip: chalk.dim('skipped'),
  }[status];
}

export function renderChecks(checks: Check[]): string {
  return table(
    checks.flatMap((check) =>
      check.message
        .split('\n')
        .map((line, at) => (at === 0 ? [mark(check), check.name, line] : ['', '', line])),
    ),
    'l',
  );
}

export function renderGoOrNoGo(label: string, checks: Check[]): string {
  const { word, text } = goOrNoGo(label, checks);
  return `${(word === 'GO:' ? chalk.green : chalk.red).bold(word)} ${text}`;
}
