import chalk from 'chalk';
import type { Check } from '../../common/checklist.ts';
import { plural } from '../../common/text/wording.ts';
import { table } from './layout/table.ts';

function mark({ status }: Check): string {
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
  const having = (wanted: Check['status']): string[] =>
    checks.filter(({ status }) => status === wanted).map(({ name }) => name);
  const [failed, warned] = [having('fail'), having('warn')];
  if (failed.length > 0)
    return `${chalk.red.bold('NO-GO:')} ${label} is not safe to submit. It fails on: ${failed.join(', ')}.`;
  const caution = warned.length > 0 ? `, with ${plural(warned.length, 'warning')}: ${warned.join(', ')}` : '';
  return `${chalk.green.bold('GO:')} ${label} is safe to submit${caution}.`;
}
