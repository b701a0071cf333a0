// A sandbox shows the install folder of each program that a job names. So jobs are limited to known programs:
// ~/.cargo/bin/x would expose ~/.cargo and its credentials.
import * as path from 'node:path';
import { UserError } from '../../../common/errors/user-error.ts';
import { programOf, toolsOf } from '../../../model/problem/tool-spec.ts';
import { SYSTEM_PATH } from '../../process/environment.ts';
import { findOnPath } from '../../process/find-executable.ts';
import { executableNames } from '../../programs/build/builder.ts';
import type { ConfiguredLanguage } from '../../programs/languages/index.ts';
import { isWithin } from '../../system/files.ts';
import type { Host } from '../../system/host.ts';
import type { JobTemplate } from '../job-template.ts';

/** Allows the system's programs, those of the worker's languages, and those that came with the template. */
export function checkPrograms(
  { build, scorer }: JobTemplate,
  languages: ConfiguredLanguage[],
  host: Host,
): void {
  const tools = toolsOf(scorer);
  const builds = [build, ...tools.flatMap((tool) => tool.build ?? [])];
  const commands = tools.filter((tool) => !tool.build);
  const configured = languages.flatMap(executableNames);
  for (const name of [...builds.flatMap(executableNames), ...commands.map(programOf)]) {
    if (name === 'cargo')
      throw new UserError(
        'queue',
        'Cargo takes crates from the network, which the sandbox does not have',
        'Command it from a machine with Cargo and the same system, which sends finished programs; or start it with --no-sandbox.',
      );
    const found = findOnPath(name, host);
    if (found === undefined || configured.includes(name) || SYSTEM_PATH.includes(path.dirname(found)))
      continue;
    if (commands.some(({ home }) => isWithin(home, found))) continue;
    throw new UserError(
      'queue',
      `${name} is neither a system program nor part of a language that the worker knows`,
      "Name it in a [languages] table of the worker's arbiter.toml.",
    );
  }
}
