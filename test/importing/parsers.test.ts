// Whatever a download holds, reading it ends in a result or a UserError.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../common/errors/user-error.ts';
import { draftFromMessage, parseMessage } from '../../import/companion/message.ts';
import { type Draft, renderConfig } from '../../import/draft.ts';
import { parsePahcer } from '../../import/formats/pahcer.ts';
import { checkProblemName, toProblemName } from '../../import/names.ts';
import { draftFromTree } from '../../import/recognise.ts';
import { withZip } from '../../import/sources/zip.ts';
import { parseToml } from '../../runner/workspace/config/file.ts';
import { DEFAULT_LANGUAGES } from '../../runner/workspace/config/languages.ts';
import { atcoderTools, SUM_PACKAGE, zipOf } from '../support/stand-ins/downloads.ts';

const bytes = fc.uint8Array({ maxLength: 200 }).map((array) => Buffer.from(array));
const anyText = fc.string({ unit: 'binary', maxLength: 80 });

/** What `read` throws, unless that is a UserError. */
async function bugIn(read: () => unknown): Promise<unknown> {
  try {
    await read();
    return undefined;
  } catch (error) {
    return error instanceof UserError ? undefined : error;
  }
}

function checkConfigIsToml(draft: Draft) {
  const config = Buffer.from(renderConfig(draft));
  expect(() => parseToml(config)).not.toThrow();
}

function readZip(zip: Buffer) {
  return withZip(zip, async (tree) => {
    const draft = await draftFromTree(tree, {
      languages: DEFAULT_LANGUAGES,
      cwd: '/',
      env: { PATH: '/nowhere' },
    });
    checkConfigIsToml(draft);
    for (const file of draft.files.values()) await file.read();
  });
}

async function holdsFor<T>(inputs: fc.Arbitrary<T>, read: (input: T) => unknown) {
  const property = fc.asyncProperty(inputs, async (input) => {
    expect(await bugIn(() => read(input))).toBeUndefined();
  });
  return (await fc.check(property)).counterexample;
}

test('a zip of any bytes, or a damaged one', async () => {
  const damaged = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 }).map((changes) => {
    const zip = zipOf({ ...SUM_PACKAGE, 'data/secret/more': { link: '../sample' } });
    for (const [offset, byte] of changes) zip[offset % zip.length] = byte;
    return zip;
  });
  expect(await holdsFor(fc.oneof(bytes, damaged, damaged), readZip)).toBeNull();
});

test('a zip of any names and links', async () => {
  const part = fc.constantFrom('a', 'b', '.', '..', '', '1.in', '__proto__');
  const name = fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.join('/'));
  const entries = fc.dictionary(name, fc.oneof(anyText, fc.record({ link: name })), { maxKeys: 4 });
  expect(await holdsFor(entries.map(zipOf), readZip)).toBeNull();
});

test("a package's settings, whatever they hold", async () => {
  const key = fc.constantFrom(
    ...'type validation validator_flags limits time_limit memory constants grading max_score args'.split(' '),
    ...'output_validator_args input_validator_args permitted required accepted * [ {a, __proto__'.split(' '),
    ...'range accept_score grader_flags on_reject score_aggregation require_pass score secret'.split(' '),
  );
  const value = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.dictionary(key, fc.jsonValue({ maxDepth: 1 })));
  const yaml = fc.dictionary(key, value, { maxKeys: 2 }).map((settings) => JSON.stringify(settings));
  const file = fc.constantFrom(
    'problem.yaml',
    'data/testdata.yaml',
    'data/secret/test_group.yaml',
    'submissions/submissions.yaml',
    '.timelimit',
  );
  const type = fc.constantFrom('', 'type: scoring', 'problem_format_version: 2025-09\ntype: scoring');
  const cases = fc.tuple(type, file, fc.oneof(bytes, yaml, yaml, fc.constant('type: &a [*a]')));
  expect(
    await holdsFor(cases, ([problem, name, text]) =>
      readZip(zipOf({ ...SUM_PACKAGE, 'problem.yaml': problem, [name]: text })),
    ),
  ).toBeNull();
});

test('any bytes as a list of seeds, a jar or a pahcer config', async () => {
  expect(await holdsFor(bytes, (text) => readZip(zipOf(atcoderTools({ 'seeds.txt': text }))))).toBeNull();
  expect(await holdsFor(bytes, (jar) => readZip(zipOf({ 'tester.jar': jar })))).toBeNull();
  expect(await holdsFor(bytes, parsePahcer)).toBeNull();
});

test("any message in Competitive Companion's place", async () => {
  const message = fc.record({ name: anyText, url: anyText, timeLimit: fc.double(), tests: fc.constant([]) });
  const json = fc.oneof(fc.jsonValue(), message).map((value) => Buffer.from(JSON.stringify(value)));
  expect(
    await holdsFor(fc.oneof(bytes, json), (body) => checkConfigIsToml(draftFromMessage(parseMessage(body)))),
  ).toBeNull();
});

test('any title gives a valid name', () => {
  fc.assert(
    fc.property(anyText, (title) => {
      expect(() => checkProblemName(toProblemName(title))).not.toThrow();
    }),
  );
});
