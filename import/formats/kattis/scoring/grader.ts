// Scoring in the legacy format: a tree of folders, each graded from its cases and subfolders by the default grader.
// As in problemtools, a folder that is not accepted still passes its score upwards; only the root's is then void.
import * as path from 'node:path';
import { sum } from '../../../../common/collections.ts';
import type { GroupConfig } from '../../../../runner/workspace/config/group-schema.ts';
import { unsupported } from '../../../draft.ts';
import { casesUnder, patternsFor } from '../../by-case.ts';
import { type AllSettings, inherited } from '../settings.ts';
import { leastOf, type PackageScoring, unscoredGroup, withRequired } from './groups.ts';

const SCORE_MODES = ['sum', 'avg', 'min', 'max'] as const;
const VERDICT_MODES = ['worst_error', 'no_errors', 'first_error', 'always_accept'];
const KNOWN_FLAGS = new Set([...SCORE_MODES, ...VERDICT_MODES, 'ignore_sample', 'accept_if_any_accepted']);

interface GraderRules {
  mode: (typeof SCORE_MODES)[number];
  /** Which of the folder's cases and subfolders must be accepted for the folder to be. */
  needs: 'all' | 'any' | 'none';
  breaks: boolean;
  acceptScore: number;
  rejectScore: number;
}

interface Graded {
  groups: GroupConfig[];
  /** The groups that must pass for the folder to be accepted. */
  needs: string[];
  /** Whether the folder also needs any one of several groups, which `requires` cannot express. */
  needsAny?: boolean;
}

function graderOf(folder: string, all: AllSettings): GraderRules {
  const { grader_flags: flags = [], ...settings } = inherited(folder, all);
  const unknown = flags.find((flag) => !KNOWN_FLAGS.has(flag));
  if (unknown !== undefined) throw unsupported(`the grader flag ${unknown} in ${path.join('data', folder)}`);
  const isAlwaysAccepted = flags.findLast((flag) => VERDICT_MODES.includes(flag)) === 'always_accept';
  return {
    mode: flags.flatMap((flag) => SCORE_MODES.filter((mode) => mode === flag)).at(-1) ?? 'sum',
    needs: isAlwaysAccepted ? 'none' : flags.includes('accept_if_any_accepted') ? 'any' : 'all',
    breaks: settings.on_reject !== 'continue',
    acceptScore: settings.accept_score ?? 1,
    rejectScore: settings.reject_score ?? 0,
  };
}

/** Refuses a grader that accepts failed cases, as a pass/fail problem needs every case accepted. */
export function checkPassFailGraders(settings: AllSettings): void {
  for (const folder of settings.keys()) {
    if (graderOf(folder, settings).needs !== 'all')
      throw unsupported(
        `a grader that accepts failed cases in a pass/fail problem: ${path.join('data', folder)}`,
      );
  }
}

function inexpressible(feature: string, folder: string): Error {
  return unsupported(`score aggregation: ${feature}, in ${path.join('data', folder)}`);
}

class GraderTree {
  readonly #cases: string[];
  readonly #settings: AllSettings;
  readonly #givesScores: boolean;

  constructor(cases: string[], settings: AllSettings, givesScores: boolean) {
    this.#cases = cases;
    this.#settings = settings;
    this.#givesScores = givesScores;
  }

  /** Converts a folder to groups. `isFatal` means that its failure voids the total; `limit` caps its score. */
  grade(folder: string, isFatal: boolean, limit = Infinity): Graded {
    const stated = graderOf(folder, this.#settings);
    const failsAll = isFatal && stated.needs === 'all';
    // What follows a failure does not matter where that voids the total.
    const grader = failsAll ? { ...stated, breaks: false, rejectScore: 0 } : stated;
    const most = this.#settings.get(folder)?.range?.[1] ?? limit;
    const inside = casesUnder(folder, this.#cases);
    const own = inside.filter((name) => path.dirname(name) === folder);
    const childOf = (name: string): string =>
      path.join(folder, path.relative(folder, name).split('/')[0] ?? '');
    const folders = [
      ...new Set(inside.filter((name) => path.dirname(name) !== folder).map(childOf)),
    ].toSorted();
    if (folders.length === 0) return this.#ofCases(folder, own, grader, most);

    const items = folders.length + own.length;
    const parts = folders.map((name) => this.grade(name, failsAll, items === 1 ? most : Infinity));
    if (own.length > 0) {
      if (grader.breaks && grader.mode !== 'min')
        throw inexpressible('on_reject: break over both cases and groups', folder);
      const mode = grader.mode === 'avg' ? 'sum' : grader.mode;
      parts.unshift(this.#ofCases(folder, own, { ...grader, mode, needs: 'all' }, Infinity));
    }
    return items === 1 ? accepting(grader, parts) : combine(folder, grader, parts, items);
  }

  #ofCases(folder: string, cases: string[], grader: GraderRules, most: number): Graded {
    const { mode, breaks, acceptScore, rejectScore } = grader;
    if (rejectScore < 0 || acceptScore < 0)
      throw inexpressible('a negative accept_score or reject_score', folder);
    if (!this.#givesScores && rejectScore > acceptScore)
      throw inexpressible('a reject_score above accept_score', folder);
    if (mode === 'avg' && breaks) throw inexpressible('avg with on_reject: break', folder);
    const isLeast = mode === 'min' && rejectScore === 0;
    const group: GroupConfig = {
      name: folder,
      cases: patternsFor(cases, this.#cases).map((pattern) =>
        folder.startsWith(`${pattern}/`) ? folder : pattern,
      ),
      ...(this.#givesScores
        ? { points: most === Infinity ? undefined : most, full_score: 'points' }
        : { points: acceptScore * (mode === 'sum' ? cases.length : 1) }),
      aggregate: isLeast && !this.#givesScores ? undefined : mode === 'avg' ? 'mean' : mode,
      reject_points: rejectScore || undefined,
      stop_at_failure: (breaks && !isLeast) || undefined,
    };
    return accepting(grader, [{ groups: [group], needs: [folder] }]);
  }
}

function groupsIn(parts: Graded[]): GroupConfig[] {
  return parts.flatMap(({ groups }) => groups);
}

function accepting({ needs }: GraderRules, parts: Graded[], groups = groupsIn(parts)): Graded {
  if (needs === 'none') return { groups, needs: [] };
  if (needs === 'any') return { groups, needs: [], needsAny: true };
  return {
    groups,
    needs: parts.flatMap((part) => part.needs),
    needsAny: parts.some((part) => part.needsAny),
  };
}

/** Makes each part require the earlier ones, because judging stops at a part that is not accepted. */
function chained(folder: string, parts: Graded[]): GroupConfig[] {
  return parts.flatMap(({ groups }, index) => {
    const earlier = parts.slice(0, index).flatMap(({ needs, needsAny }) => {
      if (needsAny) throw inexpressible('on_reject: break after a group with accept_if_any_accepted', folder);
      return needs;
    });
    return withRequired(groups, earlier);
  });
}

function combine(folder: string, grader: GraderRules, parts: Graded[], items: number): Graded {
  const { mode, breaks } = grader;
  if (mode === 'max') throw inexpressible('the maximum over groups', folder);
  if (mode === 'min') {
    if (parts.some(({ groups }) => groups.length > 1))
      throw inexpressible('the minimum over sums of groups', folder);
    return accepting(grader, [{ groups: [leastOf(folder, groupsIn(parts))], needs: [folder] }]);
  }
  const groups = breaks ? chained(folder, parts) : groupsIn(parts);
  if (mode === 'sum') return accepting(grader, parts, groups);
  if (breaks) throw inexpressible('avg with on_reject: break', folder);
  if (groups.some((group) => group.full_score))
    throw inexpressible("avg over groups with the validator's scores", folder);
  const scaled = groups.map((group) => ({
    ...group,
    points: (group.points ?? 0) / items,
    reject_points: group.reject_points && group.reject_points / items,
  }));
  return accepting(grader, parts, scaled);
}

/** Converts legacy grader settings to groups. With `givesScores`, the output validator may write score.txt. */
export function scoringOfGraders(
  cases: string[],
  settings: AllSettings,
  givesScores: boolean,
): PackageScoring {
  const { grader_flags: flags = [], range: [, highest] = [0, Infinity] } = settings.get('.') ?? {};
  const countsSamples = !flags.includes('ignore_sample');
  const counted = countsSamples ? cases : casesUnder('secret', cases);
  const { groups: graded, needs, needsAny } = new GraderTree(counted, settings, givesScores).grade('.', true);
  const groups = withRequired(graded, needs);
  const most = Math.min(highest, sum(groups.map(({ points }) => points ?? Infinity)));
  return {
    groups: counted.length < cases.length ? [unscoredGroup('sample'), ...groups] : groups,
    isPlainSum:
      givesScores &&
      groups.every((group) => group.points === 0 || (group.aggregate === 'sum' && !group.reject_points)),
    countsSamples,
    acceptScoreOf: (name) => (givesScores ? graderOf(name, settings).acceptScore : undefined),
    // Where being accepted needs any one accepted group, a partial solution must earn some points.
    partial: { above: needsAny ? 0 : undefined, below: most === Infinity ? undefined : most },
    isBounded: most < Infinity,
  };
}
