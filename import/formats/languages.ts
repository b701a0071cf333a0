// The languages of a package's programs, as far as this machine has them, and the `[languages]` that they need.
import { findOnPath, findExecutable } from '../../runner/process/find-executable.ts';
import { cpp } from '../../runner/programs/languages/c-family.ts';
import { type ConfiguredLanguage, languageOf, withDefaults } from '../../runner/programs/languages/index.ts';
import { python } from '../../runner/programs/languages/python.ts';
import type { Workspace } from '../../runner/workspace/workspace.ts';
import type { ProblemToml } from '../draft.ts';
import { readText, type Tree } from '../sources/tree.ts';
import { isPython2 } from './python-2.ts';

export const NO_LANGUAGE = 'a language that is not set up';
export const PYTHON_2 = 'python2';

/** Languages that are not built in, but need only an interpreter. Its name is also the language's id. */
const INTERPRETED = {
  bash: ['.sh', '.bash'],
  lua: ['.lua'],
  perl: ['.pm'],
  php: ['.php'],
  [PYTHON_2]: ['.py2'],
  ruby: ['.rb'],
};

export type ImportHost = Pick<Workspace, 'languages' | 'cwd' | 'env'>;
type LanguageToml = NonNullable<ProblemToml['languages']>[string];

export class PackageLanguages {
  /** The workspace's languages, preceded by the interpreted ones that it lacks. */
  readonly all: ConfiguredLanguage[];
  readonly notes: string[] = [];
  readonly #machine: ImportHost;
  readonly #configs = new Map<string, LanguageToml>();

  constructor(machine: ImportHost) {
    this.#machine = machine;
    const further = Object.entries(INTERPRETED)
      .filter(([id]) => !machine.languages.some((language) => language.id === id))
      .map(([id, extensions]) =>
        withDefaults({ id, name: id, extensions, install: '', flags: [], build: [], run: [id, '{source}'] }),
      );
    this.all = [...further, ...machine.languages];
  }

  /** The workspace's languages, and those that a program of the package has needed. */
  get inUse(): ConfiguredLanguage[] {
    return this.all.filter((language) => this.#isKnown(language) || this.#configs.has(language.id));
  }

  isOnPath(program: string): boolean {
    return findOnPath(program, this.#machine) !== undefined;
  }

  withId(id: string): ConfiguredLanguage | undefined {
    return this.all.find((language) => language.id === id);
  }

  async ofFile(tree: Tree, name: string): Promise<ConfiguredLanguage | undefined> {
    const language = languageOf(name, this.all);
    const isOld = language?.id === python.id && isPython2(await readText(tree, name));
    return isOld ? this.withId(PYTHON_2) : language;
  }

  /** A file's name with an extension of its language, as only the extension tells the language after the import. */
  nameFor(file: string, language: ConfiguredLanguage): string {
    if (languageOf(file, this.all) === language) return file;
    return file.replace(/(\.[^./]*)?$/, () => language.extensions[0] ?? '');
  }

  /** Why a language that is not built in cannot be used. Any other missing toolchain is reported by the run. */
  async obstacleTo(language: ConfiguredLanguage): Promise<string | undefined> {
    if (this.#isKnown(language) || (await findExecutable(language.id, this.#machine))) return undefined;
    return `${language.id === PYTHON_2 ? 'Python 2' : language.id}, which is not installed`;
  }

  /** The interpreter for a tool, if the problem's settings for solutions would not give the right one. */
  interpreterOfTool(language: ConfiguredLanguage, isSolution = false): string | undefined {
    if (!this.#isKnown(language)) return language.id;
    if (isSolution) return undefined;
    // Validators are written for CPython, which is usually the newer Python and starts faster.
    return language.id === python.id && this.#configs.get(python.id)?.compiler ? python.run[0] : undefined;
  }

  /** Sets up a language in the problem, unless the workspace has it. */
  use(language: ConfiguredLanguage): void {
    if (!this.#isKnown(language))
      this.configure(language.id, { extensions: language.extensions, run: language.run });
  }

  /** Makes Python run with PyPy. Returns false if that is not installed. */
  async usePypy(): Promise<boolean> {
    const isInstalled = (await findExecutable('pypy3', this.#machine)) !== undefined;
    if (isInstalled) this.configure(python.id, { compiler: 'pypy3' });
    return isInstalled;
  }

  /** Lets C++ include from a folder of the problem, as from the judge's own libraries. */
  includeFrom(folder: string): void {
    this.configure(cpp.id, { judge_includes: [folder, ...(this.withId(cpp.id)?.judgeIncludes ?? [])] });
  }

  /** The workspace's flags for C++, with another standard. */
  cppFlagsFor(standard: number): string[] {
    const others = this.withId(cpp.id)?.flags.filter((flag) => !flag.startsWith('-std=')) ?? [];
    // Compilers knew C++23 as 2b first.
    return [`-std=gnu++${standard === 23 ? '2b' : standard}`, ...others];
  }

  configure(id: string, config: LanguageToml): void {
    this.#configs.set(id, { ...this.#configs.get(id), ...config });
  }

  toConfig(): ProblemToml['languages'] {
    return this.#configs.size > 0 ? Object.fromEntries(this.#configs) : undefined;
  }

  #isKnown(language: ConfiguredLanguage): boolean {
    return this.#machine.languages.includes(language);
  }
}
