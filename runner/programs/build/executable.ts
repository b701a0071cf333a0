import type { BuildSpec } from '../../../model/build-spec.ts';
import type { Contents } from '../../../model/content.ts';
import { readFile } from '../../system/files.ts';
import type { Builder } from './builder.ts';
import { BINARY } from './describe.ts';

/** The executable that a build makes. Undefined if it makes none, or fails. */
export async function readExecutable(
  builder: Builder,
  spec: BuildSpec,
  contents: Contents,
  signal: AbortSignal,
): Promise<Buffer | undefined> {
  if (spec.run[0] !== `{dir}/${BINARY}`) return undefined;
  const { program } = await builder.build(spec, contents, signal);
  return program && readFile(program.command[0] ?? '');
}
