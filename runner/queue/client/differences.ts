// Warnings about differences between the workers of one run.
import { uniqueBy } from '../../../common/collections.ts';
import { firstError } from '../../programs/build/log.ts';
import type { PackedTemplate } from '../job-template.ts';
import type { BuildResponse, RemoteWorker } from './remote-worker.ts';

const CONSEQUENCE =
  'Compared solutions meet on the same worker, but single scores and times depend on where they ran.';

export function whyNotBuilt(build: BuildResponse): { reason: string; hint: string } {
  return build.kind === 'unable'
    ? build
    : { reason: `the build fails there: ${firstError(build.log)}`, hint: '' };
}

function buildDifferences(workers: RemoteWorker[], { hash, language }: PackedTemplate): string[] {
  const builds = workers.flatMap((worker) => {
    const build = worker.buildOf(hash);
    return build ? { name: worker.name, build } : [];
  });
  const built = builds.flatMap(({ name, build }) => (build.kind === 'built' ? { name, ...build } : []));
  // A solution that builds nowhere gets CE instead of a warning.
  if (built.length === 0) return [];
  const leftOut = builds
    .filter(({ build }) => build.kind !== 'built')
    .map(({ name, build }) => {
      const { reason, hint } = whyNotBuilt(build);
      return `worker ${name} is left out for ${language}: ${reason}. ${hint}`.trim();
    });
  const kinds = uniqueBy(built, ({ toolchain }) => toolchain).map(
    ({ name, toolchain }) => `${name} has ${toolchain}`,
  );
  if (kinds.length === 1) return leftOut;
  return [...leftOut, `workers differ in their ${language} toolchains: ${kinds.join('; ')}. ${CONSEQUENCE}`];
}

/** The same workers always give the same sentences, so that the caller can drop repeats. */
export function differencesAmong(workers: RemoteWorker[], templates: PackedTemplate[]): string[] {
  const caveats = workers.flatMap(({ name, presence }) =>
    presence.caveats.map((caveat) => `worker ${name}: ${caveat}`),
  );
  return [...caveats, ...templates.flatMap((template) => buildDifferences(workers, template))];
}
