// The features of cases that have not run yet.
import { mapLimited } from '../../../../common/async/map-limited.ts';
import { canonicalJson } from '../../../../common/text/canonical-json.ts';
import type { CaseRef } from '../../../../model/problem/case-ref.ts';
import { type CaseSource, loadCase, type LoadedCase, needsTesterForFeatures } from '../case.ts';
import { mapWithProgress, type Planner } from '../planner.ts';
import { FeatureCache, type CachedFeatures } from './cache.ts';
import { askTester, hasAll } from './tester-input.ts';

export type CaseFeatures = Pick<LoadedCase, 'features' | 'fault'>;
type Measurement = CachedFeatures & CaseFeatures;

/** Loads a case and reads its features, without the cache. */
export async function measure(ref: CaseRef, source: CaseSource, planner: Planner): Promise<Measurement> {
  const loaded = await loadCase(ref, source, planner.toolbox, planner.signal);
  const asks = loaded.fault === undefined && needsTesterForFeatures(source.rules, ref);
  const { features, fault } = asks ? await askTester(ref, loaded, source, planner) : loaded;
  return {
    name: ref.name,
    input: loaded.input.hash.slice(0, 16),
    features,
    ...(fault !== undefined && { fault }),
  };
}

/** Reads the cache, unless two of its cases now come out differently: a generator may be seeded by the clock. */
async function recall(
  cache: FeatureCache,
  cases: CaseRef[],
  source: CaseSource,
  planner: Planner,
): Promise<Map<string, CachedFeatures>> {
  const known = cache.read();
  const remembered = cases.filter(({ name }) => known.has(name));
  const samples = remembered.filter((_, index) => index === 0 || index === remembered.length - 1);
  const again = await mapLimited(samples, planner.jobs, (ref) => measure(ref, source, planner));
  if (again.every((now) => canonicalJson(now) === canonicalJson(known.get(now.name)))) return known;
  cache.clear();
  return new Map();
}

/** The features of each case. Those of generated cases are cached, even if the command is interrupted. */
export async function readFeatures(
  cases: CaseRef[],
  source: CaseSource,
  planner: Planner,
): Promise<CaseFeatures[]> {
  const generated = cases.filter((ref) => ref.origin === 'seed');
  const args = [...new Set(generated.flatMap((ref) => ref.args ?? []))];
  const open = (): FeatureCache | undefined => FeatureCache.open(planner.workspace, source, args);
  const cache = generated.length > 0 ? open() : undefined;
  const known = cache && (await recall(cache, generated, source, planner));
  const knownOf = ({ origin, name }: CaseRef): CachedFeatures | undefined =>
    origin === 'seed' ? known?.get(name) : undefined;
  const missing = cases.filter((ref) => !knownOf(ref));
  const measured = new Map<CaseRef, Measurement>();
  const progress = {
    problem: source.rules.name,
    task: 'features',
    remembered: cases.length - missing.length,
  } as const;
  try {
    await mapWithProgress(missing, planner, progress, async (ref) => {
      measured.set(ref, await measure(ref, source, planner));
    });
  } finally {
    const isSure = (ref: CaseRef, { fault, features }: Measurement): boolean =>
      ref.origin === 'seed' &&
      fault === undefined &&
      (!needsTesterForFeatures(source.rules, ref) || hasAll(features, source.rules.featureNames));
    // Nothing is cached if a file that the programs read has changed meanwhile.
    if (cache?.isSameAs(open()))
      cache.add([...measured].flatMap(([ref, own]) => (isSure(ref, own) ? own : [])));
  }
  return cases.map((ref) => knownOf(ref) ?? measured.get(ref) ?? { features: {} });
}
