// `--param` as `tune` reads it: ranges and lists to search, and single values to hold.
import { inContext, UserError } from '../../../common/errors/user-error.ts';
import { parseDecimal } from '../../../common/text/decimal.ts';
import { quote } from '../../../common/text/printable.ts';
import type { Params } from '../../../model/runs/params.ts';
import type { TunedParam, ParamRange } from '../../../model/runs/tuning.ts';
import { splitParam, splitValues } from './params.ts';

const RANGE = /^(.*?[^.])\.\.(.*?)(?::(.*))?$/s;
// Within these bounds, a value can be rounded and printed without losing its digits.
const LARGEST_BOUND = 1e20;
const SMALLEST_BOUND = 1e-100;
const NARROWEST = 1e-12;
const FORMS = 'Write a range like 0.1..1, 1..1000 or 1..1000:log.';

/** A value with a slash is a path, which may hold two dots as well. */
function looksLikeRange(value: string): boolean {
  return value.includes('..') && !value.includes('/');
}

function parseRange(name: string, text: string): ParamRange {
  const [, from = '', to = '', scale] = RANGE.exec(text) ?? [];
  const [low, high] = [parseDecimal(from), parseDecimal(to)];
  if (low === undefined || high === undefined || text.includes('...'))
    throw new UserError('invalid-value', `expected a number on each side of "..", got ${quote(text)}`, FORMS);
  if (scale !== undefined && scale !== 'log')
    throw new UserError('invalid-value', `there is no scale ${quote(scale)}`, FORMS);
  if (low > high)
    throw new UserError('invalid-value', `the range ${text} runs backwards`, `Write ${to}..${from}`);
  if (low === high)
    throw new UserError('invalid-value', `the range ${text} is empty`, `To hold it, write ${name}=${from}`);
  const sizes = [low, high].filter((bound) => bound !== 0).map(Math.abs);
  if (Math.max(...sizes) > LARGEST_BOUND || Math.min(...sizes) < SMALLEST_BOUND)
    throw new UserError('invalid-value', `a bound must be 0, or from 1e-100 to 1e20 in size, got ${text}`);
  if (high - low < NARROWEST * Math.max(...sizes))
    throw new UserError('invalid-value', `the range ${text} is too narrow`);
  if (scale === 'log' && low <= 0 && high >= 0)
    throw new UserError(
      'invalid-value',
      `a log scale cannot reach 0, as ${text} does`,
      'Move that bound, or leave out :log.',
    );
  const isWhole = !`${from}${to}`.includes('.') && Number.isInteger(low) && Number.isInteger(high);
  return { name, kind: isWhole ? 'integer' : 'real', low, high, log: scale === 'log' };
}

export function parseSpace(settings: string[]): { space: TunedParam[]; fixed: Params } {
  const space: TunedParam[] = [];
  const fixed: Params = {};
  const names = new Set<string>();
  for (const { name, value } of settings.map(splitParam)) {
    if (names.has(name)) throw new UserError('invalid-value', `${name} is given twice`);
    names.add(name);
    const choices = splitValues(name, value);
    const [only = ''] = choices;
    if (choices.length > 1 && choices.some(looksLikeRange))
      throw new UserError(
        'invalid-value',
        `${name}: a list cannot hold a range`,
        'Give one range, or list each value.',
      );
    if (choices.length > 1) space.push({ name, kind: 'choice', choices });
    else if (looksLikeRange(only)) space.push(inContext(name, () => parseRange(name, only)));
    else fixed[name] = only;
  }
  return { space, fixed };
}
