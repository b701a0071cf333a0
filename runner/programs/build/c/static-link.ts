// Links generators statically, so that they start sooner. Solutions must be linked as on the judge.
import { memoise } from '../../../../common/memoise.ts';
import type { BuildSpec } from '../../../../model/build-spec.ts';
import { DEPENDENCY_FILE } from '../../languages/c-family.ts';

const STATIC_FLAGS = [
  '-static',
  // The linker warns of each function that needs a shared library all the same, such as dlopen.
  '-Wl,--fatal-warnings',
  // Before glibc 2.34, a program with threads would otherwise link and then crash.
  '-Wl,--whole-archive,-lpthread,--no-whole-archive',
];

/** A `BuildSpec` with settings that stay on this machine, and are no part of a scorer's identity. */
export interface LocalSpec extends BuildSpec {
  /** Flags to add to the build command. If that build fails, it is repeated without them. */
  optionalFlags?: string[];
}

/** Asks for static linking, unless the command is custom. Memoised, as the builder caches by identity. */
export const preferStatic = memoise((spec: BuildSpec): LocalSpec =>
  process.platform === 'linux' && spec.build.includes(DEPENDENCY_FILE)
    ? { ...spec, optionalFlags: STATIC_FLAGS }
    : spec,
);
