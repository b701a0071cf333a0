// Installed Python packages: the judge's are left to it, and others are bundled if they are written in Python.
import * as path from 'node:path';
import fastGlob from 'fast-glob';
import { UserError } from '../../../common/errors/user-error.ts';
import { judgeFolderOf } from '../../programs/languages/index.ts';
import {
  importedNames,
  maskPython,
  searchPythonModules,
  withoutJudge,
} from '../../programs/library/python/index.ts';
import { askForInstalled } from '../../programs/library/python/search-path.ts';
import { type Sources, textOf } from '../../programs/library/sources.ts';
import { withFolders } from '../../programs/library/version.ts';
import { isFolder } from '../../system/files.ts';
import type { Partitioner } from './partitioner.ts';

/** The modules that a source always imports. An import under `if`, `try` or `def` may never run at the judge. */
function alwaysImportedBy(code: Buffer): string[] {
  const lines = maskPython(textOf(code)).match(/^(from|import)\b.*/gm) ?? [];
  return importedNames(lines.join('\n'), []).map((name) => name.replace(/\..*/, ''));
}

function filesIn(place: string, pattern: string): string[] {
  return isFolder(place) ? fastGlob.sync(pattern, { cwd: place, absolute: true }) : [];
}

function isCompiled(place: string): boolean {
  return isFolder(place) ? filesIn(place, '**/*.{so,pyd}').length > 0 : !place.endsWith('.py');
}

/** Partitions a Python solution's imports. `doubted` are folders outside the version that the judge may lack. */
export function partitionModules(given: Sources, doubted: string[]): ReturnType<Partitioner> {
  const { language } = given;
  const own = language.libraryFolders ?? [];
  const bundled: string[] = [];
  const places = new Map<string, string | undefined>();
  for (;;) {
    const sources: Sources = {
      ...given,
      language: {
        ...language,
        libraryFolders: [...own, ...bundled.map((place) => path.dirname(place))],
        // Outside these folders, a module named like one of the judge's may be the author's own.
        judgeLibraryFolders: doubted,
      },
      read: withFolders(given.read, bundled),
      known: [
        ...(given.known ?? []),
        ...[...doubted, ...bundled].flatMap((place) => filesIn(place, '**/*.py')),
      ],
    };
    const { modules, missing } = searchPythonModules(withoutJudge(sources));
    const outside = missing.filter((name) => !name.includes('.'));
    const unknown = outside.filter((name) => !places.has(name));
    const answer = askForInstalled(given, unknown);
    for (const name of unknown) places.set(name, answer.get(name));

    const always = [given.source, ...[...modules.values()].map(({ bytes }) => bytes)].flatMap(
      alwaysImportedBy,
    );
    const found = outside.flatMap((name) => {
      const place = places.get(name);
      return place === undefined || bundled.includes(place) || judgeFolderOf(language, place)
        ? []
        : { name, place };
    });
    const foreign = found.filter(({ name }) => !language.judgeLibraries.includes(name));
    const needed = foreign.filter(({ name }) => always.includes(name));
    const compiled = needed.find(({ place }) => isCompiled(place));
    if (compiled)
      throw new UserError(
        'build',
        `it imports ${compiled.name}, which the judge is not known to have, and whose compiled code cannot be bundled`,
        `If the judge has it, add judge_libraries = ["${compiled.name}"] under [languages.python].`,
      );
    if (needed.length === 0) {
      const homes = found
        .filter((module) => !foreign.includes(module))
        .map(({ place }) => path.dirname(place));
      // A name with an underscore may be the interpreter's own, and a grader brings modules of its own.
      const isAbsent = (name: string): boolean =>
        places.get(name) === undefined && !name.startsWith('_') && !language.judgeLibraries.includes(name);
      const absent = given.host && !language.grader ? outside.filter(isAbsent) : [];
      return {
        sources,
        lacking: [...foreign.map(({ name }) => name), ...absent],
        installed: [...new Set(homes)],
      };
    }
    bundled.push(...needed.map(({ place }) => place));
  }
}
