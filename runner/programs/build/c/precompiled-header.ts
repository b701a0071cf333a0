// bits/stdc++.h takes most of a typical solution's compile time, so it is compiled once for each set of flags.
//
// It cannot hide a missing include: nothing is forced in. GCC only finds it when the source itself asks for the
// header, and passes over it if the flags do not agree.
import type { BuildSpec } from '../../../../model/build-spec.ts';
import { toContent } from '../../../../model/content.ts';
import { DEPENDENCY_FILE } from '../../languages/c-family.ts';
import type { Buildable } from '../result.ts';

export const HEADER = 'bits/stdc++.h';
const GCC = /(^|[/-])[gc]\+\+(-[\w.-]+)?$/;
const SHAPING_FLAG = /^-([ODUfmg]|std=|pthread$|nostdinc)/;
const ALL = toContent(Buffer.from(`#include <${HEADER}>\n`));
// This header serves a second #include, for which GCC cannot use a precompiled one.
const FORWARDER = toContent(Buffer.from(`#include_next <${HEADER}>\n`));
// The header must come first, as a #pragma or #define before it may change how the library compiles.
const STARTS_WITH_HEADER =
  /^(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*#\s*include\s*[<"]bits\/stdc\+\+\.h[>"]/;

export function canUsePrecompiled(source: string, files: Iterable<string>): boolean {
  return (
    STARTS_WITH_HEADER.test(source.slice(0, 20_000)) && ![...files].some((file) => file.endsWith(HEADER))
  );
}

/** Returns the flags of a GCC command that affect a header, or undefined for any other compiler. */
export function headerFlagsOf([compiler = '', ...words]: string[]): string[] | undefined {
  if (!GCC.test(compiler)) return undefined;
  const joined = words
    .join('\0')
    .replace(/(?<=^|\0)-([DU])\0/g, '-$1')
    .split('\0');
  return joined.filter((word) => SHAPING_FLAG.test(word));
}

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
