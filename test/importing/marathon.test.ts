import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Folder } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { programOnPath } from '../support/programs.ts';
import { onQueue } from '../support/queue.ts';
import { atcoderTools, MARATHON_SOLUTIONS, standIn, zipOf } from '../support/stand-ins/downloads.ts';

const IMPORT = 'import tools --problem p --objective max --time-limit 30s';
const PAGE = 'https://contest.example/abc/Xy7.html?lang=en';

describeWith(['gcc', 'cargo', 'git'], "AtCoder's tools", () => {
  test('bring their visualisers, and a rejection with no score is a wrong answer', async () => {
    const tester = standIn('tester.rs').replace(
      'eprintln!',
      'assert!(output.trim() != "101", "too far");\neprintln!',
    );
    const readme = `[Windows](https://contest.example/abc/Xy7_windows.zip), a [web visualizer](${PAGE}).\r\n`;
    const folder = new Folder({
      ...atcoderTools({ 'src/bin/tester.rs': tester, 'README.md': readme }),
      ...MARATHON_SOLUTIONS,
    });
    folder.env.RUST_BACKTRACE = '1';
    expect((await folder.json(IMPORT)).error).toBeUndefined();
    expect(folder.read('cases/p/problem.toml')).toContain(`web = "${PAGE}"`);
    expect(await folder.results('run over.c --only seed-90')).toMatchObject([
      { verdict: 'WA', message: expect.stringContaining('too far') },
    ]);
    expect((await folder.arbiter('show --print picture')).all).toBe('<html></html>');
  });

  test.each([
    ['tester', 'panic!("no licence")', /the tester ended without starting a solution: .*no licence/],
    ['vis', 'eprintln!("Usage: vis <seed>")', /does not take an input and an output: Usage/],
  ])('are refused if %s cannot work', async (name, body, reason) => {
    const folder = new Folder(atcoderTools({ [`src/bin/${name}.rs`]: `fn main() { ${body}; }` }));
    expect((await folder.json(IMPORT)).error?.message).toMatch(reason);
    expect(folder.has('cases')).toBe(false);
  });

  test('get their crates, though they are built without the network or your files', async () => {
    const library = new Folder({
      'Cargo.toml': '[package]\nname = "library"\nversion = "1.0.0"',
      'src/lib.rs': '',
    });
    await library.commit('first');
    const dependency = `[dependencies.library]\ngit = 'file://${library.root}'`;
    const folder = new Folder({
      ...MARATHON_SOLUTIONS,
      ...atcoderTools({ 'Cargo.toml': `${standIn('tools/Cargo.toml')}\n${dependency}` }),
    });
    folder.env.CARGO_HOME = folder.path('.cargo-home');
    expect((await folder.json(IMPORT)).error).toBeUndefined();
    expect(await folder.results('run best.c --only seed-7')).toMatchObject([{ score: 17 }]);
  });

  test('make the inputs of a pahcer config that has none', async () => {
    const tools = Object.entries(atcoderTools()).filter(([name]) => !name.startsWith('tools/in/'));
    const folder = new Folder({
      ...Object.fromEntries(tools),
      ...MARATHON_SOLUTIONS,
      'pahcer/best_scores.json': '{"0001": 34}',
      'pahcer_config.toml': `[problem]\nproblem_name = "p"\nobjective = "Max"\nscore_regex = 'Score = (\\d+)'
[test]\nstart_seed = 0\nend_seed = 2
[[test.test_steps]]\nprogram = "./a.out"\nstdin = "./tools/in/{SEED04}.txt"\nstdout = "./tools/out/{SEED04}.txt"
[[test.test_steps]]\nprogram = "cargo"\nargs = ["run", "--bin", "vis", "./in/{SEED04}.txt", "./out/{SEED04}.txt"]\ncurrent_dir = "./tools"`,
    });
    expect(await folder.json('import pahcer_config.toml')).toMatchObject({ cases: 2 });
    expect(await folder.results('run best.c')).toMatchObject([
      { case: 'seed-7', relative: 0.5 },
      { case: 'seed-90', score: 100 },
    ]);
  });

  test("show cargo's own reason when it fails", async () => {
    const folder = new Folder(atcoderTools());
    for (const name of ['cargo', 'rustc'])
      folder.writeScript(`shims/${name}`, 'echo "toolchain 1.80.0 is not installed" >&2; exit 1');
    folder.env.PATH = `${folder.path('shims')}:${folder.env.PATH}`;
    expect((await folder.json(IMPORT)).error?.message).toContain(
      'cargo, which fails: toolchain 1.80.0 is not installed',
    );
  });

  test('are compiled again after an edit, and their dependencies are not', async () => {
    const folder = new Folder({
      'library/Cargo.toml': '[package]\nname = "library"\nversion = "1.0.0"',
      'library/src/lib.rs': '',
      ...MARATHON_SOLUTIONS,
    });
    folder.writeScript('logged', `echo "$@" >> '${folder.path('compiled')}'\nexec "$@"`);
    folder.env.RUSTC_WRAPPER = folder.path('logged');
    folder.write(atcoderTools());
    expect((await folder.json(IMPORT)).error).toBeUndefined();
    const dependency = `[dependencies.library]\npath = '${folder.path('library')}'`;
    folder.write({ 'cases/p/tools/Cargo.toml': `${standIn('tools/Cargo.toml')}\n${dependency}` });
    expect(await folder.results('run best.c --only seed-7')).toMatchObject([{ score: 17 }]);
    const library = standIn('tools/src/lib.rs').replaceAll('Score = {}', 'Score = {}0');
    folder.write({ 'cases/p/tools/src/lib.rs': library });
    expect(await folder.results('run best.c --only seed-7')).toMatchObject([{ score: 170 }]);
    expect(folder.read('compiled').match(/--crate-name library /g)).toHaveLength(1);
  });
});

describeWith(['gcc', 'javac'], "TopCoder's tester", () => {
  test('that cannot start is refused', async () => {
    const folder = new Folder({
      'tester.jar': zipOf({ 'META-INF/MANIFEST.MF': 'Main-Class: GoneTester\r\n' }),
    });
    const { error } = await folder.json('import tester.jar --objective max');
    expect(error?.message).toMatch(/ended without starting a solution: .*GoneTester/);
    expect(folder.has('cases')).toBe(false);
  });
});

describeWith(['gcc', 'cargo', 'redis-server', 'bwrap'], "AtCoder's tools on a queue", () => {
  test('reach a sandboxed worker that has no Rust, as does a solution with crates', async () => {
    const files = {
      ...atcoderTools(),
      'Cargo.toml':
        '[package]\nname = "own"\nversion = "1.0.0"\n[workspace]\nexclude = ["tools"]\n[dependencies.library]\npath = "library"',
      'library/Cargo.toml': '[package]\nname = "library"\nversion = "1.0.0"',
      'library/src/lib.rs': 'pub const BASE: u32 = 10;',
      'src/main.rs':
        'extern crate library;\nconst MORE: u32 = 1; // tune: 1..7\nfn main() { println!("{}", library::BASE + MORE); }',
    };
    const empty = new Folder();
    symlinkSync(programOnPath('bwrap')!, empty.path('bwrap'));
    const { folder } = await onQueue(files, ['w1'], { flags: [], env: { PATH: empty.root } });
    expect((await folder.json(IMPORT)).error).toBeUndefined();
    const { runs } = await folder.json('run src/main.rs --only seed-7 --param MORE=2,3,4');
    expect(runs.map(({ results }) => results)).toMatchObject(
      [12, 13, 14].map((score) => [{ score, worker: 'w1' }]),
    );
  });
});

describeWith(['gcc', 'python3'], 'a folder of bare inputs', () => {
  test('imports with a scorer, and a warm start reads the best output from its file', async () => {
    const folder = new Folder({
      'data/a_example.in.txt': '1\n',
      'data/b_large.in.txt': '2\n',
      'data/scorer.py': 'import sys\nprint("Score =", open(sys.argv[2]).read())',
      'a.py':
        'import os\nbest = os.environ.get("ARBITER_BEST_OUTPUT")\nprint(int(input()) + (int(open(best).read()) if best else 10))',
    });
    expect(
      await folder.json('import data --problem p --objective max --scorer data/scorer.py'),
    ).toMatchObject({ cases: 2 });
    await folder.arbiter('run a.py --warm-start');
    expect((await folder.arbiter('run a.py --warm-start --quiet')).all).toBe('Passed: 2 AC');
    expect(await folder.json('outputs')).toMatchObject({
      total: 26,
      outputs: [{ case: 'a_example', run: 2, warmStart: true }, { run: 2 }],
    });
  });

  test('an update finds the scorer again, from any folder', async () => {
    const folder = new Folder({
      'arbiter.toml': '',
      'data/a.in': '1\n',
      's.py': 'print("Score = 1")',
      'a.py': 'print(1)',
    });
    await folder.arbiter('import data --problem p --objective max --scorer s.py');
    for (const score of [2, 3]) {
      folder.write({ 'data/b.in': '2\n', 's.py': `print("Score = ${score}")` });
      expect(await folder.json('import . --update', { cwd: folder.path('data') })).toMatchObject({
        problem: 'p',
        cases: 2,
      });
      expect(await folder.results('run a.py')).toMatchObject([{ score }, { score }]);
    }
    await folder.shell('rm s.py; echo 3 > data/c.in');
    expect(await folder.json('import data --update')).toMatchObject({ cases: 3 });
    expect(await folder.results('run a.py --only c')).toMatchObject([{ score: 3 }]);
  });

  test('takes every text file for an input, whatever its title', async () => {
    const names = ['a_example.in', 'b.txt', 'e_output_heavy.txt', 'README.txt', 'statement.pdf'];
    const folder = new Folder({
      ...Object.fromEntries(names.map((name) => [`data/${name}`, '1\n'])),
      'scorer.py': 'print("Score = 1")',
      'a.py': 'print(1)',
    });
    await folder.arbiter('import data --problem p --objective max --scorer scorer.py');
    expect(await folder.verdicts('run a.py')).toEqual({ a_example: 'AC', b: 'AC', e_output_heavy: 'AC' });
  });
});
