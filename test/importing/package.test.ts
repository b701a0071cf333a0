import * as fs from 'node:fs';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { cProgram, fixture, Folder, SUM } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { SUM_PACKAGE, within, type ZipEntries, zipOf } from '../support/stand-ins/downloads.ts';

const CURRENT = 'problem_format_version: 2025-09\n';
const OFF_BY_ONE = cProgram('printf("%ld\\n", a + b + 1);');
// Accepts an output within its fourth argument of the answer, and scores it by its value.
const VALIDATOR = `#include <stdio.h>
#include <stdlib.h>
#include "codes.h"
int main(int argc, char **argv) {
  long expected, got;
  char name[4096];
  if (argc != 5 || fscanf(fopen(argv[2], "r"), "%ld", &expected) != 1) return 1;
  if (scanf("%ld", &got) != 1 || labs(got - expected) > atol(argv[4])) return WRONG;
  snprintf(name, sizeof name, "%sscore.txt", argv[3]);
  fprintf(fopen(name, "w"), "%ld", got);
  return RIGHT;
}`;
const VALIDATOR_FILES = { 'validate.c': VALIDATOR, 'codes.h': 'enum { RIGHT = 42, WRONG };' };
const SCORED = { 'problem.yaml': `${CURRENT}type: scoring` };
const GRADED = { 'problem.yaml': 'type: scoring' };
// Its fourth argument names the file that it writes the output to, if the output is not 0.
const COPYING_VALIDATOR = `#include <stdio.h>
int main(int argc, char **argv) {
  double got;
  char name[4096];
  if (scanf("%lf", &got) != 1 || got == 0) return 43;
  if (argc < 5) return 42;
  snprintf(name, sizeof name, "%s%s", argv[3], argv[4]);
  fprintf(fopen(name, "w"), "%f", got);
  return 42;
}`;

/** Each case by its name under data/secret/ and its first number. The second is 0. */
function secretCases(cases: Record<string, number>): ZipEntries {
  const files = Object.entries(cases).flatMap(([name, a]) => [
    [`${name}.in`, `${a} 0\n`],
    [`${name}.ans`, `${a}\n`],
  ]);
  return within('data/secret', Object.fromEntries(files));
}

async function pointsIn(folder: Folder) {
  const { runs, exitCode } = await folder.json('run');
  const points = runs.map(({ solution, summary }) => [
    solution,
    summary.groups?.map((group) => group.points).join(),
  ]);
  return { exitCode, ...Object.fromEntries(points) };
}

async function importing(entries: ZipEntries, flags = '', base: ZipEntries = SUM_PACKAGE) {
  const folder = new Folder({ 'sum.kpp': zipOf(within('sum', { ...base, ...entries })) });
  const imported = await folder.json(`import sum.kpp ${flags}`.trim());
  const config = folder.has('cases/sum') ? parse(folder.read('cases/sum/problem.toml')) : {};
  return { folder, imported, config, notes: imported.notes?.join('\n') };
}

describeWith(['gcc'], 'a problem package', () => {
  test('in the legacy format brings its validators, linked data and submissions', async () => {
    const { folder, config, notes } = await importing({
      'problem.yaml': 'validation: custom\nvalidator_flags: 1\nlimits:\n  memory: 64\n  time_multiplier: 3\n',
      'data/secret/again.in': { link: '../sample/1.in' },
      'data/secret/again.ans': { link: '../sample/1.ans' },
      'data/secret/group': { link: '../sample' },
      ...within('output_validators/near', VALIDATOR_FILES),
      'input_validators/bounds.c': cProgram('return a < 100 ? 42 : 43;'),
      'input_validators/format.ctd': '',
      'submissions/accepted/near/near.c': OFF_BY_ONE,
      'submissions/accepted/sum.hs': '',
      'submissions/wrong_answer/sum.c': cProgram('puts("3");'),
      'submissions/time_limit_exceeded/slow.c': cProgram('while (a == 40) {} puts("9");'),
      'submissions/run_time_error/crash.c': cProgram('abort();'),
    });
    expect(config).toMatchObject({ time_limit: '1s', memory_limit: '64MiB' });
    expect(notes).toMatch(/1s is 3 × its slowest accepted submission on this machine/);
    expect(notes).toMatch(/format\.ctd is not used[^]*not set up: accepted\/sum\.hs/);
    const { runs, exitCode } = await folder.json('run');
    expect(
      Object.fromEntries(runs.map((run) => [run.solution, run.results.map((one) => one.verdict).join()])),
    ).toEqual({
      'near.c': 'AC,AC,AC,AC',
      'sum.c': 'AC,AC,AC,AC',
      'wrong_answer-sum.c': 'AC,AC,WA,AC',
      'time_limit_exceeded-slow.c': 'WA,WA,TLE,WA',
      'run_time_error-crash.c': 'RE,RE,RE,RE',
    });
    expect(exitCode).toBe(0);
    folder.write({ 'cases/sum/secret/bad.in': '100 1\n', 'cases/sum/secret/bad.ans': '101\n' });
    expect(await folder.verdicts('run sum/sum.c --only secret/bad')).toEqual({ 'secret/bad': 'JE' });
  });

  test('in the current format is scored, with its constants filled in', async () => {
    const { folder, config } = await importing({
      'problem.yaml': `${CURRENT}type: scoring\nlimits: {time_limit: 1.5}\nconstants: {slack: 1}`,
      'data/secret/test_group.yaml': 'max_score: unbounded\noutput_validator_args: ["{{slack}}"]',
      ...within('output_validator', VALIDATOR_FILES),
      'submissions/accepted/more.c': cProgram('printf("%ld\\n", a + b + {{slack}});'),
    });
    expect(config).toMatchObject({ objective: 'max', ranking: 'sum', time_limit: '1.5s' });
    expect(await folder.results('run more.c')).toMatchObject([{ case: 'secret/big', score: 43 }]);
  });

  test('that is interactive talks with its submissions', async () => {
    const source = (name: string) => fs.readFileSync(fixture(`tools/${name}`), 'utf8');
    const { folder, notes } = await importing({
      'problem.yaml': `${CURRENT}type: [pass-fail, interactive]`,
      'output_validator/interactor.c': `#define GOOD 42\n#define BAD 43\n${source('interactor.c')}`,
      'submissions/accepted/sum.c': source('guesser.c'),
    });
    expect(notes).toContain('1s is 2 ×');
    expect(await folder.verdicts('run')).toEqual({ 'sample/1': 'AC', 'secret/big': 'AC' });
  });

  test.each([
    ['', 'YES 1.0', 'AC'],
    ['', 'yes 1.00', 'WA'],
    ['case_sensitive', 'YES 1.0', 'WA'],
    ['float_tolerance 1e-2', 'yes 1.001', 'AC'],
    ['case_sensitive space_change_sensitive', 'yes 1.0\\n', 'AC'],
    ['case_sensitive space_change_sensitive', 'yes 1.0', 'WA'],
    ['space_change_sensitive float_tolerance 1e-2', 'YES 1.001\\n', 'AC'],
    ['space_change_sensitive', 'yes  1.0\\n', 'WA'],
  ])('with the flags "%s" gives "%s" %s', async (flags, output, verdict) => {
    const { folder } = await importing({
      'problem.yaml': `validator_flags: ${flags}`,
      '.timelimit': '3\n',
      'data/sample/1.ans': 'yes 1.0\n',
      'submissions/accepted/sum.c': cProgram(`printf("${output}");`),
    });
    expect(await folder.verdicts('run --only sample/1')).toEqual({ 'sample/1': verdict });
  });

  test('says so when its input validator or its accepted submissions do not work here', async () => {
    const { config, notes } = await importing({
      'input_validators/broken.c': 'not C',
      'submissions/accepted/sum.c': OFF_BY_ONE,
    });
    expect(config.validator).toMatchObject({ source: expect.stringContaining('broken.c') });
    expect(notes).toMatch(
      /did not run here as declared: sum\.c\ntime_limit is only a default[^]*validator does not compile/,
    );
  });
});

describeWith(['gcc'], 'a scored package', () => {
  const SAMPLE = { 'data/sample/1.in': '1 0\n', 'data/sample/1.ans': '1\n' };

  test('in the legacy format has groups, each with its own validator flags', async () => {
    const { folder, config } = await importing(
      {
        ...GRADED,
        'data/testdata.yaml': 'on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample',
        'data/secret/testdata.yaml': 'grader_flags: first_error accept_if_any_accepted',
        'data/secret/a/testdata.yaml': 'accept_score: 30\ngrader_flags: min\ninput_validator_flags: 10',
        'data/secret/b/testdata.yaml':
          'accept_score: 70\ngrader_flags: min\noutput_validator_flags: float_absolute_tolerance 1',
        ...secretCases({ 'a/1': 5, 'b/1': 5, 'b/deeper/2': 50 }),
        'input_validators/bound.c':
          '#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **v) { int a; return scanf("%d", &a) && (n < 2 || a <= atoi(v[1])) ? 42 : 43; }',
        'submissions/accepted/sum.c': SUM,
        'submissions/partially_accepted/near.c': OFF_BY_ONE,
        'submissions/partially_accepted/small.c': cProgram('printf("%ld\\n", a % 10);'),
      },
      '--time-limit 5s',
      SAMPLE,
    );
    expect(config.solutions).toMatchObject({
      'partially_accepted-near.c': { points: { above: 0, below: 100 } },
    });
    expect(await pointsIn(folder)).toEqual({
      exitCode: 0,
      'sum.c': '0,30,70',
      'partially_accepted-near.c': '0,0,70',
      'partially_accepted-small.c': '0,30,0',
    });
    folder.write({ 'cases/sum/secret/a/1.in': '50 0\n' });
    expect(await folder.verdicts('run sum/sum.c --only secret/a')).toEqual({ 'secret/a/1': 'JE' });
  });

  test('in the legacy format gives accept_score where its validator writes no score', async () => {
    const { folder, config } = await importing(
      {
        'problem.yaml': 'type: scoring\nvalidation: custom score',
        'data/testdata.yaml': 'accept_score: 10',
        'output_validators/v.c': COPYING_VALIDATOR,
      },
      '--time-limit 5s',
    );
    expect(config).toMatchObject({ objective: 'max', ranking: 'sum' });
    expect((await folder.json('run')).runs[0]?.summary.total).toBe(20);
  });

  test('in the current format has scores, multipliers, dependencies and declared scores', async () => {
    const { folder } = await importing(
      {
        ...SCORED,
        'data/secret/a/test_group.yaml': 'max_score: 20\nrequire_pass: sample',
        'data/secret/b/test_group.yaml':
          'max_score: 30\nscore_aggregation: sum\noutput_validator_args: [score_multiplier.txt]',
        'data/secret/b/2.yaml': 'output_validator_args: [score.txt]',
        'data/secret/c/test_group.yaml':
          'max_score: 50\nscore_aggregation: min\nrequire_pass: [secret/a]\noutput_validator_args: [score_multiplier.txt]',
        ...secretCases({ 'a/1': 8, 'b/1': 2, 'b/2': 16, 'b/3': 4, 'c/1': 4, 'c/2': 1 }),
        'output_validator/v.c': COPYING_VALIDATOR,
        'submissions/accepted/quarter.c': cProgram('printf("%f\\n", a / 4.0);'),
        'submissions/rejected/eight.c': cProgram('printf("%f\\n", a == 8 ? 0 : a / 4.0);'),
        'submissions/submissions.yaml':
          'accepted/*: {score: 51.5}\nrejected/*: {score: [10, 20], secret/a: {required: [WA]}, secret/b: {score: 19}}',
      },
      '--time-limit 5s',
      SAMPLE,
    );
    expect(await pointsIn(folder)).toEqual({
      exitCode: 0,
      'quarter.c': '0,20,19,12.5',
      'rejected-eight.c': '0,0,19,0',
    });
    folder.write({ 'solutions/sum/quarter.c': cProgram('printf("%f\\n", a / 8.0);') });
    expect((await folder.json('run quarter.c')).exitCode).toBe(1);
  });

  const TWO_GROUPS = {
    ...SAMPLE,
    ...secretCases({ 'a/1': 5, 'a/2': 6, 'b/1': 5, 'b/2': 50 }),
    'submissions/accepted/sum.c': SUM,
  };
  const LAST_DIGIT = cProgram('printf("%ld\\n", a % 10);');

  test.each<[string, ZipEntries]>([
    [
      "the 2023-07 draft's keys",
      {
        ...SCORED,
        'data/secret/testdata.yaml': 'scoring: {aggregation: sum}',
        'data/secret/a/testdata.yaml': 'scoring: {score: 30, aggregation: min}',
        'data/secret/b/testdata.yaml': 'scoring: {score: 70, require_pass: secret/a}',
      },
    ],
    [
      'no problem.yaml',
      {
        'data/sample/testdata.yaml': 'accept_score: 0',
        'data/secret/testdata.yaml': 'on_reject: continue\ngrader_flags: accept_if_any_accepted',
        'data/secret/a/testdata.yaml': 'accept_score: 30\ngrader_flags: min',
        'data/secret/b/testdata.yaml': 'accept_score: 70\ngrader_flags: min',
      },
    ],
  ])('has groups with %s', async (_name, entries) => {
    const partial = { 'submissions/partially_accepted/small.c': LAST_DIGIT };
    const { folder } = await importing({ ...entries, ...partial }, '--time-limit 5s', TWO_GROUPS);
    expect(await pointsIn(folder)).toEqual({
      exitCode: 0,
      'sum.c': '0,30,70',
      'partially_accepted-small.c': '0,30,0',
    });
  });

  test("whose submissions declare scores for DOMjudge is graded in DOMjudge's way", async () => {
    const { folder } = await importing(
      {
        ...GRADED,
        'data/secret/a/testdata.yaml': 'accept_score: 10',
        'data/secret/b/testdata.yaml': 'accept_score: 20',
        'submissions/partial/small.c': `// @EXPECTED_SCORE@: 10\n${LAST_DIGIT}`,
      },
      '--time-limit 5s',
      TWO_GROUPS,
    );
    expect(await pointsIn(folder)).toEqual({ exitCode: 0, 'sum.c': '0,10,20', 'partial-small.c': '0,10,0' });
    folder.write({ 'solutions/sum/partial-small.c': SUM });
    expect((await folder.json('run partial-small.c')).exitCode).toBe(1);
  });

  test('whose secret cases are not generated yet is judged on its samples, with no points', async () => {
    const entries = { ...GRADED, 'submissions/accepted/sum.c': SUM };
    const { folder, config, notes } = await importing(entries, '--time-limit 5s', SAMPLE);
    expect([config.objective, config.groups]).toEqual([undefined, undefined]);
    expect(notes).toContain('only the samples are judged, and earn no points');
    expect(await folder.verdicts('run')).toEqual({ 'sample/1': 'AC' });
  });
});

describeWith(['gcc'], 'a package for DOMjudge', () => {
  const tagged = (results: string, source: string) => `/* @EXPECTED_RESULTS@: ${results} */\n${source}`;

  test('holds submissions outside the standard folders to their tags', async () => {
    const { folder } = await importing(
      within('submissions', {
        'accepted/sum.c': tagged('TIMELIMIT', SUM),
        'compiler_error/broken.c': tagged('COMPILER-ERROR', 'not C'),
        'mixed/either.c': tagged('correct, wrong_answer', OFF_BY_ONE),
        'mixed/silent.c': tagged('NO-OUTPUT,RUN-ERROR', cProgram('')),
        'mixed/unknown.c': tagged('CHECK-MANUALLY', SUM),
        'rejected/right.c': tagged('CORRECT', SUM),
      }),
      '--time-limit 5s',
    );
    expect((await folder.json('run')).exitCode).toBe(0);
    folder.write(within('solutions/sum', { 'mixed-silent.c': SUM, 'rejected-right.c': OFF_BY_ONE }));
    for (const name of ['mixed-silent.c', 'rejected-right.c'])
      expect((await folder.json(`run ${name}`)).exitCode).toBe(1);
  });

  test('may have its cases and solutions beside domjudge-problem.ini', async () => {
    const { folder, imported, config } = await importing(
      {
        'domjudge-problem.ini': "[DOMJudge]\ntimelimit = '3'\nspecial_compare = float\n",
        'sum.1.in': '1 2\n',
        'sum.1.out': '3.00000001\n',
        'gen.c': SUM,
        'right.c': tagged('CORRECT', SUM),
        'wrong.c': tagged('WRONG-ANSWER', OFF_BY_ONE),
      },
      '',
      {},
    );
    expect([config.time_limit, imported.solutions]).toEqual(['3s', ['right.c', 'mixed-wrong.c']]);
    expect(await folder.verdicts('run right.c')).toEqual({ 'secret/sum.1': 'AC' });
    expect((await folder.json('run')).exitCode).toBe(0);
  });

  test('may keep templates and disabled programs beside those that it uses', async () => {
    const { imported, config } = await importing(
      {
        'problem.yaml': 'validation: custom',
        'output_validators/v.c': COPYING_VALIDATOR,
        'output_validators/v.ctd.template': '',
        'submissions/accepted/two.disabled/main.c': SUM,
      },
      '--time-limit 5s',
    );
    expect(config.scorer).toMatchObject({ source: 'tools/output_validators/v.c' });
    expect(imported.solutions).toEqual(['sum.c']);
  });
});

test('submissions.yaml changes what is expected', async () => {
  const { config } = await importing(
    {
      'problem.yaml': CURRENT,
      'submissions/submissions.yaml':
        'time_limit_exceeded: {permitted: [AC, TLE, WA]}\nrejected/a*: {required: [RTE]}',
      ...within('submissions', {
        'time_limit_exceeded/a.c': SUM,
        'rejected/a.c': SUM,
        'brute_force/a.c': SUM,
      }),
    },
    '--time-limit 1s',
  );
  expect(config.solutions).toEqual({
    'time_limit_exceeded-a.c': { expect: ['TLE', 'WA'] },
    'rejected-a.c': { expect: ['RE', 'WA', 'TLE'] },
    'brute_force-a.c': { expect: ['AC', 'TLE', 'RE'], verdicts: [{ required: ['TLE', 'RE'] }] },
  });
});

test.each<[string, ZipEntries, object]>([
  ['the oldest key for flags', { 'problem.yaml': 'validator: float_tolerance 0.5' }, { abs_tolerance: 0.5 }],
  [
    'an empty folder for a validator',
    { 'problem.yaml': CURRENT, 'output_validator/.gitkeep': '' },
    { kind: 'tokens' },
  ],
])('the default validator is used with %s', async (_name, entries, scorer) => {
  expect((await importing(entries, '--time-limit 1s')).config.scorer).toMatchObject(scorer);
});

test("constants are not filled into the submissions of a package that has BAPCtools' generators", async () => {
  const { folder, config } = await importing(
    {
      'problem.yaml': `${CURRENT}constants: {N: 5}`,
      'generators/generators.yaml': '',
      'data/secret/test_group.yaml': 'output_validator_args: [float_absolute_tolerance, "{{N}}"]',
      'submissions/accepted/sum.c': 'int a[1][1] = {{N}};',
    },
    '--time-limit 1s',
  );
  expect(config.scorer).toMatchObject({ abs_tolerance: 5 });
  expect(folder.read('solutions/sum/sum.c')).toBe('int a[1][1] = {{N}};');
});

test('an empty argument is kept', async () => {
  const { config } = await importing(
    { 'input_validators/v.sh': 'exit 42', 'data/secret/big.yaml': 'input_validator_args: ["", a]' },
    '--time-limit 1s',
  );
  expect(config.validator).toMatchObject({ args: ['', 'a'] });
});

test.each<[string, ZipEntries]>([
  ['submit-answer', { 'problem.yaml': `${CURRENT}type: submit-answer` }],
  ['the problem_format_version 2099-01', { 'problem.yaml': 'problem_format_version: 2099-01' }],
  ['a grader that accepts failed cases', { 'data/testdata.yaml': 'grader_flags: always_accept' }],
  ['the grader flag median', { ...GRADED, 'data/testdata.yaml': 'grader_flags: median' }],
  ['score aggregation: the maximum over groups', { ...GRADED, 'data/testdata.yaml': 'grader_flags: max' }],
  ['score aggregation: objective min', { 'problem.yaml': 'type: scoring\ngrading: {objective: min}' }],
  ['require_pass: secret/x', { ...SCORED, 'data/secret/test_group.yaml': 'require_pass: secret/x' }],
  ['custom graders', { 'data/testdata.yaml': 'grading: custom' }],
  [
    "an early draft's score aggregation",
    { 'data/secret/testdata.yaml': 'scoring: {score: 1, max_score: 9}' },
  ],
  ['a program that only the judge has: special_run = talk', { 'domjudge-problem.ini': 'special_run=talk' }],
  ['the validator flag fuzzy', { 'problem.yaml': 'validator_flags: fuzzy' }],
  ['static validators', { 'static_validator/a.py': '' }],
  ['command-line arguments', { 'data/secret/big.yaml': 'args: [a]' }],
  ['files for submissions to read', { 'data/secret/big.files/a.txt': '' }],
  ['a language that is not set up', { 'problem.yaml': CURRENT, 'output_validator/v.hs': '' }],
  [
    'several output validators',
    { 'problem.yaml': 'validation: custom', 'output_validators/a.c': '', 'output_validators/b.c': '' },
  ],
])('a package is refused by name for %s', async (feature, entries) => {
  const { folder, imported } = await importing(entries);
  expect(imported.error.message).toContain(`arbiter does not support ${feature}`);
  expect(fs.readdirSync(folder.root)).toEqual(['sum.kpp']);
});
