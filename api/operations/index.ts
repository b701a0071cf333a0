import type { Checked, OperationName } from '../options/index.ts';
import type { Scope } from '../scope/scope.ts';

/** What an operation's file exports. */
export interface OperationModule<Options, Findings, Result> {
  /** Does the work, and returns what it found. */
  perform(scope: Scope, options: Options): Findings | Promise<Findings>;
  /** Renders the findings as `--json` prints them. Without it, they are that document already. */
  toJson?(findings: Findings): Result;
}

/** An operation's code is loaded only when it is started. */
export const OPERATIONS = {
  run: () => import('./run/index.ts'),
  validate: () => import('./validate/index.ts'),
  bundle: () => import('./bundle.ts'),
  compare: () => import('./compare/index.ts'),
  best: () => import('./best/index.ts'),
  tune: () => import('./tune/index.ts'),
  baseline: () => import('./baseline.ts'),
  check: () => import('./check/index.ts'),
  stress: () => import('./stress/index.ts'),
  score: () => import('./score.ts'),
  outputs: () => import('./outputs/index.ts'),
  calibrate: () => import('./calibrate.ts'),
  gen: () => import('./gen.ts'),
  diff: () => import('./diff.ts'),
  restore: () => import('./restore.ts'),
  annotate: () => import('./annotate.ts'),
  forget: () => import('./forget.ts'),
  rescore: () => import('./rescore.ts'),
  report: () => import('./report/index.ts'),
  init: () => import('./init.ts'),
  import: () => import('./import.ts'),
  verify: () => import('./verify/index.ts'),
  add: () => import('./add.ts'),
  listen: () => import('./listen.ts'),
  worker: () => import('./worker.ts'),
  view: () => import('./view.ts'),
  doctor: () => import('./doctor/index.ts'),
  clean: () => import('./clean.ts'),
  'history.runs': () => import('../queries/runs.ts'),
  'history.rankings': () => import('../queries/rankings.ts'),
  'history.results': () => import('../queries/results.ts'),
  'history.case': () => import('../queries/case.ts'),
  'history.artefact': () => import('../queries/artefact.ts'),
} satisfies { [Name in OperationName]: () => Promise<OperationModule<Checked<Name>, unknown, unknown>> };

type ModuleOf<Name extends OperationName> = Awaited<ReturnType<(typeof OPERATIONS)[Name]>>;

export type FindingsOf<Name extends OperationName> = Awaited<ReturnType<ModuleOf<Name>['perform']>>;
export type DocumentOf<Name extends OperationName> =
  ModuleOf<Name> extends { toJson(findings: never): infer Result } ? Result : FindingsOf<Name>;
