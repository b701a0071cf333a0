// info.toml, and the params.h that is made from it.
import { parse } from 'smol-toml';
import * as z from 'zod/mini';
import { inContext } from '../../../common/errors/user-error.ts';
import { checkAgainst } from '../../../common/schema.ts';
import { MAX_CASES } from '../../../runner/workspace/cases/seeds.ts';
import { parseToml } from '../../../runner/workspace/config/file.ts';
import { readText, type Tree } from '../../sources/tree.ts';

const flag = z.optional(z.boolean());
const infoSchema = z.object({
  timelimit: z.optional(z.number().check(z.positive())),
  checker: z.prefault(z.string(), 'checker.cpp'),
  verifier: z.prefault(z.string(), 'verifier.cpp'),
  tests: z
    .array(z.object({ name: z.string(), number: z.int().check(z.gte(0), z.lte(MAX_CASES)) }))
    .check(z.minLength(1)),
  solutions: z.prefault(
    z.array(
      z.object({
        name: z.string(),
        expect: z.optional(z.enum(['AC', 'WA', 'TLE', 'RE'])),
        wrong: flag,
        allow_wa: flag,
        allow_tle: flag,
        allow_re: flag,
        function: flag,
      }),
    ),
    [],
  ),
});
const paramsSchema = z.object({
  params: z.prefault(
    z.record(z.string(), z.union([z.bigint(), z.number(), z.string()], 'expected a number or text')),
    {},
  ),
});

export type Info = z.infer<typeof infoSchema> & { paramsHeader: string };

function literalOf(value: bigint | number | string): string {
  if (typeof value === 'bigint') return `(long long)${value}`;
  if (typeof value === 'string') return `"${value}"`;
  return /[.e]/.test(String(value)) ? String(value) : `${value}.0`;
}

export async function readInfo(tree: Tree): Promise<Info> {
  const text = await readText(tree, 'info.toml');
  return inContext('info.toml', () => {
    const info = checkAgainst(infoSchema, parseToml(Buffer.from(text)));
    // The file is parsed again with every integer as a bigint, as 2 and 2.0 have different types in C++.
    const { params } = checkAgainst(paramsSchema, parse(text, { integersAsBigInt: true }));
    const lines = Object.entries(params).map(([name, value]) => `#define ${name} ${literalOf(value)}\n`);
    return { ...info, paramsHeader: lines.join('') };
  });
}
