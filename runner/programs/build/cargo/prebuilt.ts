// Builds a Cargo program here for machines that have no Cargo, or no network to fetch crates from.
import path from 'node:path';
import type { BuildSpec } from '../../../../model/build-spec.ts';
import type { Content } from '../../../../model/content.ts';
import { BINARY } from '../describe.ts';
import { isCrateBuild } from './reuse-target.ts';

/** Static linking makes the program independent of the other machine's C library. */
const PORTABLE_FLAGS = [
  '-Cstrip=debuginfo',
  ...(process.platform === 'linux' ? ['-Ctarget-feature=+crt-static'] : []),
];

export function needsCargo({ build }: BuildSpec): boolean {
  return build[0] === 'cargo';
}

/** The same build, for a program that runs on any machine with this system and kind of processor. */
export function portableBuild(spec: BuildSpec): BuildSpec {
  // Only `cargo rustc` passes flags to one program, and so leaves its dependencies as they were built.
  const build = isCrateBuild(spec)
    ? [
        'cargo',
        'rustc',
        '--release',
        '--quiet',
        '--bin',
        path.basename(spec.run[0] ?? ''),
        '--target-dir',
        'target',
        '--',
      ]
    : spec.build;
  return { ...spec, build: [...build, ...PORTABLE_FLAGS] };
}

/** A build that only lays out the finished program. */
export function prebuilt(
  { language, install, variables, timeLimitMs }: BuildSpec,
  program: Content,
): BuildSpec {
  const files = [{ path: BINARY, hash: program.hash }];
  return {
    language,
    install,
    variables,
    timeLimitMs,
    files,
    build: [],
    run: [`{dir}/${BINARY}`],
    sanitize: false,
  };
}
