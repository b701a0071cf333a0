// The keys of one case or one group in generators.yaml, with those of its earlier versions.
import * as z from 'zod/mini';
import { UserError } from '../../../../common/errors/user-error.ts';
import { checkAgainst, parsedText } from '../../../../common/schema.ts';
import { withFinalNewline } from '../../../../common/text/clean-text.ts';
import { quote } from '../../../../common/text/printable.ts';
import { type SourceFile, textFile } from '../../../sources/tree.ts';
import { checkYaml, isYamlMap, type YamlMap, type YamlValue } from '../yaml.ts';

const MAX_COUNT = 100;
const CASE_KEY = /^(generate|input|copy|count|match|in|ans|out|yaml|interaction|(in|ans)\.\w+)$/;

/** The settings that a group passes on to all within it. */
export interface Inherited {
  /** The path of the program that writes the answers. Null if none is to be run, and undefined for any accepted one. */
  solution: string | null | undefined;
  salt: string;
  retries: number;
}

export interface CaseKeys {
  generate: string | undefined;
  /** The path from generators/ of the files to copy, without their extension. */
  copy: string | undefined;
  /** The files that are written out, by extension. */
  files: Map<string, SourceFile>;
  counts: number[] | undefined;
  /** The regular expressions that the input and the answer should match, by extension. */
  patterns: { in: string[]; ans: string[] };
  /** Whether the case is only a sample for the statement, with no input to judge. */
  isForStatement: boolean;
}

function parseInteger(text: string): number {
  if (/^-?\d{1,15}$/.test(text)) return Number(text);
  throw new UserError('import', `expected a whole number, got ${quote(text)}`);
}

/** Reads `3` or `-1..=1`. A range that is too long is cut just above the limit. */
function parseRange(range: string): number[] {
  const [first = 1, last = 0] = `1..=${range}`.split('..=').slice(-2).map(parseInteger);
  return Array.from({ length: Math.min(last - first, MAX_COUNT) + 1 }, (_, index) => first + index);
}

function parseCounts(given: string | string[]): number[] {
  const counts = Array.isArray(given) ? given.map(parseInteger) : parseRange(given);
  if (counts.length > 0 && counts.length <= MAX_COUNT && new Set(counts).size === counts.length)
    return counts;
  throw new UserError('import', `count: expected 1 to ${MAX_COUNT} different numbers`);
}

const text = z.nullish(z.string());
const texts = z.union([z.string(), z.array(z.string())], 'expected text or a list');
const inheritedSchema = z.object({
  solution: text,
  random_salt: text,
  retries: z.nullish(z.pipe(parsedText(parseInteger), z.number().check(z.gte(1), z.lte(10_000)))),
});
const caseSchema = z.object({
  generate: text,
  input: text,
  copy: text,
  in: text,
  ans: text,
  out: text,
  count: z.nullish(texts),
  match: z.nullish(
    z.union(
      [texts, z.object({ in: z.nullish(texts), ans: z.nullish(texts) })],
      'expected text, a list, or a map of those',
    ),
  ),
});

export function isCase(yaml: YamlValue): boolean {
  return !isYamlMap(yaml) || Object.keys(yaml).some((key) => CASE_KEY.test(key));
}

export function readInherited(yaml: YamlMap, above: Inherited): Inherited {
  const { solution, random_salt: salt, retries } = checkAgainst(inheritedSchema, yaml);
  return {
    solution: solution === undefined ? above.solution : solution?.trim().replace(/^\//, '') || null,
    salt: salt ?? above.salt,
    retries: retries ?? above.retries,
  };
}

export function readGroupKeys(yaml: YamlMap): { items: YamlMap[]; isNumbered: boolean; include: string[] } {
  const items = [yaml.data || []].flat();
  if (!items.every(isYamlMap)) throw new UserError('import', 'data: expected a map, or a list of maps');
  const { include = [] } = checkYaml(z.object({ include: z.optional(texts) }), {
    include: yaml.include ?? null,
  });
  return { items, isNumbered: Array.isArray(yaml.data), include: [include].flat() };
}

export function readCaseKeys(yaml: YamlValue): CaseKeys {
  const given = typeof yaml === 'string' ? { generate: yaml } : (yaml ?? {});
  const { generate, input, copy, count, match, ...written } = checkAgainst(caseSchema, given);
  const command = (generate ?? input)?.trim() || undefined;
  // Earlier versions name a file to copy where the command stands.
  const isPath = command !== undefined && /^\S+\.in$/.test(command);
  const files = new Map<string, SourceFile>();
  for (const [extension, own] of Object.entries(written))
    if (typeof own === 'string') files.set(extension, textFile(withFinalNewline(Buffer.from(own))));
  const settings = isYamlMap(yaml) ? yaml.yaml : undefined;
  if (settings)
    files.set('yaml', textFile(typeof settings === 'string' ? settings : JSON.stringify(settings)));
  const patterns = typeof match === 'object' && !Array.isArray(match) ? match : { in: match, ans: [] };
  return {
    generate: isPath ? undefined : command,
    copy: (isPath ? command : copy)?.replace(/\.in$/, ''),
    files,
    counts: count ? parseCounts(count) : undefined,
    patterns: { in: [patterns?.in ?? []].flat(), ans: [patterns?.ans ?? []].flat() },
    isForStatement: ['in.statement', 'in.download', 'interaction'].some((key) => key in given),
  };
}
