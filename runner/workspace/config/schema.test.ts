import { readFileSync } from 'node:fs';
import fastGlob from 'fast-glob';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { fromJSONSchema } from 'zod';
import { jsonSchemaOf } from '../../../scripts/schemas.ts';

const NAMES = ['problem', 'arbiter'] as const;

function published(name: string) {
  return JSON.parse(readFileSync(`schemas/${name}.json`, 'utf8'));
}

function accepts(name: string, toml: string): boolean {
  return fromJSONSchema(published(name)).safeParse(parse(toml)).success;
}

/** The paths of the keys, at any depth, that have no description. */
function undescribed(schema: unknown, path = ''): string[] {
  if (typeof schema !== 'object' || schema === null) return [];
  return Object.entries(schema).flatMap(([name, inner]) => [
    ...(path.endsWith('/properties') && !inner.description ? [`${path}/${name}`] : []),
    ...undescribed(inner, `${path}/${name}`),
  ]);
}

test.each(NAMES)('schemas/%s.json is what `npx tsx scripts/schemas.ts` writes', (name) => {
  expect(published(name)).toEqual(jsonSchemaOf(name));
});

test.each(NAMES)('schemas/%s.json describes every key', (name) => {
  expect(undescribed(published(name))).toEqual([]);
});

test.each(NAMES)('schemas/%s.json accepts the shipped files', (name) => {
  const files = fastGlob.sync(`{cases,templates}/**/${name}.toml`);
  expect(files).not.toEqual([]);
  expect(files.filter((file) => !accepts(name, readFileSync(file, 'utf8')))).toEqual([]);
});

test.each([
  ['problem', 'time_limit = "1s"', 'time_limt = "1s"'],
  ['problem', 'time_limit = "2 sec"', 'time_limit = 2'],
  ['problem', 'memory_limit = "256MB"', 'memory_limit = "256"'],
  ['problem', 'scorer.abs_tolerance = 0.1', 'scorer.abs_tolerence = 0.1'],
  ['problem', 'scorer.kind = "testlib"', 'scorer.kind = "test-lib"'],
  ['problem', 'solutions."a.py".params.N = 1', 'solutions."a.py".params.N = []'],
  ['arbiter', 'languages.cpp.flags = []', 'languages.cpp.flag = []'],
])('schemas/%s.json accepts %s, and rejects %s', (name, right, wrong) => {
  expect([accepts(name, right), accepts(name, wrong)]).toEqual([true, false]);
});
