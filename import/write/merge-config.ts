// A three-way merge of problem.toml: what was imported, what the user has made of it, and what is imported now.
import { applyPatch, structuredPatch } from 'diff';
import { stringify } from 'smol-toml';
import { attempt } from '../../common/errors/user-error.ts';
import { canonicalJson } from '../../common/text/canonical-json.ts';
import { parseToml } from '../../runner/workspace/config/file.ts';

type Table = Record<string, unknown>;

export interface MergedConfig {
  text: string;
  /** The keys that both sides have changed, which keep the user's value. */
  conflicts: string[];
}

function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

function isSame(left: unknown, right: unknown): boolean {
  return canonicalJson(plain(left)) === canonicalJson(plain(right));
}

/** Replaces each bigint by text, as JSON has none. */
function plain(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(plain);
  if (isTable(value)) return Object.fromEntries(Object.entries(value).map(([key, own]) => [key, plain(own)]));
  return typeof value === 'bigint' ? `${value}` : value;
}

function mergeTables(base: Table, ours: Table, theirs: Table, conflicts: string[], prefix = ''): Table {
  const merge = (key: string): unknown => {
    const [before = {}, own, other = {}] = [base[key], ours[key], theirs[key]];
    if (isSame(own, base[key])) return theirs[key];
    if (isSame(theirs[key], base[key]) || isSame(own, theirs[key])) return own;
    if (isTable(before) && isTable(own) && isTable(other))
      return mergeTables(before, own, other, conflicts, `${prefix}${key}.`);
    conflicts.push(prefix + key);
    return own;
  };
  const keys = new Set([...Object.keys(ours), ...Object.keys(theirs)]);
  return Object.fromEntries(
    [...keys].map((key) => [key, merge(key)]).filter(([, value]) => value !== undefined),
  );
}

function parse(text: string): Table {
  return parseToml(Buffer.from(text));
}

/** The keys in `forced` take the new value, whatever the user had. */
export function mergeConfig(base: string, ours: string, theirs: string, forced: string[]): MergedConfig {
  if (ours === base) return { text: theirs, conflicts: [] };
  const conflicts: string[] = [];
  const other = parse(theirs);
  const fixed = Object.fromEntries(forced.map((key) => [key, other[key]]));
  const merged = mergeTables(parse(base), { ...parse(ours), ...fixed }, other, conflicts);

  // Changing only the lines that the source has changed leaves the user's layout and comments as they are.
  const patched = [2, 0].map((context) =>
    applyPatch(ours, structuredPatch('', '', base, theirs, '', '', { context })),
  );
  const meansMerged = (own: string): boolean => attempt(() => isSame(parse(own), merged)) === true;
  const text = [...patched, ours].find((own) => own !== false && meansMerged(own));
  if (text) return { text, conflicts };
  const imported = new Set(base.split('\n'));
  const comments = [
    ...theirs.split('\n').filter((line) => line.startsWith('#')),
    ...ours
      .split(/\r?\n/)
      .flatMap((line) => (imported.has(line) || !line.includes('#') ? [] : line.replace(/^(?!\s*#)/, '# '))),
  ];
  return { text: `${[...new Set(comments), stringify(merged).trim()].join('\n')}\n`, conflicts };
}
