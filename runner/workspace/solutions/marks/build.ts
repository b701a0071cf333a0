import { UserError } from '../../../../common/errors/user-error.ts';
import type { BuildSpec } from '../../../../model/build-spec.ts';
import type { Content, Contents } from '../../../../model/content.ts';
import type { Params } from '../../../../model/runs/params.ts';
import type { RunSetup } from '../../../../model/runs/records.ts';
import type { Entry } from '../entry.ts';
import { writeIn } from './index.ts';

/** What is built and run for an entry. */
export interface Program {
  build: BuildSpec;
  contents: Contents;
  /** Set if some of the parameters are marked in the source. */
  written: RunSetup['written'];
}

/** An entry's build, with the values of its marked parameters written into the build's copy of its files. */
export function programOfEntry({ version, setup: { build }, contents }: Entry, params: Params): Program {
  const written = writeIn(version, params);
  const names = Object.keys(params).filter((name) => !Object.hasOwn(written.params, name));
  if (names.length === 0) return { build, contents, written: undefined };

  const pairs = [...version.includes].map(([name, file]) => ({
    name,
    file,
    now: written.version.includes.get(name),
  }));
  const replaced = new Map<string, Content>();
  for (const { name, file, now = file } of [
    { name: '', file: version.source, now: written.version.source },
    ...pairs,
  ]) {
    if (now === file) continue;
    if (!build.files.some(({ hash }) => hash === file.hash))
      throw new UserError(
        'build',
        `${name} is built where it lies, so its marked values cannot be changed`,
        "Move the marked lines into the solution's own file.",
      );
    replaced.set(file.hash, now);
  }
  return {
    build: {
      ...build,
      files: build.files.map((file) => ({ ...file, hash: replaced.get(file.hash)?.hash ?? file.hash })),
    },
    contents: new Map([
      ...contents,
      ...[...replaced.values()].map(({ hash, bytes }) => [hash, bytes] as const),
    ]),
    written: { version: written.version.hash, names },
  };
}
