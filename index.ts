// The package's public interface. Nothing that the manual shows of it is ever removed or retyped.
export type { Arbiter, Controls, HistoryQueries, OpenOptions, Operation } from './api/arbiter.ts';
export type * from './api/options/names.ts';
export { openArbiter } from './api/session/open.ts';
export { type ErrorCode, UserError } from './common/errors/user-error.ts';
export type * from './reports/json/types/documents.ts';
export type * from './reports/json/types/events.ts';
export type * from './reports/json/types/parts.ts';
export type * from './reports/json/types/verification.ts';
export type { Attempt, Judgement, Measures, Problem, Verdict } from './scorer/problem.ts';
