// output_visualizer/, which is called as the output validator is.
import { kattisKind } from '../../../scorer/replies/kattis.ts';
import type { ProblemToml } from '../../draft.ts';
import { placedIn, subtree, type Tree } from '../../sources/tree.ts';
import type { PackageLanguages } from '../languages.ts';
import type { TestData } from './data.ts';
import { programNames, readTool } from './programs.ts';
import { inherited } from './settings.ts';

const HOME = 'output_visualizer';

/** A visualiser takes no part in judging, so one that cannot be used is only noted. */
export async function readVisualiser(
  tree: Tree,
  { cases, settings }: TestData,
  languages: PackageLanguages,
): Promise<{ config?: ProblemToml['visualiser']; files: Tree; notes: string[] }> {
  const folder = subtree(tree, HOME);
  const names = programNames(folder);
  if (names.length === 0) return { files: new Map(), notes: [] };
  const source = names.some((name) => folder.has(name)) ? HOME : `${HOME}/${names[0]}`;
  const tool = await readTool(tree, source, languages);
  if (typeof tool === 'string') return { files: new Map(), notes: [`${HOME} is not used: ${tool}`] };
  const argsOf = (name = '.'): string[] => inherited(name, settings).output_visualizer_args ?? [];
  const args = argsOf(cases.at(-1));
  const isUniform = cases.every((name) => argsOf(name).join() === args.join());
  return {
    config: { ...tool, args: [...kattisKind.standardArguments, ...args] },
    files: placedIn(`tools/${HOME}`, folder),
    notes: isUniform ? [] : [`${HOME} gets the arguments of ${cases.at(-1)} for every case`],
  };
}
