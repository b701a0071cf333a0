// The terminal's main outputs, as the files in snapshots/ show them. After a change that is meant, update them with
// `npx vitest run test/terminal/outputs.test.ts --update`, and read the diff.
import { expect, test } from 'vitest';
import { type Files, Folder, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { LIMITS, transcript } from '../support/transcript.ts';

// Shell scripts behind a compiler of our own, whose words are the same on every machine.
const WORKSPACE = `jobs = 1
[languages.shell]
extensions = [".sh"]
build = ["sh", "-c", 'if grep -q ehco "$0"; then echo "$0:2:1: error: unknown word ehco" >&2; exit 1; fi', "{source}"]
run = ["sh", "{source}"]
`;

function passFail(files: Files = {}) {
  return new Folder({
    'arbiter.toml': WORKSPACE,
    ...sumCases(3),
    'cases/sum/problem.toml': LIMITS,
    'solutions/sum/right.sh': 'read a b\necho $((a + b))\n',
    'solutions/sum/wrong.sh': 'read a b\necho "a is $a" >&2\necho $((a * b))\n',
    'solutions/sum/crash.sh':
      'read a b\n[ $a = 3 ] && { echo "out of range" >&2; exit 3; }\necho $((a + b))\n',
    'solutions/sum/typo.sh': 'read a b\nehco $((a + b))\n',
    ...files,
  });
}

/** Its score on case N is a shell expression in `n`. */
const scoring = (score: string) => `read n\necho $((${score}))\n`;

function scored(cases: number, files: Files = {}) {
  const scorer = '[scorer]\nkind = "score-line"\ncommand = ["sed", "s/^/Score = /", "{output}"]\n';
  return new Folder({
    'arbiter.toml': WORKSPACE,
    ...Object.fromEntries(Array.from({ length: cases }, (_, n) => [`cases/tour/${n + 1}.in`, `${n + 1}\n`])),
    'cases/tour/problem.toml': `${LIMITS}objective = "max"\nfeatures = ["N"]\n${scorer}`,
    'solutions/tour/greedy.sh': scoring('1000 + n'),
    'solutions/tour/anneal.sh': scoring('1100 + n * 7 % 5'),
    ...files,
  });
}

const snapshot = (name: string) => `snapshots/${name}.txt`;

// Without a C compiler there is no supervisor, and every command warns of that.
describeWith(['gcc'], 'the terminal shows', () => {
  test.each([
    ['run-passed', 'run right.sh'],
    ['run-wrong-answer', 'run wrong.sh'],
    ['run-compile-error', 'run typo.sh'],
    ['run-several', 'run right.sh wrong.sh crash.sh'],
    ['validate-go', 'validate right.sh'],
    ['validate-no-go', 'validate wrong.sh'],
  ])('%s', async (name, command) => {
    await expect(await transcript(passFail(), command)).toMatchFileSnapshot(snapshot(name));
  });

  test('run-scored', async () => {
    const text = await transcript(scored(4), 'run greedy.sh', 'run greedy.sh anneal.sh');
    await expect(text).toMatchFileSnapshot(snapshot('run-scored'));
  });

  test('show', async () => {
    const folder = passFail();
    await folder.arbiter('run wrong.sh');
    await expect(await transcript(folder, 'show', 'show 1')).toMatchFileSnapshot(snapshot('show'));
  });

  test('compare', async () => {
    const folder = scored(40, { 'solutions/tour/mixed.sh': scoring('1000 + n + (n * 7 % 5 - 2) * 10') });
    const text = await transcript(
      folder,
      'compare greedy.sh anneal.sh',
      'compare greedy.sh mixed.sh --group-by N --fresh',
    );
    await expect(text).toMatchFileSnapshot(snapshot('compare'));
  });

  test('history and best', async () => {
    const folder = scored(12);
    // Otherwise a case that chances to be slow brings the machine's speed into the ranking.
    const declared = ['greedy', 'anneal'].map((name) => `[solutions."${name}.sh"]\ndeterministic = true\n`);
    folder.write({ 'cases/tour/problem.toml': folder.read('cases/tour/problem.toml') + declared.join('') });
    await folder.arbiter('run greedy.sh');
    await folder.arbiter(['run', 'anneal.sh', '--tag', 'v1', '--note', 'first try']);
    folder.write({ 'solutions/tour/anneal.sh': scoring('1050 + n * 7 % 5') });
    await folder.arbiter('run anneal.sh');
    const history = await transcript(folder, 'history', 'history --rank');
    await expect(history).toMatchFileSnapshot(snapshot('history'));
    await expect(await transcript(folder, 'best tour')).toMatchFileSnapshot(snapshot('best'));
  });

  test('check', async () => {
    const folder = scored(3);
    const held = await transcript(folder, 'baseline greedy.sh', 'check');
    folder.write({ 'solutions/tour/greedy.sh': scoring('n == 2 ? 900 : 1000 + n') });
    await expect(`${held}\n${await transcript(folder, 'check')}`).toMatchFileSnapshot(snapshot('check'));
  });

  test('stress', async () => {
    const folder = passFail({
      'gen.sh': 'echo $(($1 * 20)) 7\n',
      'solutions/sum/small.sh': 'read a b\necho $((a < 50 ? a + b : 0))\n',
    });
    const flags = '--reference right.sh --generator gen.sh --seeds 1..5';
    const text = await transcript(folder, `stress right.sh ${flags}`, `stress small.sh ${flags}`);
    await expect(text).toMatchFileSnapshot(snapshot('stress'));
  });

  test('tune', async () => {
    const peak = scoring('10000 + n - (${HEAT:-10} - 70) * (${HEAT:-10} - 70)');
    const folder = scored(45, { 'solutions/tour/anneal.sh': peak });
    const text = await transcript(folder, 'tune anneal.sh --param HEAT=0..100 --budget 200cases');
    await expect(text).toMatchFileSnapshot(snapshot('tune'));
  });

  test('errors', async () => {
    const folder = passFail();
    const mistyped = await transcript(
      folder,
      'rnu',
      'run right.sh --tiem-limit 1s',
      'run right.sh --time-limit 2000',
      'run rihgt.sh',
      'run right.sh --only 7',
      'compare right.sh wrong.sh --margin 5',
      'show',
    );
    folder.write({ 'cases/sum/problem.toml': 'time_limt = "1s"\n' });
    const text = `${mistyped}\n${await transcript(folder, 'run right.sh')}`;
    await expect(text).toMatchFileSnapshot(snapshot('errors'));
  });
});

test('--help lists the commands', async () => {
  await expect(await transcript(new Folder(), '--help')).toMatchFileSnapshot(snapshot('help'));
});
