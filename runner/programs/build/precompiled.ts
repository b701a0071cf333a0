// bits/stdc++.h takes most of a typical solution's compile time, so it is compiled once for each set of flags.
//
// It cannot hide a missing include: nothing is forced in. GCC only finds it when the source itself asks for the
// header, and passes over it if the flags do not agree.
import type { BuildSpec } from '../../../model/build-spec.ts';
import { toContent } from '../../../model/content.ts';
import { DEPENDENCY_FILE } from '../languages/c-family.ts';
import type { Buildable } from './result.ts';

export const HEADER = 'bits/stdc++.h';
const GCC = /(^|[/-])[gc]\+\+(-[\w.-]+)?$/;
const SHAPING_FLAG = /^-([ODUfmg]|std=|pthread$|nostdinc)/;
const ALL = toContent(Buffer.from(`#include <${HEADER}>\n`));
// Serves a second #include of the header, for which a precompiled one cannot be used.
const FORWARDER = toContent(Buffer.from(`#include_next <${HEADER}>\n`));
// Only as the very first thing: a #pragma or #define before it may change how the library is compiled.
const STARTS_WITH_HEADER =
  /^(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*#\s*include\s*[<"]bits\/stdc\+\+\.h[>"]/;

export function canUsePrecompiled(source: string, files: Iterable<string>): boolean {
  return (
    STARTS_WITH_HEADER.test(source.slice(0, 20_000)) && ![...files].some((file) => file.endsWith(HEADER))
  );
}

/** The flags of a GCC command that shape how a header is compiled. Undefined for any other program. */
export function headerFlagsOf([compiler = '', ...words]: string[]): string[] | undefined {
  if (!GCC.test(compiler)) return undefined;
  const joined = words
    .join('\0')
    .replace(/(?<=^|\0)-([DU])\0/g, '-$1')
    .split('\0');
  return joined.filter((word) => SHAPING_FLAG.test(word));
}

/** The header's own build, for a solution's. */
export function describePrecompiled(solution: BuildSpec, flags: string[]): Buildable {
  const [compiler = ''] = solution.build;
  const outputs = ['-o', `${HEADER}.gch`, '-MD', '-MF', DEPENDENCY_FILE];
  return {
    spec: {
      ...solution,
      files: [
        { path: 'all.h', hash: ALL.hash },
        { path: HEADER, hash: FORWARDER.hash },
      ],
      build: [compiler, ...flags, '-x', 'c++-header', 'all.h', ...outputs],
      run: [],
      headerFlags: undefined,
      isolation: undefined,
    },
    contents: new Map([ALL, FORWARDER].map(({ hash, bytes }) => [hash, bytes])),
  };
}
