// Scoring from 2023-07 on: max_score, score_aggregation and require_pass.
import * as path from 'node:path';
import { sum } from '../../../../common/collections.ts';
import { UserError } from '../../../../common/errors/user-error.ts';
import { printable } from '../../../../common/text/printable.ts';
import type { GroupConfig } from '../../../../runner/workspace/config/group-schema.ts';
import { unsupported } from '../../../draft.ts';
import { casesUnder } from '../../by-case.ts';
import type { AllSettings } from '../settings.ts';
import { leastOf, type PackageScoring, unscoredGroup, withRequired } from './groups.ts';

const SECRET_MAX_SCORE = 100;

function invalid(folder: string, reason: string): UserError {
  return new UserError('import', printable(`data/${folder}: ${reason}`));
}

class TestGroups {
  /** The most that each case can score, where that is bounded. */
  readonly caseLimits = new Map<string, number>();
  readonly #cases: string[];
  readonly #settings: AllSettings;
  readonly #hasOwnValidator: boolean;

  constructor(cases: string[], settings: AllSettings, hasOwnValidator: boolean) {
    this.#cases = cases;
    this.#settings = settings;
    this.#hasOwnValidator = hasOwnValidator;
  }

  groupsOf(folder: string, maxScore: number): GroupConfig[] {
    const { score_aggregation: stated, require_pass: required = [] } = this.#settings.get(folder) ?? {};
    const aggregation = stated ?? (folder === 'secret' ? 'sum' : 'pass-fail');
    const subgroups = this.#subgroupsOf(folder);
    if (aggregation === 'pass-fail') {
      if (maxScore === Infinity) throw invalid(folder, 'a pass-fail group needs a max_score');
      const inner = subgroups.flatMap((name) => this.#settings.get(name)?.require_pass ?? []);
      const outer = inner.filter((name) => !name.startsWith(`${folder}/`));
      return withRequired([{ name: folder, cases: [folder], points: maxScore }], [...required, ...outer]);
    }
    if (subgroups.length === 0) return withRequired([this.#ofCases(folder, aggregation, maxScore)], required);

    // The 2023-07 draft lets groups with no max_score share what the others leave.
    const limits = subgroups.map((name) => this.#settings.get(name)?.max_score);
    const left = Math.max(0, maxScore - sum(limits.map((limit) => limit ?? 0))) || 0;
    const share =
      aggregation === 'min' || maxScore === Infinity
        ? maxScore
        : left / limits.filter((limit) => limit === undefined).length;
    const groups = subgroups.flatMap((name, index) => this.groupsOf(name, limits[index] ?? share));
    return withRequired(aggregation === 'min' ? [leastOf(folder, groups)] : groups, required);
  }

  /** A folder's subgroups. Only a folder with settings of its own is a group. */
  #subgroupsOf(folder: string): string[] {
    const inside = casesUnder(folder, this.#cases);
    const subgroups = [...this.#settings.keys()].filter(
      (name) => path.dirname(name) === folder && casesUnder(name, inside).length > 0,
    );
    const stray = inside.find((name) => !subgroups.some((group) => name.startsWith(`${group}/`)));
    if (subgroups.length > 0 && stray !== undefined)
      throw invalid(folder, `it has test groups, and the case ${stray} is in none of them`);
    return subgroups.toSorted();
  }

  #ofCases(folder: string, aggregate: 'sum' | 'min', maxScore: number): GroupConfig {
    const group = { name: folder, cases: [folder], aggregate };
    if (maxScore === Infinity) {
      if (!this.#hasOwnValidator)
        throw invalid(folder, 'with no max_score, it needs an output validator to give scores');
      return { ...group, full_score: 'points' };
    }
    if (!this.#hasOwnValidator || maxScore === 0) return { ...group, points: maxScore };
    const cases = casesUnder(folder, this.#cases);
    const limit = aggregate === 'sum' ? maxScore / cases.length : maxScore;
    for (const name of cases) this.caseLimits.set(name, limit);
    return { ...group, points: maxScore, full_score: aggregate === 'sum' ? limit : 'points' };
  }
}

export function scoringOfTestGroups(
  cases: string[],
  settings: AllSettings,
  hasOwnValidator: boolean,
): PackageScoring {
  const reader = new TestGroups(cases, settings, hasOwnValidator);
  const maxScore = settings.get('secret')?.max_score ?? SECRET_MAX_SCORE;
  const secret = reader.groupsOf('secret', maxScore);
  const all = [...(casesUnder('sample', cases).length > 0 ? [unscoredGroup('sample')] : []), ...secret];
  const named = (required: string): string[] => {
    const found = all.map(({ name }) => name).filter((name) => `${name}/`.startsWith(`${required}/`));
    if (found.length > 0 || required === 'sample') return found;
    throw unsupported(`require_pass: ${required}, which is no test group with points of its own`);
  };
  return {
    groups: all.map((group) => ({ ...group, requires: group.requires?.flatMap(named) })),
    isPlainSum: secret.every(
      ({ aggregate, points, requires }) => aggregate === 'sum' && points === undefined && !requires,
    ),
    isBounded: maxScore < Infinity,
    countsSamples: false,
    acceptScoreOf: (name) => reader.caseLimits.get(name),
  };
}
