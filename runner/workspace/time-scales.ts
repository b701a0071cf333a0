// The time scales that `calibrate` has set: for each processor, and within that for each site.
import path from 'node:path';
import { stringify } from 'smol-toml';
import * as z from 'zod/mini';
import { checkAgainst } from '../../common/schema.ts';
import type { JudgeRules } from '../../model/problem/sites.ts';
import { isFile, overwriteFile } from '../system/files.ts';
import { homeFolder } from '../system/host.ts';
import { thisMachine } from '../system/machine.ts';
import { readConfig } from './config/file.ts';
import type { Workspace } from './workspace.ts';

const scalesSchema = z.record(z.string(), z.record(z.string(), z.number().check(z.positive())));

export function timeScalesFile(workspace: Workspace): string {
  const folder = workspace.env.XDG_CONFIG_HOME || path.join(homeFolder(workspace), '.config');
  return path.resolve(workspace.cwd, folder, 'arbiter/time-scales.toml');
}

function readScales(workspace: Workspace): z.infer<typeof scalesSchema> {
  return readConfig(timeScalesFile(workspace), (toml) => checkAgainst(scalesSchema, toml));
}

/** Problems that name no site are taken to have one judge for each workspace. */
function keyOf({ root }: Workspace, { name }: JudgeRules): string {
  return name ?? root;
}

export function timeScaleOf(workspace: Workspace, judge: JudgeRules): number {
  if (!isFile(timeScalesFile(workspace))) return 1;
  return readScales(workspace)[thisMachine().cpu]?.[keyOf(workspace, judge)] ?? 1;
}

export function saveTimeScale(workspace: Workspace, judge: JudgeRules, scale: number): void {
  const { cpu } = thisMachine();
  const scales = readScales(workspace);
  scales[cpu] = { ...scales[cpu], [keyOf(workspace, judge)]: scale };
  overwriteFile(timeScalesFile(workspace), stringify(scales));
}
