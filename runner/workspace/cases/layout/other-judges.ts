// Recognises the packages of judges that arbiter cannot import. Running only their cases could give wrong verdicts.
import * as path from 'node:path';
import { UserError } from '../../../../common/errors/user-error.ts';
import { cleanText } from '../../../../common/text/clean-text.ts';
import { printable } from '../../../../common/text/printable.ts';
import { MIB } from '../../../../common/text/units.ts';
import { readStart } from '../../../system/files.ts';

interface Format {
  name: string;
  /** The file that marks the format, by its path from the package's folder. */
  file: string;
  /** For a common file name: a path that must lie beside it. `says` is what the file must contain. */
  beside?: RegExp;
  says?: RegExp;
}

export const BY_HAND =
  'Copy its inputs and answers to cases/NAME/, and set its limits, checker and groups in a problem.toml there.';

const BYTES_READ = MIB;
const CMS = 'CMS or task-maker tasks';
const HYDRO_KEYS = /^(subtasks|cases|checker(_type)?|interactor|filename|time|memory)\s*:/m;
const FORMATS: Format[] = [
  { name: CMS, file: 'task.yaml' },
  { name: CMS, file: 'task.yaml.orig' },
  { name: CMS, file: 'gen/GEN' },
  { name: CMS, file: 'gen/cases.gen' },
  {
    name: 'TPS tasks',
    file: 'problem.json',
    beside: /^(subtasks\.json|solutions\.json|gen\/data|tests\/mapping)$/,
  },
  { name: 'DMOJ problems', file: 'init.yml' },
  { name: 'Hydro problems', file: 'testdata/config.yaml' },
  { name: 'Hydro problems', file: 'config.yaml', says: HYDRO_KEYS },
  { name: 'UOJ problems', file: 'problem.conf' },
  {
    name: 'LOJ or SYZOJ problems',
    file: 'data.yml',
    says: /^(subtasks|inputFile|specialJudge|interactor)\s*:/m,
  },
  { name: 'Luogu problems', file: 'config.yml', says: /^\s+(timeLimit|memoryLimit|subtaskId)\s*:/m },
  {
    name: 'Sinol packages',
    file: 'config.yml',
    says: /^(sinol_\w+|scores|time_limits?|memory_limits?)\s*:/m,
  },
  { name: 'Sinol packages', file: 'config.yml', beside: /^prog\// },
  { name: 'Sinol packages', file: 'makefile.in', beside: /^prog\// },
  { name: 'ejudge problems', file: 'problem.cfg' },
  { name: 'ejudge problems', file: 'valuer.cfg' },
  { name: 'ejudge contests', file: 'conf/serve.cfg' },
  { name: 'BOCA packages', file: 'description/problem.info' },
  { name: 'omegaUp problems', file: 'settings.json', says: /"Validator"\s*:/ },
  { name: 'omegaUp problems', file: 'testplan', beside: /^cases\// },
  { name: 'QDUOJ test cases with a special judge', file: 'info', says: /"spj"\s*:\s*true/ },
  { name: 'Kilonova archives', file: 'grader.properties' },
  { name: 'Themis tests', file: 'Settings.cfg' },
  { name: 'Jutge problems', file: 'handler.yml' },
  { name: 'Pisek tasks', file: 'config', says: /^\[(task|tests)\]/m },
  { name: 'Rime problems', file: 'PROBLEM' },
  { name: 'rbx packages', file: 'problem.rbx.yml' },
  { name: 'tcframe problems', file: 'spec.cpp', says: /tcframe/ },
];
const BASE_NAMES = new Set(FORMATS.map(({ file }) => path.basename(file)));

/** A file that may show a package to be in an unsupported format. */
export interface FormatMarker {
  file: string;
  /** If set, the file counts only if its text matches. */
  says: RegExp | undefined;
  refusal: UserError;
}

/** Finds the markers among the paths of one folder. The package may lie at any depth in it. */
export function markersOfOtherJudges(files: string[]): FormatMarker[] {
  const named = files.filter((file) => BASE_NAMES.has(file.slice(file.lastIndexOf('/') + 1)));
  return FORMATS.flatMap(({ name, file: own, beside, says }) =>
    named.flatMap((file) => {
      if (file !== own && !file.endsWith(`/${own}`)) return [];
      const home = file.slice(0, -own.length);
      if (beside && !files.some((other) => other.startsWith(home) && beside.test(other.slice(home.length))))
        return [];
      const refusal = new UserError(
        'import',
        `arbiter does not support ${name} (${printable(file)})`,
        BY_HAND,
      );
      return [{ file, says, refusal }];
    }),
  );
}

export function refuseOtherJudgesIn(folder: string, files: string[]): void {
  for (const { file, says, refusal } of markersOfOtherJudges(files))
    if (!says || says.test(cleanText(readStart(path.join(folder, file), BYTES_READ)).toString()))
      throw refusal;
}
