// The package's public interface. Nothing here is ever removed or retyped.
export { openArbiter } from './api/session/open.ts';
export type * from './api/types/add.ts';
export type * from './api/types/arbiter.ts';
export type * from './api/types/bundle.ts';
export type * from './api/types/documents.ts';
export type * from './api/types/events.ts';
export type * from './api/types/json.ts';
export type * from './api/types/options.ts';
export { type ErrorCode, UserError } from './common/errors/user-error.ts';
export type { Attempt, Judgement, Measures, Problem, Verdict } from './scorer/problem.ts';
