// The features of generated cases, kept between commands. One file for each state of the programs that make them.
import * as fs from 'node:fs';
import * as path from 'node:path';
import * as z from 'zod/mini';
import { onFile } from '../../../../common/errors/file-error.ts';
import { unlessThrown } from '../../../../common/errors/user-error.ts';
import { hashValue } from '../../../../model/content.ts';
import { scorerId } from '../../../../model/identity.ts';
import { toolsOf } from '../../../../model/problem/tool-spec.ts';
import { isFile, readFile } from '../../../system/files.ts';
import { fingerprintOf, pathsIn } from '../../../system/fingerprint.ts';
import { createStateFolder, type Workspace } from '../../workspace.ts';
import type { CaseSource } from '../case.ts';
import { testerMakesInput } from '../tools.ts';

/** The cache's format. Raise it when the same input would get other features. */
const REVISION = 1;

const lineSchema = z.object({
  name: z.string(),
  input: z.string(),
  features: z.record(z.string(), z.number()),
});

/** One case in the cache. `input` is the start of the input's hash. */
export type CachedFeatures = z.infer<typeof lineSchema>;

function parseLine(line: string): CachedFeatures[] {
  // The line is incomplete if a command was killed while writing it.
  return unlessThrown(() => [lineSchema.parse(JSON.parse(line))]) ?? [];
}

export class FeatureCache {
  readonly #workspace: Workspace;
  readonly #file: string;

  private constructor(workspace: Workspace, key: string) {
    this.#workspace = workspace;
    this.#file = path.join(workspace.buildsFolder, `features-${key}.jsonl`);
  }

  /** Returns undefined if no program makes the inputs, or if their folder is too large to check for changes. */
  static open(workspace: Workspace, { rules }: CaseSource, args: string[]): FeatureCache | undefined {
    const { generator, validator, validatorOverrides = [], scorer, featureNames, rawCases } = rules;
    const makers = testerMakesInput(rules) ? toolsOf(scorer) : generator ? [generator] : [];
    if (makers.length === 0) return undefined;
    const validators = [validator, ...validatorOverrides.map((override) => override.validator)];
    const tools = [...makers, ...validators.filter((tool) => tool !== null)];
    // The programs may read any file beside them, or one that an argument names.
    const inputs = [...new Set([...tools.map(({ home }) => home), ...args.flatMap(pathsIn)])].map(
      fingerprintOf,
    );
    if (inputs.includes(null)) return undefined;
    const key = hashValue([
      REVISION,
      tools,
      validatorOverrides,
      scorerId(scorer),
      featureNames,
      rawCases,
      inputs,
    ]);
    return new FeatureCache(workspace, key.slice(0, 32));
  }

  isSameAs(other: FeatureCache | undefined): boolean {
    return other !== undefined && other.#file === this.#file;
  }

  /** The cached features, by the case's name. */
  read(): Map<string, CachedFeatures> {
    const lines = isFile(this.#file) ? readFile(this.#file).toString().split('\n').filter(Boolean) : [];
    return new Map(lines.flatMap(parseLine).map((measured) => [measured.name, measured]));
  }

  /** Appends, so that commands which run at once keep each other's lines. */
  add(measured: CachedFeatures[]): void {
    if (measured.length === 0) return;
    createStateFolder(this.#workspace);
    onFile('write', this.#file, () => {
      fs.mkdirSync(path.dirname(this.#file), { recursive: true });
      fs.appendFileSync(this.#file, measured.map((line) => `\n${JSON.stringify(line)}`).join(''));
    });
  }

  clear(): void {
    fs.rmSync(this.#file, { force: true });
  }
}
