// A user's scorer in TypeScript or JavaScript, loaded by tsx. It runs in arbiter's own process, so every call is
// guarded: an error, a hang or a malformed result is that case's JE.
import * as fs from 'node:fs';
import { createRequire } from 'node:module';
import * as path from 'node:path';
import { createContext, Script } from 'node:vm';
import * as z from 'zod/mini';
import { setAwakeTimeout } from '../../../common/async/clock.ts';
import type { Bytes } from '../../../common/bytes.ts';
import { inContext, messageOf, UserError } from '../../../common/errors/user-error.ts';
import { checkAgainst, table } from '../../../common/schema.ts';
import { printable, printableLines } from '../../../common/text/printable.ts';
import type { ModuleSpec } from '../../../model/problem/tool-spec.ts';
import { type Problem, VERDICTS } from '../../../scorer/problem.ts';
import { isFile, readFile } from '../../system/files.ts';
import { addFile } from './tool-inputs.ts';

const TIME_LIMIT_MS = 20_000;
const LOCAL_IMPORT = /(?:\bfrom|\bimport\s*\(?|\brequire\s*\()\s*['"](\.{1,2}\/[^'"\n]+)['"]/g;
const IMPLIED_ENDINGS = ['', '.ts', '.js', '.json', '/index.ts', '/index.js'];

const measures = z.record(z.string(), z.number());
const shownAs = (clean: (text: string) => string, maxLength: number): z.ZodMiniOptional<z.ZodMiniString> =>
  z.optional(z.string().check(z.overwrite((text) => clean(text.slice(0, maxLength)))));
const line = shownAs(printable, 1000);
const judgement = table({
  verdict: z.enum(VERDICTS),
  score: z.optional(z.number()),
  message: line,
  hint: line,
  warning: line,
  detail: shownAs(printableLines, 4000),
  metrics: z.optional(measures),
});

export function describeModule(home: string, name: string, contents: Map<string, Bytes>): ModuleSpec {
  const files = new Map([[path.resolve(home, name), readFile(path.resolve(home, name))]]);
  for (const [file, bytes] of files) {
    for (const [, specifier = ''] of bytes.toString().matchAll(LOCAL_IMPORT)) {
      const target = path.resolve(path.dirname(file), specifier);
      const found = [...IMPLIED_ENDINGS.map((ending) => target + ending), target.replace(/js$/, 'ts')].find(
        isFile,
      );
      if (found !== undefined && !files.has(found)) files.set(found, readFile(found));
    }
  }
  const refs = [...files].map(([file, bytes]) => addFile(contents, path.relative(home, file), bytes));
  return { kind: 'module', home, files: refs };
}

/**
 * Returns a function that runs an action under a time limit. Only a `vm` script's timeout can stop an endless loop on
 * this thread. It also counts while arbiter is suspended, so a call that timed out having used little CPU is made once
 * more.
 */
function timeLimiter(): <T>(action: () => T) => T {
  const script = new Script('action()');
  const context = createContext({});
  const limited = <T>(action: () => T): T =>
    script.runInContext(Object.assign(context, { action }), { timeout: TIME_LIMIT_MS });
  return (action) => {
    const before = process.cpuUsage();
    try {
      return limited(action);
    } catch (error) {
      const { user, system } = process.cpuUsage(before);
      const isTimeout = (error as NodeJS.ErrnoException | null)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
      if (!isTimeout || (user + system) / 1000 > TIME_LIMIT_MS / 2) throw error;
      return limited(action);
    }
  };
}

function settled<T>(value: T | Promise<T>): Promise<T> {
  let cancel = (): void => {};
  return new Promise<T>((resolve, reject) => {
    cancel = setAwakeTimeout(
      () => reject(new Error(`it did not answer within ${TIME_LIMIT_MS} ms`)),
      TIME_LIMIT_MS,
    );
    Promise.resolve(value).then(resolve, reject);
  }).finally(() => cancel());
}

function guard(problem: Problem, file: string): Problem {
  const limited = timeLimiter();
  const failure = (name: string, error: unknown): UserError =>
    new UserError('config', printable(`${file}: ${name} failed: ${messageOf(error)}`));
  const call = <T>(name: keyof Problem, schema: z.ZodMiniType<T>, action: () => unknown): T => {
    try {
      return checkAgainst(schema, limited(action));
    } catch (error) {
      throw failure(name, error);
    }
  };
  return {
    async score(attempt) {
      try {
        return checkAgainst(judgement, await settled(limited(() => problem.score(attempt))));
      } catch (error) {
        return { verdict: 'JE', message: failure('score', error).message };
      }
    },
    validateInput:
      problem.validateInput && ((input) => call('validateInput', line, () => problem.validateInput?.(input))),
    features: problem.features && ((input) => call('features', measures, () => problem.features?.(input))),
    checkSeed:
      problem.checkSeed && ((seed) => void call('checkSeed', z.unknown(), () => problem.checkSeed?.(seed))),
    generate: problem.generate && ((seed) => call('generate', z.string(), () => problem.generate?.(seed))),
    extremes:
      problem.extremes &&
      (() => call('extremes', z.record(z.string(), z.string()), () => problem.extremes?.())),
    shrink:
      problem.shrink &&
      ((input) => call('shrink', z.array(z.string()), () => [...(problem.shrink?.(input) ?? [])])),
    render: problem.render && ((attempt) => call('render', z.string(), () => problem.render?.(attempt))),
  };
}

/** Loads a module's problem: its default export, or else its named exports together. */
export function loadModule({ home, files }: ModuleSpec): Problem {
  const file = path.resolve(home, files[0]?.path ?? '');
  return inContext(file, () => {
    const require = createRequire(import.meta.url);
    // A long-lived process may have cached an earlier text of these files. tsx adds a query to their cache keys.
    const paths = new Set(files.map((own) => fs.realpathSync(path.resolve(home, own.path))));
    for (const key of Object.keys(require.cache))
      if (paths.has(key.replace(/\?namespace=.*/, ''))) delete require.cache[key];
    const tsx = require('tsx/cjs/api') as {
      require(id: string, from: string): { default?: object };
    };
    let exported: Partial<Problem>;
    try {
      const loaded = tsx.require(file, import.meta.url);
      exported = loaded.default ?? loaded;
    } catch (error) {
      throw new UserError('config', `it cannot be loaded: ${messageOf(error)}`);
    }
    if (typeof exported.score !== 'function')
      throw new UserError(
        'config',
        'it exports no `score` function',
        'export default { score({ input, output }) { … } }',
      );
    return guard(exported as Problem, file);
  });
}
