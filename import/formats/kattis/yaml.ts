import { parse } from 'yaml';
import * as z from 'zod/mini';
import { inContext, messageOf, UserError } from '../../../common/errors/user-error.ts';
import { checkAgainst, parsedText } from '../../../common/schema.ts';
import { parseDecimal } from '../../../common/text/decimal.ts';
import { printable, quote } from '../../../common/text/printable.ts';
import { readText, type Tree } from '../../sources/tree.ts';

export function parsePositive(text: string): number {
  const value = parseDecimal(text);
  if (value !== undefined && value > 0) return value;
  throw new UserError('import', `expected a number above zero, got ${quote(text)}`);
}

export function parseNumber(text: string): number {
  const value = parseDecimal(text);
  if (value !== undefined) return value;
  throw new UserError('import', `expected a number, got ${quote(text)}`);
}

export const number = z.optional(parsedText(parseNumber));
export const positive = z.optional(parsedText(parsePositive));

/** A list, or text with spaces between its items. */
export const words = z.pipe(
  z.union([z.string(), z.array(z.string())], 'expected text or a list'),
  z.transform((value) => (typeof value === 'string' ? value.split(/\s+/).filter(Boolean) : value)),
);

function parseYaml(text: string): unknown {
  try {
    // Every value stays text, so that `1e-6` and `2025-09` reach us as they were written.
    const document: unknown = parse(text, { schema: 'failsafe', logLevel: 'error' });
    // The round trip drops keys with no value, and refuses an alias that holds itself.
    const json = JSON.stringify(document || {}, function (this: unknown, _key, value: unknown) {
      return Array.isArray(this) ? value : value || undefined;
    });
    return JSON.parse(json);
  } catch (error) {
    throw new UserError('import', printable(messageOf(error).split('\n')[0] ?? ''));
  }
}

/** Parses and checks a YAML file. A missing file reads as an empty one. */
export async function readYaml<T>(tree: Tree, name: string, schema: z.ZodMiniType<T>): Promise<T> {
  const text = await readText(tree, name);
  return inContext(printable(name), () => checkAgainst(schema, parseYaml(text)));
}
