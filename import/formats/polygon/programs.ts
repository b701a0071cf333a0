// The package's checker, interactor, validator, generators and graders, as files under tools/.
import * as path from 'node:path';
import { UserError } from '../../../common/errors/user-error.ts';
import { printable } from '../../../common/text/printable.ts';
import { type ConfiguredLanguage, languageOf } from '../../../runner/programs/languages/index.ts';
import { unsupported } from '../../draft.ts';
import { placedIn, subtree, type Tree } from '../../sources/tree.ts';
import { type PackageLanguages, NO_LANGUAGE, PYTHON_2 } from '../languages.ts';
import type { PolygonSource } from './descriptor.ts';

// Compiled programs, the statement's templates, and the tests of the checker and validator.
const NOT_A_SOURCE = /\.(exe|dll|jar|class|bat|sty|tex|ftl)$|^tests\//i;
const HEADER = /^[^/]+\.(h|hpp)$/;
const OLD_PYTHON = /^python\.(2|pypy2)/;

export class PolygonPrograms {
  /** The collected files, by their paths in the problem's folder. */
  readonly files: Tree;
  readonly #tree: Tree;
  readonly #languages: PackageLanguages;

  constructor(tree: Tree, languages: PackageLanguages) {
    this.#tree = tree;
    this.#languages = languages;
    const headers = [...tree].filter(([name]) => HEADER.test(name));
    const resources = [...subtree(tree, 'files')].filter(([name]) => !NOT_A_SOURCE.test(name));
    this.files = placedIn('tools', new Map([...headers, ...resources]));
  }

  /** Why arbiter cannot build a program, or undefined. */
  async obstacleTo(source: PolygonSource): Promise<string | undefined> {
    if (!this.#tree.has(source.path)) return 'the package lacks the file';
    const language = this.#languageOf(source);
    return language ? this.#languages.obstacleTo(language) : NO_LANGUAGE;
  }

  /** Sets up a program's language, and returns its path with an extension of that language. */
  use(source: PolygonSource): string {
    const language = this.#languageOf(source);
    if (!language) return source.path;
    this.#languages.use(language);
    return this.#languages.nameFor(source.path, language);
  }

  /** Adds a program to `files`, and returns its path in the problem's folder. */
  add(source: PolygonSource): string {
    const file = this.#tree.get(source.path);
    if (!file)
      throw new UserError('import', `${printable(source.path)} is named in problem.xml, and is missing`);
    const name = this.use(source);
    const place = `tools/${name.startsWith('files/') ? name.slice('files/'.length) : path.basename(name)}`;
    this.files.set(place, file);
    return place;
  }

  /** Like `add`, but throws if the program cannot be built. */
  async require(source: PolygonSource, role: string, hint?: string): Promise<string> {
    const place = this.add(source);
    const obstacle = await this.obstacleTo(source);
    if (obstacle !== undefined) throw unsupported(`${obstacle}: the ${role} ${source.path}`, hint);
    return place;
  }

  #languageOf({ path: file, type }: PolygonSource): ConfiguredLanguage | undefined {
    return OLD_PYTHON.test(type) ? this.#languages.withId(PYTHON_2) : languageOf(file, this.#languages.all);
  }
}
