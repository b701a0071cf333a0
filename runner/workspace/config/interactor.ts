// Finds the interactor beside a problem.toml that says `interactive = true` and names no program.
import * as path from 'node:path';
import { UserError } from '../../../common/errors/user-error.ts';
import { type ConfiguredLanguage, languageOf } from '../../programs/languages/index.ts';
import { listFolder } from '../../system/files.ts';
import type { ProblemConfig } from './schema.ts';

export function findInteractor(
  config: ProblemConfig,
  folder: string,
  languages: ConfiguredLanguage[],
): { config: ProblemConfig; lacksInteractor: boolean } {
  const { scorer } = config;
  const isUnnamed = scorer?.interactive && (scorer.source ?? scorer.command) === undefined;
  if (!isUnnamed) return { config, lacksInteractor: false };
  const [source, another] = listFolder(
    folder,
    (file) =>
      path.parse(file).name.toLowerCase() === 'interactor' && languageOf(file, languages) !== undefined,
  );
  if (another !== undefined)
    throw new UserError('config', `the interactor could be ${source} or ${another}`, 'Name one as `source`.');
  return source === undefined
    ? { config: { ...config, scorer: undefined, objective: undefined }, lacksInteractor: true }
    : { config: { ...config, scorer: { kind: 'testlib', ...scorer, source } }, lacksInteractor: false };
}
