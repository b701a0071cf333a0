import { expect, test } from 'vitest';
import { Folder } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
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
