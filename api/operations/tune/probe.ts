// Before the search, shows that each parameter changes something. One that does not would waste the whole budget.
import { objectiveOf } from '../../../analysis/objective.ts';
import { drawAnywhere } from '../../../analysis/tuning/search/draw.ts';
import { nowMs } from '../../../common/async/clock.ts';
import { NO_BYTES } from '../../../common/bytes.ts';
import { Random } from '../../../common/random.ts';
import { toContent } from '../../../model/content.ts';
import type { CaseRef } from '../../../model/problem/case-ref.ts';
import type { Params } from '../../../model/runs/params.ts';
import type { Probing, TunedParam, TuneSettings } from '../../../model/runs/tuning.ts';
import type { Version } from '../../../model/version.ts';
import type { BuiltEntry } from '../../../runner/history/write-runs.ts';
import { Batch } from '../../../runner/schedule/batch.ts';
import type { Run, Step } from '../../../runner/schedule/strategy.ts';
import { mentions, variantOf } from '../../../runner/workspace/solutions/entry.ts';
import { marksOf } from '../../../runner/workspace/solutions/marks/index.ts';
import { changesNothing, doesNotCompile } from './errors.ts';

/** A parameter changes nothing if this many pairs of its values, each on another case, make no difference. */
const PAIRS = 12;
/** Probing gives up, with no finding, when this share of the budget is spent. */
const MOST_OF_THE_BUDGET = 0.45;
/** A compiler may cut a string into pieces, but keeps this many of its first bytes together. */
const BYTES_KEPT_TOGETHER = 4;

function isNamedInAString(version: Version, name: string): boolean {
  return mentions(version, `"${name}"`);
}

/** Whether a compiled program shows that it cannot ask for the variable. */
function cannotRead(program: Buffer, name: string, version: Version): boolean {
  const has = (text: string): boolean => program.includes(text);
  const importsFromLibc = has('libc.so') || has('libSystem');
  if (importsFromLibc && !has('getenv') && !has('environ')) return true;
  return (
    name.length >= BYTES_KEPT_TOGETHER &&
    isNamedInAString(version, name) &&
    !has(name.slice(0, BYTES_KEPT_TOGETHER))
  );
}

/** Pairs of points that cover every range evenly. Within a pair, each parameter has two different values. */
function drawPairs(space: TunedParam[], seed: number): [Params, Params][] {
  const random = new Random(seed);
  const points = drawAnywhere(space, PAIRS, random);
  return points.map((point) => {
    const other = (name: string): string | undefined =>
      random.shuffled(points).find((own) => own[name] !== point[name])?.[name];
    return [point, Object.fromEntries(space.map(({ name }) => [name, other(name) ?? point[name] ?? '']))];
  });
}

/** Each candidate's output and score on the case. Undefined for a failure, as all failures look alike. */
async function outcomesOn(
  batch: Batch,
  candidates: BuiltEntry[],
  ref: CaseRef,
): Promise<(string | undefined)[]> {
  const outcomes = new Map<BuiltEntry, string>();
  const steps = candidates.map((candidate): Step<BuiltEntry> => ({
    case: ref,
    repeat: 0,
    runs: [candidate],
    onMeasured(_, { score }, { output }) {
      if (score !== null) outcomes.set(candidate, `${score} ${toContent(output ?? NO_BYTES).hash}`);
    },
  }));
  await batch.executeUnrecorded({ next: () => steps.shift(), observe() {}, finished: false });
  return candidates.map((candidate) => outcomes.get(candidate));
}

/**
 * Throws if a parameter changes nothing. Outputs show that only for a scored solution with no noise, so the compiled
 * programs are examined too. `spent` is how much of the budget is gone already.
 */
export async function probeParameters(
  batch: Batch,
  defaults: Run,
  { space, seed, budget }: TuneSettings,
  spent: number,
): Promise<Probing> {
  const { version, plan } = defaults;
  const isMarked = (name: string): boolean => marksOf(version).has(name);
  const program = await batch.readProgram(defaults);
  const unread = space.find(({ name }) => program && !isMarked(name) && cannotRead(program, name, version));
  if (unread) throw changesNothing(defaults, unread.name, 'the compiled program does not read that variable');

  const startedAt = nowMs();
  const cost: Probing = { cases: 0, builds: 0, ms: 0, buildMs: 0 };
  let suspects = space.map(({ name }) => name);
  for (const [index, [point, other]] of drawPairs(space, seed).entries()) {
    const used = spent + (budget.unit === 'ms' ? cost.ms : cost.cases);
    if (suspects.length === 0 || (index > 0 && used > MOST_OF_THE_BUDGET * budget.amount)) return cost;
    const field = [point, ...suspects.map((name) => ({ ...point, [name]: other[name] ?? '' }))];
    const buildsFrom = nowMs();
    const built = await batch.buildUnrecorded(field.map((values) => variantOf(defaults, values, plan)));
    if (space.some(({ name }) => isMarked(name))) {
      cost.builds += built.length;
      cost.buildMs += nowMs() - buildsFrom;
    }
    const broken = built.find(({ isBuilt }) => !isBuilt);
    if (broken) throw doesNotCompile(broken);

    const ref = objectiveOf(defaults).isScored ? plan.cases[index % plan.cases.length] : undefined;
    const [outcome, ...outcomes] = ref ? await outcomesOn(batch, built, ref) : [];
    const [first, ...programs] = await Promise.all(built.map((entry) => batch.readProgram(entry)));
    if (ref) cost.cases += built.length;
    cost.ms = nowMs() - startedAt;
    // A marked literal may be only the default of a variable that the program also reads.
    const isSameProgram = (name: string, at: number): boolean =>
      isMarked(name) &&
      !isNamedInAString(version, name) &&
      first !== undefined &&
      programs[at]?.equals(first) === true;
    suspects = suspects.filter(
      (name, at) => isSameProgram(name, at) || (outcome !== undefined && outcome === outcomes[at]),
    );
  }
  const [inert] = suspects;
  if (inert === undefined) return cost;
  throw changesNothing(
    defaults,
    inert,
    `${PAIRS} pairs of its values gave the same program or the same output`,
  );
}
