// The build of the file to submit: by itself, with the judge's flags, and with only the judge's libraries in reach.
import { toContent } from '../../../model/content.ts';
import { makeVersion } from '../../../model/version.ts';
import { describeCargoSolution } from '../../programs/build/cargo/describe.ts';
import { BINARY } from '../../programs/build/describe.ts';
import type { Buildable } from '../../programs/build/result.ts';
import { withJudgeFlags } from '../../programs/languages/flags/judge.ts';
import { GO_MODULE_FILE } from '../../programs/library/go.ts';
import { familyOf } from '../../programs/library/index.ts';
import type { Dependency } from '../../programs/library/rust/cargo-manifest.ts';
import { isDependencyAtJudge, readRustProgram } from '../../programs/library/rust/index.ts';
import { sourcesOf } from '../../programs/library/sources.ts';
import { pathsIn } from '../../system/fingerprint.ts';
import { buildOf, type Solution } from '../solutions/entry.ts';
import type { LibraryPartition } from './partitioner.ts';

/** Runtimes that are known to need nothing of the user's files. */
const SELF_CONTAINED = /^(\{dir\}\/program|java|node|mono|(.*\/)?(python|pypy)[\d.]*)$/;
const GUARD_FOLDER = '.isolation';

/** A sitecustomize.py that blocks imports that the judge lacks. -S would also remove `exit` and its libraries. */
function importGuard(libraries: string[], installed: string[]): string {
  return String.raw`import os, sys
LIBRARIES = ${JSON.stringify(libraries)}
INSTALLED = ${JSON.stringify(installed)}
OWN = tuple(os.path.dirname(os.path.realpath(file)) + os.sep for file in (os.__file__, os.path.dirname(__file__)))
sys.path += [folder for folder in INSTALLED if folder not in sys.path]


def is_outside(file):
    if not os.path.isabs(file):
        return False
    file = os.path.realpath(file)
    return not file.startswith(OWN[1]) and ('-packages' in file or not file.startswith(OWN[0]))


class Guard:
    def find_spec(self, name, path=None, target=None):
        if path is not None or name in LIBRARIES:
            return None
        # A library of the judge's brings what it needs.
        frame = sys._getframe(1)
        while frame:
            if is_outside(frame.f_code.co_filename):
                return None
            frame = frame.f_back
        for finder in sys.meta_path:
            spec = finder is not self and hasattr(finder, 'find_spec') and finder.find_spec(name, None)
            if spec:
                if is_outside(list(spec.submodule_search_locations or [spec.origin or ''])[0]):
                    raise ModuleNotFoundError('No module named %r at the judge' % name, name=name)
                return spec


sys.meta_path.insert(0, Guard())
`;
}

/** Builds with Cargo if the file uses one of the judge's crates, and else with rustc alone, in its package's edition. */
function describeRust(solution: Solution, alone: Solution): Buildable {
  const { file, language } = alone;
  const { package: home, external } = readRustProgram(sourcesOf(file, solution.version, solution.language));
  const atJudge = (dependencies: Iterable<[string, Dependency]>): [string, Dependency][] =>
    [...dependencies].filter(([key, dependency]) => isDependencyAtJudge(language, key, dependency));
  if (home && atJudge(external).length > 0) {
    const dependencies = Object.fromEntries(
      atJudge([...external, ...Object.entries(home.manifest.dependencies)]),
    );
    const { profile: _profile, ...manifest } = home.manifest;
    const program = { ...readRustProgram(sourcesOf(file, alone.version, language)), usesOwnLibrary: false };
    return describeCargoSolution(
      program,
      { ...home, manifest: { ...manifest, dependencies } },
      BINARY,
      language.flags,
    );
  }
  const edition = home?.manifest.package?.edition;
  const flags = language.flags.map((flag) =>
    typeof edition === 'string' ? flag.replace(/(?<=^--edition=).*/, edition) : flag,
  );
  return buildOf({ ...alone, language: { ...language, flags, cargoManifest: false } }, false);
}

export function describeIsolatedBuild(
  { solution, lacking, installed }: LibraryPartition,
  text: Buffer,
  sanitize: boolean,
): Buildable {
  const { version, problem } = solution;
  const language = withJudgeFlags(solution.language, problem.judge);
  const family = familyOf(language);
  // go.mod and go.sum say which versions of the judge's modules to build with.
  const manifests = [...version.includes].filter(
    ([name]) => lacking.length === 0 && GO_MODULE_FILE.test(name),
  );
  const alone = { ...solution, language, version: makeVersion(toContent(text), new Map(manifests)) };
  const { spec, contents } = family === 'rust' ? describeRust(solution, alone) : buildOf(alone, sanitize);

  const [runner = '', ...words] = spec.run;
  const isSelfContained = SELF_CONTAINED.test(runner) && words.flatMap(pathsIn).length === 0;
  const guard =
    family === 'python' ? [toContent(Buffer.from(importGuard(language.judgeLibraries, installed)))] : [];
  return {
    spec: {
      ...spec,
      files: [
        ...spec.files,
        ...guard.map(({ hash }) => ({ path: `${GUARD_FOLDER}/sitecustomize.py`, hash })),
      ],
      variables: {
        ...spec.variables,
        ...(isSelfContained && { HOME: `{dir}/${GUARD_FOLDER}` }),
        ...(guard.length > 0 && { PYTHONPATH: `{dir}/${GUARD_FOLDER}` }),
      },
      isolation: { libraries: language.judgeLibraries, reads: isSelfContained ? installed : undefined },
    },
    contents: new Map([...contents, ...guard.map(({ hash, bytes }) => [hash, bytes] as const)]),
  };
}
