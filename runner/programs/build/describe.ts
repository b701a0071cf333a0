import * as path from 'node:path';
import { type Content, toContent } from '../../../model/content.ts';
import type { Version } from '../../../model/version.ts';
import { commonFolder, isWithin } from '../../system/files.ts';
import { cpp } from '../languages/c-family.ts';
import { type ConfiguredLanguage, judgeFolderOf, judgeFolders } from '../languages/index.ts';
import { searchFolderOf, withIncludes } from '../library/c/includes.ts';
import { localSearchFolders } from '../library/c/index.ts';
import { sourcesOf, textOf } from '../library/sources.ts';
import { readFromDisk } from '../library/version.ts';
import { canUsePrecompiled, headerFlagsOf } from './c/precompiled-header.ts';
import { describeWithCargo } from './cargo/describe.ts';
import type { Buildable } from './result.ts';

export const BINARY = 'program';

/** Lays the files out in their original relative positions, so that every `#include` still works. */
function layOut(
  file: string,
  version: Version,
  language: ConfiguredLanguage,
): { files: Map<string, Content>; flags: string[] } {
  const folder = path.dirname(file);
  const own = new Map([[file, version.source]]);
  for (const [included, content] of version.includes) own.set(path.resolve(folder, included), content);
  const isUsed = (searched: string): boolean =>
    searched === folder || [...own.keys()].slice(1).some((header) => isWithin(searched, header));
  const usedFolders = localSearchFolders(language).filter(isUsed);
  const root = commonFolder(folder, [...own.keys(), ...usedFolders]);

  const files = new Map([...own].map(([original, content]) => [path.relative(root, original), content]));
  const searchFlags = usedFolders
    .filter((used) => language.libraryFolders?.includes(used))
    .map((used) => `-I${used}`);
  const flags = [...language.flags, ...searchFlags].map((flag) => {
    const searched = searchFolderOf(flag);
    return searched !== undefined && isUsed(searched) ? `-I./${path.relative(root, searched)}` : flag;
  });

  const judgeIncludes = language.hasIncludes ? judgeFolders(language) : [];
  const readLibrary = (header: string): Buffer | undefined =>
    judgeFolderOf(language, header) ? readFromDisk(header) : undefined;
  const ownBytes = new Map([...own].map(([original, { bytes }]) => [original, bytes]));
  const reached = judgeIncludes.length > 0 ? withIncludes(ownBytes, judgeIncludes, readLibrary) : ownBytes;
  judgeIncludes.forEach((library, index) => {
    flags.push(`-I.judge/${index}`);
    for (const [header, bytes] of reached) {
      if (isWithin(library, header))
        files.set(`.judge/${index}/${path.relative(library, header)}`, toContent(bytes));
    }
  });
  return { files, flags };
}

function expand(template: string[], flags: string[], values: Record<string, string>): string[] {
  return template.flatMap((word) =>
    word === '{flags}' ? flags : word.replace(/\{(\w+)\}/g, (whole, name: string) => values[name] ?? whole),
  );
}

/** Weakens the container checks for pb_ds, which would verify a whole tree at each step. */
function sanitizerFlagsOf({ sanitizerFlags = [] }: ConfiguredLanguage, files: Content[]): string[] {
  const usesPolicyContainers = files.some(
    ({ bytes }) => bytes.includes('pb_ds/') || bytes.includes('extc++.h'),
  );
  return sanitizerFlags.map((flag) =>
    usesPolicyContainers && flag === '-D_GLIBCXX_DEBUG' ? '-D_GLIBCXX_ASSERTIONS' : flag,
  );
}

export function describeBuild(
  file: string,
  version: Version,
  language: ConfiguredLanguage,
  sanitize: boolean,
): Buildable {
  const withCargo = describeWithCargo(sourcesOf(file, version, language), BINARY);
  if (withCargo) return withCargo;
  const text = textOf(version.source.bytes);
  const inspected = language.inspect?.(text, path.basename(file));
  const renamed = path.join(path.dirname(file), inspected?.fileName ?? path.basename(file));
  const { files, flags } = layOut(renamed, version, language);
  const [source = ''] = files.keys();
  const main = inspected?.main ?? path.parse(file).name;
  const usesHeader = language.id === cpp.id && canUsePrecompiled(text, files.keys());
  const sanitizers = sanitize ? sanitizerFlagsOf(language, [...files.values()]) : [];
  const allFlags = [...(inspected?.flags ?? []), ...flags];
  // A compiler would take these first characters for an option or an argument file.
  const sourceArgument = /^[-@]/.test(source) ? `./${source}` : source;
  const build = expand(language.build, allFlags, { source: sourceArgument, binary: BINARY, dir: '.', main });
  return {
    spec: {
      language: language.name,
      install: language.install,
      files: [...files].map(([place, { hash }]) => ({ path: place, hash })),
      build: [...build, ...sanitizers],
      run: expand(language.run, allFlags, { source: `{dir}/${source}`, binary: `{dir}/${BINARY}`, main }),
      variables: language.variables,
      sanitize: sanitizers.length > 0,
      headerFlags: usesHeader ? headerFlagsOf([...build, ...sanitizers]) : undefined,
      inputs: language.buildInputs,
      timeLimitMs: language.buildTimeLimitMs,
    },
    sources: [file, ...[...version.includes.keys()].map((name) => path.resolve(path.dirname(file), name))],
    contents: new Map([...files.values()].map(({ hash, bytes }) => [hash, bytes])),
  };
}
