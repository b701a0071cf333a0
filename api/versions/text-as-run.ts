import { unlessThrown } from '../../common/errors/user-error.ts';
import type { RunHeader } from '../../model/runs/records.ts';
import type { Version } from '../../model/version.ts';
import { loadVersion } from '../../runner/history/versions.ts';
import { writeIn } from '../../runner/workspace/solutions/marks/index.ts';
import type { Scope } from '../scope/scope.ts';

/** A run's version, with its marked values written in. In a history from before marks were read, a comment may look like a faulty one. */
export function textAsRun({ history }: Scope, run: RunHeader): Version {
  const version = loadVersion(history, run.version);
  return unlessThrown(() => writeIn(version, run.params).version) ?? version;
}
