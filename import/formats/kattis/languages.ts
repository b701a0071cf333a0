// The format's table of languages.
import * as path from 'node:path';
import { pythonImportsOf } from '../../../runner/programs/build/several-files.ts';
import { cpp } from '../../../runner/programs/languages/c-family.ts';
import { python } from '../../../runner/programs/languages/python.ts';
import { readText, subtree, type Tree } from '../../sources/tree.ts';
import { PackageLanguages, type ImportHost } from '../languages.ts';

const CPP_STANDARD = 23;
const CPYTHON_ONLY = ['numpy', 'scipy'];
/** The format's language codes that differ from arbiter's ids. */
const IDS = new Map([
  ['python3', 'python'],
  ['python3numpy', 'python'],
  ['cgmp', 'c'],
  ['cppgmp', 'cpp'],
  ['javaalgs4', 'java'],
]);

export function idOfCode(code: string): string {
  return IDS.get(code) ?? code;
}

async function choosePython(tree: Tree, languages: PackageLanguages): Promise<void> {
  const submissions = subtree(tree, 'submissions');
  const scripts = [...submissions.keys()].filter((name) => python.extensions.includes(path.extname(name)));
  for (const name of scripts) {
    const module = pythonImportsOf(await readText(submissions, name)).find((own) =>
      CPYTHON_ONLY.includes(own),
    );
    if (module === undefined) continue;
    languages.notes.push(`Python is run with CPython and not with PyPy, as ${name} imports ${module}`);
    return;
  }
  const hasPypy = await languages.usePypy();
  if (scripts.length === 0) return;
  languages.notes.push(
    hasPypy
      ? 'Python solutions are run with PyPy, as on Kattis'
      : 'Kattis runs Python with PyPy, and pypy3 is not installed: a Python submission may be too slow here',
  );
}

/** Sets up C++23 and PyPy, as on Kattis, unless the workspace has made its own choice. */
export async function openLanguages(tree: Tree, machine: ImportHost): Promise<PackageLanguages> {
  const languages = new PackageLanguages(machine);
  if (languages.withId(cpp.id)?.flags === cpp.flags)
    languages.configure(cpp.id, { flags: languages.cppFlagsFor(CPP_STANDARD) });
  else
    languages.notes.push("C++ is built with the flags in arbiter.toml; the format's own standard is C++23");
  if (languages.withId(python.id)?.run === python.run) await choosePython(tree, languages);
  return languages;
}
