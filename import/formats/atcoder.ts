// An AtCoder Heuristic Contest's tools: a Cargo crate, its seeds.txt, and the inputs made from those seeds.
import { UserError } from '../../common/errors/user-error.ts';
import { type Draft, listSome, type ProblemToml } from '../draft.ts';
import { placedIn, readText, type SourceFile, type Tree } from '../sources/tree.ts';

// The programs that may score, in order of preference. Beside a tester, `vis` only draws.
const SCORERS = ['tester', 'vis', 'score'];
const INPUT = /^in([A-Z_]\w*)?\/(\d+)\.txt$/;
const NOT_SOURCE = /^(target|in([A-Z_]\w*)?|out|err)\//;
const TAKES_FOLDER = /short\s*=\s*'d'|"-d"/;
// The testers of the first interactive contests took the input file as an argument.
const TAKES_INPUT_FILE = /Usage:[^"\n]{0,40}(in\.txt|<input>)[^"\n<]{0,40}(<command>|cmd)/;
const WEB_VISUALISER =
  /\[[^\]]*(?:visuali[sz]er|ビジュアライザ)[^\]]*\]\((https?:\/\/[^\s)?]+\.html(?:\?[^\s)]*)?)\)/i;

export function programPath(name: string): string {
  return `src/bin/${name}.rs`;
}

export function scorerOf(crate: Tree): string | undefined {
  return crate.has('Cargo.toml') ? SCORERS.find((name) => crate.has(programPath(name))) : undefined;
}

/** The pattern for a scorer's score line, or undefined for the usual `Score = N`. */
function scorePattern(source: string): string | undefined {
  if (/"[^"\n]{0,80}\bscore\s*=\s*\{/i.test(source)) return undefined;
  return /"[^"\n]{0,80}\bscore\s*:\s*\{/i.test(source)
    ? String.raw`(?i)\bscore\s*:\s*(\S+)`
    : String.raw`^\s*(-?\d+)\s*$`;
}

/** A draft of the crate with no cases yet. `scorer` is one of its programs. */
export async function draftFromCrate(crate: Tree, scorer: string): Promise<Draft> {
  const source = await readText(crate, programPath(scorer));
  const pattern = scorePattern(source + (await readText(crate, 'src/lib.rs')));
  const testerArgs = TAKES_INPUT_FILE.test(source) ? ['{input}', '{solution}'] : ['{solution}'];
  const config: ProblemToml = {
    site: 'atcoder',
    clock: 'wall',
    scorer: {
      kind: 'score-line',
      source: `tools/${programPath(scorer)}`,
      args: scorer === 'tester' ? testerArgs : undefined,
      pattern,
      fail_score: 0,
      rejects_without_score: true,
    },
  };
  const readme = await readText(crate, 'README.md');
  const web = WEB_VISUALISER.exec(readme)?.[1];
  const vis = crate.has(programPath('vis')) ? `tools/${programPath('vis')}` : undefined;
  if (web ?? vis) config.visualiser = { source: vis, web };
  const notes = [];
  if (crate.has(programPath('gen'))) {
    const takesFolder = TAKES_FOLDER.test(await readText(crate, programPath('gen')));
    const args = takesFolder ? ['{seeds}', '-d', '{dir}'] : ['{seeds}'];
    config.generator = { source: `tools/${programPath('gen')}`, args };
  } else notes.push('the tools have no gen, so --seeds cannot be used');
  const sources = [...crate].filter(([name]) => !NOT_SOURCE.test(name));
  return {
    origin: `AtCoder's tools${scorer === 'tester' ? ' for an interactive problem' : ''}`,
    name: /atcoder\.jp\/(?:contests\/)?([\w-]+)\//.exec(readme)?.[1],
    config,
    isScored: true,
    files: placedIn('tools', new Map(sources)),
    notes,
  };
}

/** The seeds in seeds.txt, by position. One is undefined if its line has more than a seed, or repeats one. */
export async function readSeedList(crate: Tree): Promise<(string | undefined)[]> {
  const lines = (await readText(crate, 'seeds.txt')).split('\n').map((line) => line.trim());
  const seen = new Set<string>();
  return lines.filter(Boolean).map((line) => {
    const seed = /^\d{1,20}$/.test(line) ? String(BigInt(line)) : undefined;
    if (seed === undefined || seen.has(seed)) return undefined;
    seen.add(seed);
    return seed;
  });
}

/** Adds inputs under their seeds' names. `gen` numbers its files by position in seeds.txt, and not by seed. */
export function addInputs(
  draft: Draft,
  inputs: Map<string, SourceFile>,
  seeds: (string | undefined)[],
): void {
  const unmapped: string[] = [];
  for (const [number, file] of inputs) {
    const seed = seeds[Number(number)];
    if (seed === undefined) unmapped.push(number);
    draft.files.set(seed === undefined ? `${number}.in` : `seed-${seed}.in`, file);
  }
  if (unmapped.length > 0)
    draft.notes.push(`no plain seed is known for ${listSome(unmapped)}, so they keep their numbers`);
}

export async function draftFromAtCoder(crate: Tree, scorer: string): Promise<Draft> {
  const draft = await draftFromCrate(crate, scorer);

  if (draft.config.scorer?.pattern !== undefined)
    draft.notes.push(`${scorer} seems to print no "Score = N": check \`pattern\` against what it does print`);
  const seeds = await readSeedList(crate);
  const inputs = new Map<string, SourceFile>();
  const variants = new Set<string>();
  for (const [name, file] of crate) {
    const [, variant, number] = INPUT.exec(name) ?? [];
    if (number === undefined) continue;
    if (variant === undefined) inputs.set(number, file);
    else {
      variants.add(`in${variant}`);
      draft.files.set(`in${variant}/${number}.in`, file);
    }
  }
  addInputs(draft, inputs, seeds);
  if (variants.size > 0)
    draft.notes.push(`the sets of inputs ${listSome([...variants])} run together: choose one with --only`);
  if (inputs.size + variants.size > 0) return draft;
  if (!draft.config.generator)
    throw new UserError('import', 'the tools hold no inputs in in/, and no gen to make them');
  draft.notes.push('there are no inputs in in/, so they are generated: seeds 1 to 10, or those of --seeds');
  return draft;
}
