import type { BuildSpec } from '../../../model/build-spec.ts';
import type { Contents } from '../../../model/content.ts';

export type BuildResult =
  | { status: 'built' | 'failed'; id: string; toolchain: string; log: string; cached: boolean }
  | { status: 'unavailable'; reason: string; hint: string };

export interface Buildable {
  spec: BuildSpec;
  contents: Contents;
  /** The absolute paths of the original source files. */
  sources?: string[];
}
