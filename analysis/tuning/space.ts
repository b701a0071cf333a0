// The space of a search. Every range is mapped to positions from 0 to 1, whatever its bounds and scale.
import { memoise } from '../../common/memoise.ts';
import { canonicalJson } from '../../common/text/canonical-json.ts';
import { parseDecimal } from '../../common/text/decimal.ts';
import type { Params } from '../../model/runs/params.ts';
import type { TunedParam, ParamRange } from '../../model/runs/tuning.ts';
import { clamp } from '../statistics/numbers.ts';

const DIGITS = 3;

/** The candidate that sets nothing. */
export const DEFAULTS: Params = {};

// Memoised, so that all of a candidate's results share one key.
export const keyOf = memoise((values: Params): string => canonicalJson(values));

export function isDefaults(values: Params): boolean {
  return Object.keys(values).length === 0;
}

/** A range's ends, half a step wider for whole numbers so that those are drawn as often as the rest. */
function endsOf({ kind, low, high }: ParamRange): [number, number] {
  return kind === 'integer' ? [low - 0.5, high + 0.5] : [low, high];
}

/** The value at a position, rounded to what a person would write, so that what is run is what goes into the source. */
export function valueAt(range: ParamRange, position: number): string {
  const [from, to] = endsOf(range);
  const exact = range.log ? from * (to / from) ** position : from + (to - from) * position;
  const size = Math.min(range.high - range.low, range.log ? Math.abs(exact) : Infinity);
  const grain = 10 ** (Math.floor(Math.log10(size)) + 1 - DIGITS);
  const step = range.kind === 'integer' ? Math.max(1, grain) : grain;
  return String(clamp(Number((Math.round(exact / step) * step).toPrecision(15)), range.low, range.high));
}

export function positionOf(range: ParamRange, values: Params): number {
  const [from, to] = endsOf(range);
  const value = Number(values[range.name]);
  return range.log ? Math.log(value / from) / Math.log(to / from) : (value - from) / (to - from);
}

/** The tuned part of `params`, if it has a value within bounds for every dimension. */
export function pointIn(space: TunedParam[], params: Params): Params | undefined {
  const isInside = space.every((dimension) => {
    const text = params[dimension.name] ?? '';
    if (dimension.kind === 'choice') return dimension.choices.includes(text);
    const value = parseDecimal(text) ?? Number.NaN;
    return value >= dimension.low && value <= dimension.high;
  });
  return isInside ? Object.fromEntries(space.map(({ name }) => [name, params[name] ?? ''])) : undefined;
}

export function describeDimension(dimension: TunedParam): string {
  if (dimension.kind === 'choice') return dimension.choices.join(', ');
  const { kind, low, high, log } = dimension;
  return `${kind === 'integer' ? 'whole numbers' : 'reals'} from ${low} to ${high}${log ? ', log scale' : ''}`;
}
