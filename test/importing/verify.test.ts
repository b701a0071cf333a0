// `verify`, on packages with faults planted in them.
import { XMLParser } from 'fast-xml-parser';
import { describe, expect, test } from 'vitest';
import { cProgram, type Files, Folder, PATIENTLY } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { within, zipOf } from '../support/stand-ins/downloads.ts';
import { polygonPackage, source } from '../support/stand-ins/polygon.ts';
import { ADD, CURRENT, SHELL_PACKAGE, sumCase } from '../support/stand-ins/shell-package.ts';

const WRONG_ABOVE_9 = 'read a b; echo $((a > 9 ? 0 : a + b))\n';
const CHECKER =
  '[ "$(tr -d " ")" = "$(cat "$2")" ] && exit 42; echo differs > "$3judgemessage.txt"; exit 43\n';

function packageWith(files: Files = {}): Folder {
  return new Folder(within('pkg', { ...SHELL_PACKAGE, ...files }));
}

async function verify(folder: Folder, flags = '') {
  const { packages, exitCode } = await folder.json(`verify pkg${flags}` as 'verify');
  const [own] = packages;
  const lines = (wanted: string) =>
    own!.checks.filter(({ status }) => status === wanted).flatMap(({ message }) => message.split('\n'));
  return { ...own!, exitCode, faults: lines('fail'), doubts: lines('warn') };
}

test('a sound package passes, with its declared and actual verdicts and the case that alone rejects a submission', async () => {
  const folder = packageWith({
    'submissions/wrong_answer/small.sh': WRONG_ABOVE_9,
    'submissions/run_time_error/crash.sh': 'exit 3',
    'data/invalid_input/large.in': '100 1\n',
  });
  const found = await verify(folder);
  expect(found).toMatchObject({ exitCode: 0, status: 'pass', faults: [], doubts: [] });
  expect(found.submissions.map(({ name, declared, actual }) => [name, declared, actual])).toEqual([
    ['accepted/add.sh', 'AC', 'AC'],
    ['run_time_error/crash.sh', 'RE', 'RE'],
    ['wrong_answer/small.sh', 'WA', 'WA'],
  ]);
  expect(found.soleCatchers).toEqual([{ case: 'secret/2', submissions: ['wrong_answer/small.sh'] }]);

  const { stdout, exitCode } = await folder.arbiter('verify', { cwd: folder.path('pkg/submissions') });
  expect(stdout).toMatch(/ok +wrong_answer\/small.sh +WA +WA on secret\/2 /);
  expect([exitCode, stdout.split('\n').findLast(Boolean)]).toEqual([0, 'pkg passes.']);
});

test.each<[string, Files]>([
  ['pkg/data/secret/4.in is not a valid input: not two small numbers', sumCase('secret/4', 500, 1)],
  ['pkg/data/secret/4.in has no answer', { 'data/secret/4.in': '7 7\n' }],
  ['data/secret/4.ans has no input', { 'data/secret/4.ans': '7\n' }],
  [
    'pkg/data/secret/2.ans may be wrong: no accepted submission agrees with it',
    { 'data/secret/2.ans': '41\n' },
  ],
  [
    'pkg/data/invalid_input/fine.in is declared invalid, and passes as an input',
    { 'data/invalid_input/fine.in': '1 1\n' },
  ],
  ['pkg/data/bad/fine.in is declared invalid, and passes as an input', { 'data/bad/fine.in': '1 1\n' }],
  [
    'pkg/data/invalid_output/a.out is declared invalid, and passes as an output',
    { ...sumCase('invalid_output/a', 1, 1), 'data/invalid_output/a.out': ' 2\n' },
  ],
  ['pkg/data/invalid_output/a.in lacks its .out file', sumCase('invalid_output/a', 1, 1)],
  [
    'pkg/data/valid_output/a.out is not a valid output: differs',
    {
      ...sumCase('valid_output/a', 1, 1),
      'data/valid_output/a.out': '+2\n',
      'output_validator/check.sh': CHECKER,
    },
  ],
  [
    'pkg/data/secret/2.ans is not a valid answer: too long for 40 2',
    {
      'answer_validators/short.sh':
        'read n; [ $n -lt 20 ] && exit 42; echo "too long for $(cat "$1")"; exit 43',
    },
  ],
  [
    'pkg/data/invalid_answer/a.ans is declared invalid, and passes as an answer',
    { ...sumCase('invalid_answer/a', 1, 1), 'answer_validators/any.sh': 'exit 42' },
  ],
  [
    'pkg/data/sample/1.ans gets WA as an output: differs',
    { 'output_validator/check.sh': CHECKER, 'data/sample/1.ans': ' 3\n' },
  ],
  ['junk passes as the output for pkg/data/sample/1.in', { 'output_validator/check.sh': 'exit 42' }],
  [
    'wrong_answer/right.sh is expected to get WA, and passes every case: the tests may be too weak',
    { 'submissions/wrong_answer/right.sh': ADD },
  ],
  [
    'time_limit_exceeded/quick.sh is expected to get TLE, and passes every case: the tests may be too weak, or the time limit too loose',
    { 'submissions/time_limit_exceeded/quick.sh': ADD },
  ],
  [
    'wrong_answer/late.sh gets RE on pkg/data/secret/3.in: exit code 3',
    { 'submissions/wrong_answer/late.sh': 'read a b; [ $a = 5 ] && exit 3; echo 0' },
  ],
])('it fails with: %s', async (fault, files) => {
  const { exitCode, faults } = await verify(packageWith(files));
  expect(faults).toContain(fault);
  expect(exitCode).toBe(1);
});

test('endless output is a warning where a time-out is permitted, and a fault elsewhere', async () => {
  const folder = packageWith({
    'submissions/time_limit_exceeded/flood.sh': 'yes',
    'submissions/wrong_answer/flood.sh': 'yes',
  });
  const { faults, doubts } = await verify(folder, ' -j 1 --junit out.xml');
  expect(folder.read('out.xml')).toMatch(/name="time_limit_exceeded\/flood.sh"[^>]*>\s*<skipped/);
  const flood = 'flood.sh gets OLE on pkg/data/sample/1.in: wrote more than 8 MiB to stdout';
  expect([faults, doubts]).toEqual([
    [expect.stringContaining(`wrong_answer/${flood}`)],
    [expect.stringMatching(`^time_limit_exceeded/${flood}.*, so whether it would time out is unknown$`)],
  ]);
});

test('no range of limits is given when no accepted submission passes', async () => {
  const { stdout } = await packageWith({ 'data/secret/2.ans': '41\n' }).arbiter('verify pkg');
  expect(stdout).toMatch(
    /limits that would do: unknown\n +no submission that must keep it has run as declared/,
  );
});

test('a lax validator and a duplicate are warnings, which --strict makes faults', async () => {
  const folder = packageWith({
    'input_validators/small.sh': 'read a b; [[ $a$b =~ ^[1-9][0-9]*$ ]] && exit 42; exit 43',
    ...sumCase('secret/again', 3, 4),
  });
  const found = await verify(folder);
  expect(found).toMatchObject({ exitCode: 0, duplicates: [['secret/1', 'secret/again']] });
  expect(found.doubts).toContain(
    'pkg/data/sample/1.in is still valid with 30 digits added to its first number, by pkg/input_validators/small.sh',
  );
  expect(await verify(folder, ' --strict')).toMatchObject({ exitCode: 1, faults: found.doubts });
});

test('a folder of validators that the format does not know is named', async () => {
  const found = await verify(packageWith({ 'input_validator/none.sh': 'exit 43' }));
  expect([found.faults, found.doubts]).toEqual([
    [],
    [
      'not run, as the format has only input_validators, answer_validators and output_validator(s): input_validator',
    ],
  ]);
});

test('a submission that may pass no case is not shown as one that may', async () => {
  const { submissions } = await verify(
    packageWith({
      'submissions/other/zero.sh': 'echo 0',
      'submissions/submissions.yaml': 'other: {permitted: [WA]}',
    }),
  );
  expect(submissions.map(({ declared, status }) => `${declared} ${status}`)).toEqual(['AC pass', 'WA pass']);
});

test("a validator's test gets the arguments of its own folder, braces included", async () => {
  const folder = packageWith({
    'input_validators/braces.sh': '[ "$1" = "{n}" ] && exit 43; exit 42',
    'data/invalid_input/flagged/fine.in': '1 1\n',
    'data/invalid_input/flagged/test_group.yaml': 'input_validator_args: ["{n}"]',
  });
  expect(await verify(folder)).toMatchObject({ exitCode: 0, doubts: [] });
});

test('a too-slow submission stops at its first time-out, and is run far enough to show the margin', async () => {
  const folder = packageWith({
    'problem.yaml': `${CURRENT}limits: {time_limit: 0.25}`,
    'submissions/time_limit_exceeded/loop.sh': 'while :; do :; done',
  });
  const { submissions, timeLimit } = await verify(folder, ' -j 1');
  expect(submissions[1]!.results.map(({ verdict }) => verdict)).toEqual(['TLE']);
  expect(timeLimit).toMatchObject({
    limitMs: 250,
    fastestTooSlow: { name: 'time_limit_exceeded/loop.sh', stopped: true },
  });
  expect(timeLimit!.fastestTooSlow!.timeMs).toBeGreaterThanOrEqual(375);
});

describeWith(['gcc'], 'submissions that use a set CPU time', () => {
  const taking = (ms: number) =>
    `#include <time.h>\n${cProgram(`while (a == 40 && clock() < ${ms} * (CLOCKS_PER_SEC / 1000));\nprintf("%ld\\n", a + b);`)}`;

  test('fail a limit that breaks either safety factor, which the legacy format only warns of', async () => {
    const folder = packageWith({
      'problem.yaml': `${CURRENT}limits: {time_limit: 0.5, time_multipliers: {ac_to_time_limit: 10, time_limit_to_tle: 10}}`,
      'submissions/accepted/near.c': taking(100),
      'submissions/time_limit_exceeded/near.c': taking(700),
    });
    const { exitCode, faults, timeLimit } = await verify(folder);
    expect(faults).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^accepted\/near.c takes .*, and the limit of 500 ms should be 10 × that$/),
        expect.stringMatching(
          /^time_limit_exceeded\/near.c takes .*, and should need 10 × the limit of 500 ms$/,
        ),
      ]),
    );
    expect([exitCode, timeLimit!.range]).toEqual([1, null]);
    const ran = await folder.arbiter('run --cases pkg');
    expect(ran.stderr).toMatch(/warning: accepted\/near.c takes /);

    folder.write({ 'pkg/problem.yaml': 'limits: {time_multiplier: 10}', 'pkg/.timelimit': '0.5' });
    const legacy = await verify(folder);
    expect([legacy.exitCode, legacy.doubts[0]]).toEqual([
      0,
      expect.stringContaining('accepted/near.c takes'),
    ]);
  });

  test("are measured in the judge's time under --time-scale, which a derived limit does not need", async () => {
    const folder = packageWith({ 'submissions/accepted/near.c': taking(200) });
    const { timeLimit, submissions } = await verify(folder, ' --time-scale 4');
    const here = Math.max(...submissions.flatMap(({ results }) => results.map(({ timeMs }) => timeMs)));
    expect(timeLimit).toMatchObject({ limitMs: 30_000, timeScale: 4 });
    expect(timeLimit!.slowestAccepted!.timeMs).toBeCloseTo(here / 4, 0);

    folder.write({ 'pkg/problem.yaml': CURRENT });
    const derived = await verify(folder, ' --time-scale 0.1');
    expect(derived).toMatchObject({ exitCode: 0, timeLimit: { derived: true, timeScale: 1 } });
  });

  test('a submission or a validator that does not compile is a fault, and the other checks go on', async () => {
    const folder = packageWith({
      'submissions/accepted/bad.c': 'int main(',
      'input_validators/bad.c': 'int main(',
    });
    const { faults, submissions } = await verify(folder);
    expect(faults).toContainEqual(expect.stringMatching(/^the validator bad.c does not compile/));
    expect(faults).toContainEqual(expect.stringMatching(/^accepted\/bad.c does not compile: .*error/));
    expect(submissions.map(({ actual }) => actual)).toEqual(['AC', 'CE']);
  });

  test("a Polygon package's validator and checker are held to their tests", async () => {
    const tests =
      '<testset><tests><test verdict="invalid"/><test verdict="invalid"/><test verdict="valid"/></tests></testset>';
    const files = {
      'files/val.c': cProgram('return a < 100 ? 0 : 3;'),
      ...within('files/tests/validator-tests', { '01': '100 1\r\n', '02': '1 100\r\n', '03': '1 1\r\n' }),
      ...within('files/tests/checker-tests', { '01': '', '01.o': '1', '01.a': '2' }),
    };
    const assets = `<validators><validator>${source('files/val.c')}${tests}</validator></validators>`;
    const { faults } = await verify(new Folder(within('pkg', polygonPackage({ assets, files }))));
    expect(faults).toEqual([
      'pkg/files/tests/validator-tests/02 is declared invalid, and passes as an input',
      expect.stringContaining('pkg/files/tests/checker-tests/01.o is not a valid output'),
    ]);
  });
});

describe('a contest', () => {
  const contest = {
    'problems.yaml': '- {id: second, label: A}\n- {id: first, label: B}\n- {id: broken, label: C}\n',
    ...within('first', SHELL_PACKAGE),
    ...within('second', {
      ...SHELL_PACKAGE,
      'submissions/accepted/<b>.sh': ADD,
      'data/secret/2.ans': '<i>\n',
    }),
    ...within('spare', SHELL_PACKAGE),
    'broken/problem.yaml': 'limits: [',
  };

  test('is verified in the order of problems.yaml, with JUnit and a page', async () => {
    const folder = new Folder(contest);
    const { packages, exitCode, stderr } = await folder.json('verify --junit out.xml --report');
    expect(packages.map(({ name, status }) => `${name} ${status}`)).toEqual([
      'second fail',
      'first pass',
      'broken fail',
    ]);
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('does not list them: spare')]);

    const parser = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '' });
    const suites: { name: string; failures: string }[] = parser.parse(folder.read('out.xml'), true).testsuites
      .testsuite;
    expect(suites.map(({ name, failures }) => `${name} ${failures}`)).toEqual([
      'second 2',
      'first 0',
      'broken 1',
    ]);
    const page = folder.read('reports/out/verify.html');
    expect(page).toContain('second/data/secret/2.ans may be wrong');
    expect(page).not.toMatch(/<[bi]>|<script/);
    expect((await folder.arbiter('verify first --junit out.xml --report')).exitCode).toBe(0);
  });

  test("prints a package's findings before the next one is done", async () => {
    const folder = new Folder({
      ...within('a', SHELL_PACKAGE),
      ...within('b', { ...SHELL_PACKAGE, 'submissions/accepted/add.sh': 'sleep 50' }),
    });
    const command = folder.start('verify');
    let printed = '';
    command.stdout.on('data', (chunk) => (printed += chunk));
    await expect.poll(() => printed, PATIENTLY).toContain('1 submission as declared');
    command.kill('SIGINT');
    expect((await command).stdout).toContain('Interrupted: 1 package not verified');
  });

  test('gives only the faults and the conclusion with --quiet', async () => {
    const { stdout } = await new Folder(contest).arbiter('verify --quiet');
    expect(stdout).toMatch(/^second\n[^]*2.ans may be wrong[^]*2 of 3 packages failed: second, broken.$/);
    expect(stdout).not.toMatch(/first|^ok/m);
  });

  test('is imported whole, and a package that cannot be does not keep the others out', async () => {
    const folder = new Folder({ 'all.zip': zipOf(within('round', contest)) });
    const imported = await folder.json('import all.zip');
    expect(imported.contest!.problems.map(({ problem }) => problem)).toEqual(['second', 'first']);
    expect(imported.contest!.errors).toMatchObject([
      { message: expect.stringContaining('all.zip/round/broken: problem.yaml') },
    ]);
    expect(imported.exitCode).toBe(2);
    expect((await folder.arbiter('run first')).exitCode).toBe(0);
    expect((await folder.arbiter('verify all.zip/round/first')).exitCode).toBe(0);
    expect((await folder.json('import all.zip --problem p')).error).toMatchObject({ option: 'problem' });
  });

  test('may be a folder of archives', async () => {
    const folder = new Folder({
      'a.zip': zipOf(SHELL_PACKAGE),
      'b.zip': zipOf(SHELL_PACKAGE),
      'pdfs.zip': zipOf({ 'a.pdf': '' }),
    });
    const { packages, passed } = await folder.json('verify');
    expect([passed, packages.map(({ name }) => name)]).toEqual([true, ['a', 'b']]);
  });
});

test.each<[string, Files]>([
  ['there is no problem package in pkg', { '1.in': '', '1.out': '' }],
  ['does not support DMOJ', { 'init.yml': 'test_cases: []', '1.in': '' }],
])('a folder that is no package is refused with: %s', async (message, files) => {
  const { exitCode, stderr } = await new Folder(within('pkg', files)).arbiter('verify pkg');
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});

describe('run in a package', () => {
  test('needs no flag, from any of its folders or for one of its files', async () => {
    const folder = packageWith({ 'submissions/wrong_answer/small.sh': WRONG_ABOVE_9 });
    const solutionsOf = async (line: string, cwd: string) => {
      const { runs, exitCode } = await folder.json(line, { cwd: folder.path(cwd) });
      return [exitCode, ...runs.map(({ solution }) => solution)];
    };
    expect(await solutionsOf('run', 'pkg/data')).toEqual([0, 'add.sh', 'wrong_answer-small.sh']);
    expect(await solutionsOf('run submissions/wrong_answer', 'pkg')).toEqual([0, 'wrong_answer-small.sh']);
    expect(await solutionsOf('run pkg/submissions/accepted/add.sh', '.')).toEqual([0, 'add.sh']);
  });

  test("names the setter's own file, and refuses validators that fail their tests", async () => {
    const folder = packageWith(sumCase('secret/4', 500, 1));
    const invalid = await folder.arbiter('run --cases pkg');
    expect(invalid.stdout).toContain('pkg/data/secret/4.in is not a valid input');
    expect(invalid.stdout + invalid.stderr).not.toContain('.arbiter');
    folder.write({ 'pkg/data/invalid_input/fine.in': '1 1\n' });
    expect((await folder.json('run --cases pkg')).error?.message).toContain('fine.in is declared invalid');
  });

  test('counts stdout and stderr together in the current format only', async () => {
    const folder = packageWith({
      'problem.yaml': `${CURRENT}limits: {time_limit: 30, output: 3}`,
      'submissions/accepted/add.sh': `${ADD}printf '%2000000s'; printf '%2000000s' >&2`,
    });
    expect(await folder.verdicts('run --cases pkg --only sample')).toEqual({ 'sample/1': 'OLE' });
    folder.write({ 'pkg/problem.yaml': 'limits: {time_limit: 30, output: 3}' });
    expect(await folder.verdicts('run --cases pkg --only sample')).toEqual({ 'sample/1': 'AC' });
  });

  test('lets its output visualiser read what the validator has written', async () => {
    const folder = packageWith({
      'output_validator/check.sh': 'cat > "$3seen"; exit 42',
      'output_visualizer/draw.sh': 'echo "<svg>$(cat "$3seen")</svg>" > "$3teamimage.svg"',
    });
    await folder.arbiter('run --cases pkg --only sample');
    expect((await folder.arbiter('show sample/1 --print picture')).stdout).toContain('<svg>3</svg>');
  });

  test("shows its output visualiser's last picture, which may be a JPEG", async () => {
    const folder = packageWith({
      'output_visualizer/draw.sh': `read out; for n in 2 1; do printf '\\xff\\xd8\\xff%s' "$n $out $4" > "$3judgeimage-$n.jpg"; done`,
      'data/test_group.yaml': 'output_visualizer_args: [blue]',
    });
    await folder.arbiter('run --cases pkg --only sample --report');
    expect((await folder.start('show sample/1 --print picture')).stdout).toMatch(/2 3 blue$/);
  });
});

test('Ctrl-C leaves a package unverified, and never passed', async () => {
  const folder = packageWith();
  folder.write({ 'pkg/submissions/accepted/add.sh': `touch ${folder.path('started')}; sleep 50` });
  const command = folder.start('verify pkg --json --junit out.xml');
  await expect.poll(() => folder.has('started'), PATIENTLY).toBe(true);
  command.kill('SIGINT');
  const { exitCode, stdout } = await command;
  expect([exitCode, JSON.parse(stdout)]).toMatchObject([130, { passed: false, unverified: ['pkg'] }]);
  expect(folder.read('out.xml')).toContain('errors="1"');
});

test('a scored package is held to its declared points, and its groups may share a case', async () => {
  const group = (name: string) => ({
    [`data/secret/${name}/test_group.yaml`]: 'max_score: 50',
    ...sumCase(`secret/${name}/1`, 3, 4),
  });
  const folder = new Folder(
    within('pkg', {
      'problem.yaml': `${CURRENT}type: scoring\nlimits: {time_limit: 30}`,
      ...group('a'),
      ...group('b'),
      ...sumCase('secret/b/2', 40, 2),
      'submissions/accepted/add.sh': ADD,
      'submissions/partial/half.sh': WRONG_ABOVE_9,
      'submissions/partial/more.sh': WRONG_ABOVE_9,
      'submissions/submissions.yaml': 'partial/half.sh: {score: 50}\npartial/more.sh: {score: [60, 90]}',
    }),
  );
  const { submissions, faults, duplicates } = await verify(folder);
  expect(submissions.map(({ declared, points }) => [declared, points])).toEqual([
    ['AC', 100],
    ['any, 50 points', 50],
    ['any, at least 60 and at most 90 points', 50],
  ]);
  expect(faults).toEqual([
    'partial/more.sh is expected to get at least 60 and at most 90 points, and got 50',
  ]);
  expect(duplicates).toEqual([]);
});

test("a time scale leaves a derived limit alone, in place and imported, and applies to the judge's", async () => {
  // A resolution far above any timing makes the derived limit certain.
  const folder = packageWith({ 'problem.yaml': `${CURRENT}limits: {time_resolution: 200}` });
  folder.write({ 'limit.sh': 'echo $ARBITER_TIME_LIMIT_MS' });
  const limitIn = async (flags: string): Promise<string> => {
    await folder.arbiter(`run limit.sh --only sample ${flags}`);
    return (await folder.arbiter('show sample/1 --print output')).stdout.trim();
  };
  expect(await limitIn('--cases pkg --time-scale 2')).toBe('200000');
  await folder.arbiter('import pkg');
  await folder.arbiter('calibrate --time-scale 3');
  expect(await limitIn('--problem pkg')).toBe('200000');
  expect(await limitIn('--problem pkg --time-scale 2')).toBe('200000');
  expect(await limitIn('--problem pkg --time-limit 10s')).toBe('30000');
  const config = 'cases/pkg/problem.toml';
  folder.write({ [config]: folder.read(config).replace(/^time_limit = .*/m, 'time_limit = "20s"') });
  expect(await limitIn('--problem pkg')).toBe('60000');
});

test("a declared message must be somewhere in judgemessage.txt, on one of its rule's cases", async () => {
  const rules = {
    early: 'message: "got 0 for 3 4"',
    late: 'message: "got 0 for 40 2"',
    capital: 'message: Got 0',
    group: 'sample: {message: "for 40 2"}',
    team: 'message: sorry',
  };
  const folder = packageWith({
    ...sumCase('secret/1', 3, 4),
    ...sumCase('secret/9', 40, 2),
    'output_validator/check.sh': [
      'read out; [ "$out" = "$(cat "$2")" ] && exit 42',
      'printf "got %s for %s\\n1\\n2\\n3\\n" "$out" "$(cat "$1")" > "$3judgemessage.txt"',
      'echo sorry > "$3teammessage.txt"; exit 43',
    ].join('\n'),
    ...Object.fromEntries(Object.keys(rules).map((name) => [`submissions/rejected/${name}.sh`, 'echo 0'])),
    'submissions/submissions.yaml': Object.entries(rules)
      .map(([name, rule]) => `rejected/${name}.sh: {${rule}}\n`)
      .join(''),
  });
  expect((await verify(folder, ' -j 1')).faults).toEqual([
    'rejected/capital.sh is expected to get the message "Got 0", and no case did',
    'rejected/group.sh is expected to get the message "for 40 2" in sample, and no case did',
    'rejected/team.sh is expected to get the message "sorry", and no case did',
  ]);
});

test("an interactor's message counts on a case where the solution crashes", async () => {
  const folder = packageWith({
    'problem.yaml': 'problem_format_version: 2023-07-draft\ntype: interactive\nlimits: {time_limit: 20}',
    'output_validator/talk.sh': [
      'cat "$1"; read out || { echo silence > "$3judgemessage.txt"; exit 43; }',
      'exit 42',
    ].join('\n'),
    'submissions/run_time_error/quits.sh': 'read line; exit 3',
    'submissions/run_time_error/other.sh': 'read line; exit 4',
    'submissions/submissions.yaml':
      'run_time_error/quits.sh: {message: silence}\nrun_time_error/other.sh: {message: noise}',
  });
  expect((await verify(folder)).faults.filter((fault) => fault.includes('run_time_error/'))).toEqual([
    'run_time_error/other.sh is expected to get the message "noise", and no case did',
  ]);
});

test("a declared message is not checked against the default validator's own words", async () => {
  const found = await verify(
    packageWith({ 'submissions/submissions.yaml': 'accepted/add.sh: {message: ok}' }),
  );
  expect([found.faults, found.doubts]).toEqual([
    [],
    ['`message`, which needs an output validator, in submissions.yaml is not checked for accepted/add.sh'],
  ]);
});
