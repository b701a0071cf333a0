// Restricts the build of a file to submit to what the judge has, using the compiler's list of files read.
import * as path from 'node:path';
import { printable } from '../../../common/text/printable.ts';
import { listFirst } from '../../../common/text/wording.ts';
import type { BuildSpec } from '../../../model/build-spec.ts';
import { isForToolchain, variablesNamed } from '../../process/environment.ts';
import type { Variables } from '../../system/host.ts';
import { isInLibraries } from '../languages/index.ts';
import { GO_MODULE_FILE } from '../library/go.ts';
import { isToolchainHeader } from '../library/standard-names.ts';
import { HEADER } from './c/precompiled-header.ts';
import { listedFilesOf } from './cache.ts';
import { isCCompiler } from './inputs.ts';

/** Variables that compilers and package managers need. None of them adds a library to the search. */
const BUILD_VARIABLES =
  /^(LANG|XDG_CACHE_HOME|DEVELOPER_DIR|CARGO_(HOME|HTTP_\w+|NET_\w+|REGISTR\w+)|RUSTUP_\w+|GO(PATH|MODCACHE|PROXY)|NIX_\w+|SSL_CERT_\w+|(https?|no)_proxy)$/i;
/** The lines that `-H` adds to stderr: each header, after one dot for each level of inclusion. */
const HEADER_LINE = /^(\.+|\.*[!x]) (.+)\n/gm;
const GUARD_ADVICE = /^Multiple include guards may be useful for:\n(?:[^\s:][^:\n]*\n)*/m;
const INCLUDE_FOLDER =
  /\/include(?:-fixed)?\/(?:(?:c\+\+\/[^/]+|fortify|\w+-[\w.-]*(?:linux|darwin)[\w.-]*)\/)*/g;

export function isolatedVariables({ files }: BuildSpec, env: Variables): Variables {
  const needed = variablesNamed(env, (name) => isForToolchain(name) || BUILD_VARIABLES.test(name));
  const hasGoModule = files.some((file) => GO_MODULE_FILE.test(file.path));
  // Go would find a module above the build's folder, and without modules it looks in GOPATH.
  return { ...needed, ...(!hasGoModule && { GO111MODULE: 'off', GOPATH: '/nonexistent' }) };
}

/** The headers that the source includes directly. */
function ownHeaders(stderr: string, source: string): string[] {
  const chain = [source];
  return [...stderr.matchAll(HEADER_LINE)].flatMap(([, marks = '', name = '']) => {
    if (!marks.endsWith('.')) return [];
    chain.splice(marks.length, Infinity, path.normalize(name));
    return chain.at(-2) === source ? path.normalize(name) : [];
  });
}

function isAtJudge(header: string, libraries: string[]): boolean {
  const places = [...header.matchAll(INCLUDE_FOLDER)].map(({ 0: folder, index }) =>
    header.slice(index + folder.length),
  );
  return (
    header.endsWith(`/${HEADER}`) ||
    places.some((place) => isToolchainHeader(place) || isInLibraries(libraries, place))
  );
}

export function withoutHeaderList(stderr: Buffer): Buffer {
  return Buffer.from(stderr.toString('latin1').replace(HEADER_LINE, '').replace(GUARD_ADVICE, ''), 'latin1');
}

/** Returns an error if the finished build read files that the judge lacks. */
export function describeOutsideReads(
  { files, build, isolation }: BuildSpec,
  folder: string,
  stderr: Buffer,
): string | undefined {
  const own = files.map((file) => file.path);
  const read = isCCompiler(build[0])
    ? ownHeaders(stderr.toString(), own[0] ?? '').filter(
        (header) => !isAtJudge(header, isolation?.libraries ?? []),
      )
    : listedFilesOf(folder).map((name) => path.normalize(name));
  const outside = [...new Set(read)].filter((name) => !own.includes(name));
  if (outside.length === 0) return undefined;
  return [
    `error: it reads ${printable(listFirst(outside, 3))}, which the judge is not known to have`,
    'hint: to bundle a library, keep a copy in a folder of your own, and add that to flags with -I. If the judge has it, name it in judge_libraries.',
  ].join('\n');
}
