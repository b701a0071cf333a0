// Builds what needs Cargo on this machine, so that workers need neither Rust nor a network.
import type { BuildSpec } from '../../../model/build-spec.ts';
import { type Contents, hashValue, toContent } from '../../../model/content.ts';
import { Builder } from '../../programs/build/builder.ts';
import { needsCargo, portableBuild, prebuilt } from '../../programs/build/cargo/prebuilt.ts';
import type { BuildResult } from '../../programs/build/result.ts';
import { readFile } from '../../system/files.ts';

export class Prebuilder {
  /** The finished programs, by hash. */
  readonly contents = new Map<string, Buffer>();
  readonly #openBuilder: () => Promise<Builder>;
  readonly #ready = new Map<string, BuildSpec>();

  constructor(openBuilder: () => Promise<Builder>) {
    this.#openBuilder = openBuilder;
  }

  /** Returns the build's result, or undefined for a build that is left to the workers. */
  async build(spec: BuildSpec, contents: Contents, signal: AbortSignal): Promise<BuildResult | undefined> {
    if (!needsCargo(spec)) return undefined;
    const { result, program } = await (
      await this.#openBuilder()
    ).build(portableBuild(spec), contents, signal);
    if (result.status === 'unavailable') return undefined;
    if (program) {
      const binary = toContent(readFile(program.command[0] ?? ''));
      this.contents.set(binary.hash, binary.bytes);
      this.#ready.set(hashValue(spec), prebuilt(spec, binary));
    }
    return result;
  }

  /** The build that a worker gets in place of this one. */
  forWorkers(spec: BuildSpec): BuildSpec {
    return this.#ready.get(hashValue(spec)) ?? spec;
  }
}
