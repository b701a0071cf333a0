import * as fs from 'node:fs';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { SUM_PACKAGE, within, type ZipEntries, zipOf } from './support/downloads.ts';
import { cProgram, fixture, Folder, SUM } from './support/folder.ts';
import { describeWith } from './support/needs.ts';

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

async function importing(entries: ZipEntries, flags = '') {
  const folder = new Folder({ 'sum.kpp': zipOf(within('sum', { ...SUM_PACKAGE, ...entries })) });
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
      'submissions/accepted/sum.kt': '',
      'submissions/wrong_answer/sum.c': cProgram('puts("3");'),
      'submissions/time_limit_exceeded/slow.c': cProgram('while (a == 40) {} puts("9");'),
      'submissions/run_time_error/crash.c': cProgram('abort();'),
    });
    expect(config).toMatchObject({ time_limit: '1s', memory_limit: '64MiB' });
    expect(notes).toMatch(/1s is 3 × its slowest accepted submission on this machine/);
    expect(notes).toMatch(/format\.ctd is not used[^]*accepted\/sum\.kt is left out/);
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
    expect(config.validator).toBeUndefined();
    expect(notes).toMatch(
      /did not pass here: sum\.c\ntime_limit is only a default[^]*validator does not compile/,
    );
  });
});

test('submissions.yaml changes what is expected', async () => {
  const { config, notes } = await importing(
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
    'brute_force-a.c': { expect: ['AC', 'TLE', 'RE'] },
  });
  expect(notes).toMatch(/only part of what the package asks of brute_force-a\.c$/);
});

const SCORED = { 'problem.yaml': `${CURRENT}type: scoring` };
test.each<[string, ZipEntries]>([
  ['multi-pass', { 'problem.yaml': `${CURRENT}type: [interactive, multi-pass]` }],
  ['multi-pass', { 'problem.yaml': 'validation: custom multi-pass' }],
  ['submit-answer', { 'problem.yaml': `${CURRENT}type: submit-answer` }],
  ['the problem_format_version 2099-01', { 'problem.yaml': 'problem_format_version: 2099-01' }],
  ['per-group validator flags', { 'data/secret/testdata.yaml': 'output_validator_flags: case_sensitive' }],
  ['per-group validator flags', { 'data/secret/big.yaml': 'output_validator_args: [case_sensitive]' }],
  ['score aggregation', { 'problem.yaml': 'type: scoring' }],
  ['score aggregation', { 'data/testdata.yaml': 'grader_flags: min' }],
  ['score aggregation', { ...SCORED, 'data/secret/test_group.yaml': 'score_aggregation: min' }],
  ['score multipliers', SCORED],
  ['custom graders', { 'data/testdata.yaml': 'grading: custom' }],
  ['space_change_sensitive', { 'problem.yaml': 'validator_flags: space_change_sensitive' }],
  ['the validator flag fuzzy', { 'problem.yaml': 'validator_flags: fuzzy' }],
  ['included files', { 'include/cpp/grader.h': '' }],
  ['static validators', { 'static_validator/a.py': '' }],
  ['command-line arguments', { 'data/secret/big.yaml': 'args: [a]' }],
  ['files for submissions to read', { 'data/secret/big.files/a.txt': '' }],
  ['build and run scripts', { 'problem.yaml': CURRENT, 'output_validator/run': '' }],
  ['Python 2', { 'problem.yaml': CURRENT, 'output_validator/v.py': '#!/usr/bin/env python2' }],
  [
    'several output validators',
    { 'problem.yaml': 'validation: custom', 'output_validators/a.c': '', 'output_validators/b.c': '' },
  ],
])('a package is refused by name for %s', async (feature, entries) => {
  const { folder, imported } = await importing(entries);
  expect(imported.error.message).toContain(`arbiter does not support ${feature}`);
  expect(fs.readdirSync(folder.root)).toEqual(['sum.kpp']);
});
