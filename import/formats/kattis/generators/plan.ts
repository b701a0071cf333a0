// The programs to run for the cases of generators.yaml.
import * as path from 'node:path';
import { groupBy } from '../../../../common/collections.ts';
import { unlessThrown } from '../../../../common/errors/user-error.ts';
import { printable } from '../../../../common/text/printable.ts';
import { splitGenArgs } from '../../../../model/problem/gen-args.ts';
import type { Generation, GeneratorCall, Program } from '../../../generate/plan.ts';
import { placedIn, subtree, type Tree } from '../../../sources/tree.ts';
import type { PackageLanguages } from '../../languages.ts';
import { readTool } from '../programs.ts';
import { type CompletedData, type PlannedCase, SCRIPT } from './data.ts';

const STEM = 'testcase';
const CASE_FILE = /\.(in|ans|out|interaction)$/;

/** BAPCtools splits a command as a shell does. Its earlier versions split at white space, and so took a lone quote. */
function wordsOf(command: string): string[] {
  return unlessThrown(() => splitGenArgs(command)) ?? command.split(/\s+/);
}

export class GeneratorPrograms {
  /** The files of the programs that have been asked for, by their path in the problem's folder. */
  readonly files: Tree = new Map();
  readonly #tree: Tree;
  readonly #entries = new Map<string, string>();
  readonly #languages: PackageLanguages;
  readonly #known = new Map<string, Program | string>();

  /** A generator that is defined by a list of files becomes a folder of them. */
  constructor(tree: Tree, generators: CompletedData['generators'], languages: PackageLanguages) {
    this.#tree = new Map(tree);
    this.#languages = languages;
    for (const [name, listed] of Object.entries(generators)) {
      const folder = `listed-generators/${name}`;
      this.#entries.set(folder, path.basename(listed[0] ?? ''));
      for (const own of listed) {
        const file = tree.get(path.join('generators', own));
        if (file) this.#tree.set(`${folder}/${path.basename(own)}`, file);
        else this.#known.set(folder, `there is no generators/${own}`);
      }
    }
  }

  /** The program at a path of the package, or why it cannot be run. */
  async at(source: string, isSolution = false): Promise<Program | string> {
    const known = this.#known.get(source) ?? (await this.#read(source, isSolution));
    this.#known.set(source, known);
    return known;
  }

  /** The call that makes these cases, or why there can be none. */
  async callOf(
    cases: [PlannedCase, ...PlannedCase[]],
    placeOf: (name: string) => string,
  ): Promise<GeneratorCall | string> {
    const [{ generate = '', seed, retries }] = cases;
    const [generator = '', ...words] = wordsOf(generate);
    const listed = `listed-generators/${generator}`;
    const program = await this.at(this.#entries.has(listed) ? listed : path.join('generators', generator));
    if (typeof program === 'string')
      return printable(`${SCRIPT}: cannot run the generator ${generator}: ${program}`);
    const [args = [], ...others] = Array.from({ length: retries }, (_, retry) =>
      words.map((word) =>
        word.replaceAll('{name}', STEM).replace(/\{seed(:\d+)?\}/g, String((seed + retry) % 2 ** 31)),
      ),
    );
    return {
      ...program,
      args,
      retries: others,
      stem: STEM,
      cases: cases.map((own) => ({ name: placeOf(own.name) })),
    };
  }

  async #read(source: string, isSolution: boolean): Promise<Program | string> {
    const tree = this.#tree;
    if (!tree.has(source) && subtree(tree, source).size === 0) return `there is no ${source}`;
    const tool = await readTool(tree, source, this.#languages, {
      entrypoint: this.#entries.get(source),
      isSolution,
    });
    if (typeof tool === 'string') return tool;
    // A single file may include or import those beside it.
    const home = tree.has(source) ? path.dirname(source) : source;
    for (const [name, file] of placedIn(`tools/${home}`, subtree(tree, home)))
      if (home === source || !CASE_FILE.test(name)) this.files.set(name, file);
    return 'source' in tool ? tool : { interpreter: tool.command[0], source: tool.command[1] };
  }
}

/** One call for each different command. `placeOf` gives a case's path in the problem's folder. */
export async function callsFor(
  cases: PlannedCase[],
  programs: GeneratorPrograms,
  placeOf: (name: string) => string,
): Promise<{ calls: GeneratorCall[]; obstacles: string[] }> {
  const calls = [];
  const commandOf = ({ generate, seed }: PlannedCase): string =>
    `${generate?.includes('{seed') && seed} ${generate}`;
  for (const alike of groupBy(cases, commandOf).values()) calls.push(await programs.callOf(alike, placeOf));
  return {
    calls: calls.filter((call) => typeof call !== 'string'),
    obstacles: [...new Set(calls.filter((call) => typeof call === 'string'))],
  };
}

/** The programs that `solution` names, by case. A case whose program cannot be run is left to an accepted submission. */
export async function solversFor(
  cases: PlannedCase[],
  programs: GeneratorPrograms,
): Promise<Pick<Generation, 'answeredBy'> & { obstacles: string[] }> {
  const answeredBy = [];
  const obstacles = [];
  for (const [solution, own] of groupBy(cases, (rule) => rule.solution)) {
    const program = solution && (await programs.at(path.normalize(solution), true));
    if (typeof program === 'string')
      obstacles.push(printable(`${SCRIPT}: cannot run its solution ${solution}: ${program}`));
    else if (program) answeredBy.push({ program, cases: own.map(({ name }) => name) });
  }
  return { answeredBy, obstacles };
}
