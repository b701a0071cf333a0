import { isAlias, isMap, isNode, isScalar, isSeq, type Pair, parseDocument } from 'yaml';
import * as z from 'zod/mini';
import { inContext, messageOf, UserError } from '../../../common/errors/user-error.ts';
import { checkAgainst, parsedText } from '../../../common/schema.ts';
import { parseDecimal } from '../../../common/text/decimal.ts';
import { printable, quote } from '../../../common/text/printable.ts';
import { formatBytes, MIB } from '../../../common/text/units.ts';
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

/** Whether a text is one of YAML 1.1's spellings of false. */
export function isFalse(text: string | undefined): boolean {
  return /^(false|no|off)$/i.test(text ?? '');
}

export const number = z.optional(parsedText(parseNumber));
export const positive = z.optional(parsedText(parsePositive));

/** A list, or text with spaces between its items. */
export const words = z.pipe(
  z.union([z.string(), z.array(z.string())], 'expected text or a list'),
  z.transform((value) => (typeof value === 'string' ? value.split(/\s+/).filter(Boolean) : value)),
);

const NULL = /^(~|null|Null|NULL|)$/;
/** Aliases of aliases could otherwise make a small file stand for billions of values. */
const MAX_EXPANDED_BYTES = 64 * MIB;
const NODE_BYTES = 32;

export type YamlValue = string | null | YamlValue[] | YamlMap;
export interface YamlMap {
  [key: string]: YamlValue;
}

export function isYamlMap(value: YamlValue | undefined): value is YamlMap {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/**
 * Gives a document's values as PyYAML does, except that all but null stay text, so that `1e-6` and `2025-09` reach us
 * as they were written. The library's own conversion takes quadratic time for aliases.
 */
function toValue(root: unknown): YamlValue {
  const anchors = new Map<string, { value: YamlValue; size: number }>();
  let size = 0;
  const convert = (node: unknown): YamlValue => {
    if (isAlias(node)) {
      const anchored = anchors.get(node.source);
      if (!anchored) throw new Error(`the alias *${node.source} names nothing that ends before it`);
      size += anchored.size;
      if (size > MAX_EXPANDED_BYTES)
        throw new Error(`its aliases stand for more than ${formatBytes(MAX_EXPANDED_BYTES)}`);
      return anchored.value;
    }
    const before = size;
    size += NODE_BYTES;
    const value = isMap(node) ? mapOf(node.items) : isSeq(node) ? node.items.map(convert) : scalarOf(node);
    if (typeof value === 'string') size += value.length;
    if (isNode(node) && node.anchor) anchors.set(node.anchor, { value, size: size - before });
    return value;
  };
  const mapOf = (pairs: Pair[]): YamlMap => {
    const entries = pairs.map(({ key, value }) => [convert(key) ?? '', convert(value)] as const);
    // A map's own keys take precedence over merged ones, and an earlier merged map over a later one.
    const merged = entries.flatMap(([key, value]) => (key === '<<' ? [value].flat().toReversed() : []));
    if (!merged.every(isYamlMap)) throw new Error('<< takes a map, or a list of maps');
    const own = entries.filter(([key]) => key !== '<<');
    if (own.some(([key]) => typeof key !== 'string')) throw new Error('a key must be text');
    return Object.fromEntries([...merged.flatMap((map) => Object.entries(map)), ...own]);
  };
  return convert(root);
}

function scalarOf(node: unknown): string | null {
  if (!isScalar(node)) return null;
  const text = node.source ?? '';
  return node.type === 'PLAIN' && !node.tag?.endsWith(':str') && NULL.test(text) ? null : text;
}

export function parseYaml(text: string): YamlValue {
  try {
    // The check for repeated keys is quadratic too, and the judges' tools take the last one.
    const options = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false };
    const { contents, errors } = parseDocument(text, options);
    const [fault] = errors;
    if (fault) throw new Error(`${fault.message} at line ${text.slice(0, fault.pos[0]).split('\n').length}`);
    return toValue(contents);
  } catch (error) {
    throw new UserError('import', printable(messageOf(error)));
  }
}

/** Checks a value against a schema. A key with no value counts as absent. */
export function checkYaml<T>(schema: z.ZodMiniType<T>, value: YamlValue): T {
  const json = JSON.stringify(value || {}, function (this: unknown, _key, own: unknown) {
    return Array.isArray(this) ? own : own || undefined;
  });
  return checkAgainst(schema, JSON.parse(json));
}

/** Parses and checks a YAML file. A missing file reads as an empty one. */
export async function readYaml<T>(tree: Tree, name: string, schema: z.ZodMiniType<T>): Promise<T> {
  const text = await readText(tree, name);
  return inContext(printable(name), () => checkYaml(schema, parseYaml(text)));
}
