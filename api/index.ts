// All of the API that `cli/` and `ui/` may use. The package's `index.ts` exports the part that is promised to scripts.
export type { Controls } from './arbiter.ts';
export type { FindingsOf } from './operations/index.ts';
export { checkOptions, type OperationName, OPTIONS, type OptionsOf } from './options/index.ts';
export { readClient } from './queries/client.ts';
export { keepAccess, type KeptAccess, keptAccess } from './queries/dashboard/access.ts';
export { mayBeJudging, stampOf, workspaceStamp } from './queries/dashboard/files.ts';
export type { SubjectReport } from './queries/dashboard/results.ts';
export type { ListedVersion } from './queries/dashboard/versions.ts';
export { ActivityReader, addOutcome, publishActivity } from './session/activity-files.ts';
export type { RunningOperation } from './session/operation.ts';
export { Session, type SessionControls, type SessionOptions } from './session/session.ts';
