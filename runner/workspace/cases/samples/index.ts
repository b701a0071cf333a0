// Finds a solution's samples where oj, atcoder-cli, cph, CompetiTest and cf-tool leave them. docs/short-rounds.md has the rule.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import * as path from 'node:path';
import { unlessThrown, UserError } from '../../../../common/errors/user-error.ts';
import { languageOf } from '../../../programs/languages/index.ts';
import { isFile, isFolder, isWithin, listFolder, listPaths } from '../../../system/files.ts';
import { isNamedLikeATool } from '../../solutions/file-names.ts';
import type { Workspace } from '../../workspace.ts';
import { type PairedFiles, pairFiles } from '../layout/index.ts';
import { listCaseFiles } from '../layout/listing.ts';
import { readName } from '../layout/naming.ts';
import { isProgram } from '../layout/programs.ts';
import { homeOf, sourceFoldersOf } from './home.ts';
import {
  isNumberedAfter,
  isUnnamed,
  keysOf,
  lengthensTitle,
  nameDifferentProblems,
  ownershipOf,
  problemIdIn,
} from './ownership.ts';

export const SAMPLE_FOLDER = /^(tests?|test[-_]?cases|samples?|examples?)$/i;
/** cph names its file after the source, and the MD5 of the source's path. */
const CPH_FILE = /^\.(.+)_([\da-f]{32})\.prob$/s;
const GENERIC_STEM = /^(main|sol|solution)$/;
const CHOOSE = 'Move one of them away, or choose with --cases.';

export interface Samples {
  /** The folder that holds them, or cph's file. */
  place: string;
  /** The name that they share with the source, if they are named after it. */
  key?: string | undefined;
  /** The samples, if the folder holds more than them. */
  cases?: PairedFiles[] | undefined;
}

/** A way to read the files beside a solution, and the error to throw if it is itself in doubt. */
type Reading = Samples & { doubt?: UserError | undefined };

function stemOf(file: string): string {
  return path.parse(file).name.toLowerCase();
}

function casesAmong(folder: string, files: string[]): PairedFiles[] {
  return pairFiles(files.filter((file) => !isProgram(path.join(folder, file)))).cases.filter(
    ({ input, answers }) => answers.length > 0 || readName(path.basename(input)).readings.length > 0,
  );
}

/** The source that a file of cph's is for. Undefined for any other file. */
export function sourceOfCphFile(file: string): string | undefined {
  const [folder, source] = [path.dirname(file), CPH_FILE.exec(path.basename(file))?.[1]];
  return source !== undefined && path.basename(folder) === '.cph'
    ? path.join(folder, '..', source)
    : undefined;
}

/** A folder that has been moved or copied has the files of its earlier paths too. */
function cphReadings(file: string, saved: string[]): Reading[] {
  const hash = createHash('md5').update(file).digest('hex');
  const tests = [
    (own: string): boolean => own.endsWith(`_${hash}.prob`),
    (own: string): boolean => sourceOfCphFile(own) === file,
    ...keysOf(stemOf(file)).map((key) => (own: string) => stemOf(sourceOfCphFile(own) ?? '') === key),
  ];
  const places = tests.map((test) => saved.filter(test)).find(({ length }) => length > 0) ?? [];
  return places.map((place) => ({ place, key: stemOf(sourceOfCphFile(place) ?? '') }));
}

/** The cases in a folder that holds sources, or in a sample folder. */
interface Pool {
  place: string;
  isSampleFolder: boolean;
  cases: PairedFiles[];
}

function poolsIn(folder: string, files: string[]): Pool[] {
  const isSampleFolder = (own: string): boolean => SAMPLE_FOLDER.test(path.basename(own)) && isFolder(own);
  return [
    { place: folder, isSampleFolder: false, cases: casesAmong(folder, files) },
    ...listPaths(folder, isSampleFolder).map((place) => ({
      place,
      isSampleFolder: true,
      cases: casesAmong(place, unlessThrown(() => listCaseFiles(place).files) ?? []),
    })),
  ];
}

function cphFilesIn(folder: string): string[] {
  const cph = path.join(folder, '.cph');
  return (unlessThrown(() => fs.readdirSync(cph)) ?? [])
    .map((name) => path.join(cph, name))
    .filter((file) => sourceOfCphFile(file) !== undefined);
}

/** The files in one home, read once for all the solutions there. */
export class SampleFinder {
  readonly sources: string[];
  readonly #home: string;
  readonly #stems: string[];
  readonly #cphFiles: string[];
  readonly #pools: Pool[];

  constructor({ languages }: Pick<Workspace, 'languages'>, sourceFolder: string) {
    this.#home = homeOf(sourceFolder);
    const listings = sourceFoldersOf(this.#home).flatMap((folder) => {
      const files = unlessThrown(() => listFolder(folder, isFile));
      return files ? { folder, files } : [];
    });
    this.sources = listings.flatMap(({ folder, files }) =>
      files.filter((file) => languageOf(file, languages)).map((file) => path.join(folder, file)),
    );
    this.#stems = [...new Set(this.sources.filter((file) => !isNamedLikeATool(file, undefined)).map(stemOf))];
    this.#cphFiles = listings.flatMap(({ folder }) => cphFilesIn(folder));
    this.#pools =
      this.sources.length === 0 ? [] : listings.flatMap(({ folder, files }) => poolsIn(folder, files));
  }

  hasSamples(file: string, onlyNamed: boolean): boolean {
    return this.#readings(file).some(({ key }) => !onlyNamed || key !== undefined);
  }

  /** Throws if the files can be read in two ways. With `onlyNamed`, samples count only if they are named after the source. */
  samplesOf(file: string, onlyNamed = false): Samples | undefined {
    const [only, other] = this.#readings(file).filter(({ key }) => !onlyNamed || key !== undefined);
    const shown = ({ place, cases }: Samples): string => path.join(place, cases?.[0]?.input ?? '');
    if (only && other)
      throw new UserError(
        'cases',
        `the samples of ${file} could be ${shown(only)} or ${shown(other)}`,
        CHOOSE,
      );
    if (only?.doubt) throw only.doubt;
    return only;
  }

  /** The problem that the file's samples are named after, if they are. */
  keyOf(file: string): string | undefined {
    return this.#readings(file)[0]?.key;
  }

  #readings(file: string): Reading[] {
    const named = [
      ...cphReadings(file, this.#cphFiles),
      ...this.#pools.flatMap((pool) => this.#named(file, pool)),
    ].filter(({ key = '' }) => !lengthensTitle(path.parse(file).name, key, this.#stems));
    const unnamed = this.#pools
      .filter(({ place }) => !named.some((reading) => reading.place === place))
      .flatMap((pool) => this.#unnamed(pool));
    return [...named, ...unnamed.filter(({ doubt }) => !doubt || named.length === 0)];
  }

  #named(file: string, { place, isSampleFolder, cases }: Pool): Reading[] {
    const lower = cases.map(({ name }) => name.toLowerCase());
    const owned = ownershipOf(stemOf(file), this.#stems, lower);
    // In a sample folder, sample.cpp does not own sample-1 any more than main.cpp does.
    if (!owned || (isSampleFolder && owned.names.every(isUnnamed) && !problemIdIn(owned.key))) return [];
    const { key, names, rival } = owned;
    const called = (own: string): string =>
      this.sources.find((source) => stemOf(source) === own) ?? (own ? `problem ${own}` : 'the whole folder');
    const input = rival && cases[lower.indexOf(rival.name)]?.input;
    const doubt =
      rival &&
      new UserError(
        'cases',
        `${path.join(place, input ?? '')} could be a sample of ${called(key)} or of ${called(rival.key)}`,
        "Rename one of them, or choose with --cases DIR --only 'PATTERN'.",
      );
    return [{ place, key, cases: cases.filter((_, index) => names.includes(lower[index] ?? '')), doubt }];
  }

  #unnamed({ place, isSampleFolder, cases: all }: Pool): Reading[] {
    const isClaimed = (name: string): boolean =>
      this.#stems.some((stem) => (!isSampleFolder || problemIdIn(stem)) && isNumberedAfter(stem, name));
    const cases = all.filter(
      ({ name, answers }) => isSampleFolder || (answers.length > 0 && isUnnamed(name.toLowerCase())),
    );
    if (cases.length === 0 || cases.some(({ name }) => isClaimed(name.toLowerCase()))) return [];
    // The sources beside a main.cpp, or in a folder such as a/, are all for one problem, whatever they are called.
    const folder = path.basename(this.#home).toLowerCase();
    const mainStems = this.#stems.filter((stem) => stem === folder || GENERIC_STEM.test(stem));
    const ofOneProblem = new Set([
      ...this.sources.filter((file) => mainStems.includes(stemOf(file))).map((file) => path.dirname(file)),
      ...(/^[a-z]\d?$/.test(folder) ? [this.#home] : []),
    ]);
    const rivalOf = (file: string): string | undefined =>
      this.sources.find((other) => nameDifferentProblems(stemOf(file), stemOf(other)));
    const one = this.sources.find((file) => !ofOneProblem.has(path.dirname(file)) && rivalOf(file));
    const shown = path.join(place, isSampleFolder ? '' : (cases[0]?.input ?? ''));
    const doubt =
      one === undefined
        ? undefined
        : new UserError(
            'cases',
            `${shown} could hold the samples of ${one} or of ${rivalOf(one)}`,
            `Add --cases ${place}`,
          );
    return [{ place, cases: isSampleFolder ? undefined : cases, doubt }];
  }
}

/** The name of the problem of a solution in a folder: its home's path from the root, and then the samples' key. */
export function sampledProblemName(root: string, sourceFolder: string, key: string | undefined): string {
  const folder = homeOf(sourceFolder);
  const own = key === undefined || GENERIC_STEM.test(key.toLowerCase()) ? '' : key.toLowerCase();
  const isFolderName = own === path.basename(folder).toLowerCase();
  const place = isWithin(root, folder) ? path.relative(root, folder) : folder.slice(1);
  return [place, isFolderName ? '' : own].filter(Boolean).join('/') || path.basename(root) || '.';
}
