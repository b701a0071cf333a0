// Works out what a build reads besides its own files. If that cannot be known, it is not cached.
import * as path from 'node:path';
import type { BuildSpec } from '../../../model/build-spec.ts';
import { variablesNamed } from '../../process/environment.ts';
import { pathsIn } from '../../system/fingerprint.ts';
import type { Variables } from '../../system/host.ts';
import { DEPENDENCY_FILE } from '../languages/c-family.ts';

const C_COMPILER = /(^|-)(gcc|g\+\+|cc|c\+\+|clang|clang\+\+)(-[\d.]+)?$/;
/** Toolchains that read only what their arguments and variables name. */
const PREDICTABLE = /^(javac|go|node|esbuild|cargo|(python|pypy)[\d.]*)$/;
const C_VARIABLES =
  /^(CPATH|(C|CPLUS)_INCLUDE_PATH|LIBRARY_PATH|GCC_EXEC_PREFIX|COMPILER_PATH|SDKROOT|LD_RUN_PATH)$/;
const OTHER_VARIABLES = new Map([
  ['javac', /^(CLASSPATH|JDK_JAVAC_OPTIONS)$/],
  ['go', /^(GOFLAGS|GOAMD64|GOARCH|GOEXPERIMENT|CGO_\w+)$/],
  ['cargo', /^(RUSTFLAGS|CARGO_(BUILD|PROFILE|ENCODED)_\w+)$/],
]);
/** Flags whose folders need no fingerprint, as the headers and libraries in them are tracked one by one. */
const SEARCH_FLAG = /^-(I|L|iquote|isystem)/;
const SYSTEM_LIBRARIES = new Set(['m', 'pthread', 'dl', 'rt', 'stdc++']);

export interface BuildInputs {
  /** Arguments that make the compiler list the files that it reads. */
  listingArguments: string[];
  /** The environment variables that affect this compiler. */
  variables: Variables;
  /** Files and folders that the compiler may read without listing them. Undefined if they cannot be known. */
  paths: string[] | undefined;
}

/** Lists every path that the linker may try, so that a new library earlier in the search is noticed too. */
function libraryFiles(words: string[], { LIBRARY_PATH = '' }: Variables): string[] {
  const valuesOf = (flag: string): string[] =>
    words.flatMap((word, at) =>
      word.startsWith(flag) ? word.slice(flag.length) || (words[at + 1] ?? '') : [],
    );
  const folders = [...valuesOf('-L'), ...LIBRARY_PATH.split(':')].filter((folder) => path.isAbsolute(folder));
  return valuesOf('-l').flatMap((name) => {
    const files = name.startsWith(':')
      ? [name.slice(1)]
      : ['a', 'so', 'dylib'].map((ending) => `lib${name}.${ending}`);
    const searched = SYSTEM_LIBRARIES.has(name) ? folders : [...folders, '/usr/local/lib'];
    return searched.flatMap((folder) => files.map((file) => path.join(folder, file)));
  });
}

export function isCCompiler(program = ''): boolean {
  return C_COMPILER.test(path.basename(program));
}

export function inputsOfBuild(
  { build: [program, ...words], inputs, isolation }: BuildSpec,
  env: Variables,
): BuildInputs {
  const name = path.basename(program ?? '');
  if (isCCompiler(program)) {
    const named = words.filter(
      (word, at) => !SEARCH_FLAG.test(word) && !/^-(I|L|iquote|isystem)$/.test(words[at - 1] ?? ''),
    );
    return {
      listingArguments: [
        ...(words.includes(DEPENDENCY_FILE) ? [] : ['-MD', '-MF', DEPENDENCY_FILE]),
        ...(isolation ? ['-H'] : []),
      ],
      variables: variablesNamed(env, (variable) => C_VARIABLES.test(variable)),
      paths: [...named.flatMap(pathsIn), ...libraryFiles(words, env), ...(inputs ?? [])],
    };
  }
  const variables = variablesNamed(env, (variable) => OTHER_VARIABLES.get(name)?.test(variable) ?? false);
  const isKnown = program === undefined || name === 'rustc' || PREDICTABLE.test(name) || inputs !== undefined;
  const named = [...words, ...Object.values(variables)]
    .flatMap(pathsIn)
    .map((file) => file.replace(/\/\*$/, ''));
  const isListed = name === 'rustc' && !words.some((word) => word.startsWith('--emit'));
  return {
    listingArguments: isListed ? [`--emit=link,dep-info=${DEPENDENCY_FILE}`] : [],
    variables,
    paths: isKnown ? [...named, ...(inputs ?? [])] : undefined,
  };
}
