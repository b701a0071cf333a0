// Every kind of `[scorer]`. A new kind is one entry, written beside its code and listed here.
import { exactKind } from './exact.ts';
import type { BuiltInProblem, CheckerKind, InProcessKind, KindEntry, OptionsOf } from './kind-entry.ts';
import { knightsAndPawnsKind } from './knights-and-pawns/index.ts';
import { nQueensKind } from './n-queens/index.ts';
import { exitCodeKind } from './replies/exit-code.ts';
import { kattisKind } from './replies/kattis.ts';
import { scoreLineKind } from './replies/score-line.ts';
import { testlibKind } from './replies/testlib.ts';
import { selfReportedKind } from './self-reported.ts';
import { tokensKind } from './tokens.ts';

/** The runner loads a module, because this layer reads no files. */
const moduleKind = {
  description: 'Your own scorer in TypeScript or JavaScript.',
  settings: { path: { type: 'string', description: "The module's path from this folder." } },
  givesScores: true,
} as const satisfies KindEntry;

export const SCORER_KINDS = {
  tokens: tokensKind,
  exact: exactKind,
  'knights-and-pawns': knightsAndPawnsKind,
  'n-queens': nQueensKind,
  module: moduleKind,
  testlib: testlibKind,
  kattis: kattisKind,
  'exit-code': exitCodeKind,
  'score-line': scoreLineKind,
  'self-reported': selfReportedKind,
};

type Kinds = typeof SCORER_KINDS;
export type KindName = keyof Kinds;
type NameWith<Member extends string> = {
  [Name in KindName]: Member extends keyof Kinds[Name] ? Name : never;
}[KindName];
type SpecOf<Name> = Name extends KindName ? { kind: Name } & OptionsOf<Kinds[Name]['settings']> : never;

export type InProcessScorerSpec = SpecOf<NameWith<'problem'>>;
export type CheckerProtocol = SpecOf<NameWith<'readReply'>>;

export const KIND_NAMES = Object.keys(SCORER_KINDS) as KindName[];
export const BUILT_IN_NAMES = KIND_NAMES.filter(isBuiltIn);

/** A kind's entry, for asking about its traits. */
export function kindOf({ kind }: { kind: KindName }): KindEntry & Partial<InProcessKind & CheckerKind> {
  return SCORER_KINDS[kind];
}

export function isBuiltIn(name: string): name is NameWith<'problemDefaults'> {
  return Object.hasOwn(SCORER_KINDS, name) && 'problemDefaults' in SCORER_KINDS[name as KindName];
}

export function createProblem(spec: InProcessScorerSpec): BuiltInProblem {
  const kind: InProcessKind = SCORER_KINDS[spec.kind];
  return kind.problem(spec);
}
