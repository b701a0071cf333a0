import { NO_BYTES } from '../../common/bytes.ts';
import { GIB, MIB } from '../../common/text/units.ts';
import type { Launcher } from './launcher.ts';
import { killLimits } from './limits.ts';

const LIMITS = killLimits({ timeMs: 10_000, clock: 'wall', memoryBytes: GIB, outputBytes: MIB }, 1);

/** Times the supervisor's fixed workload, in milliseconds. */
export async function timeProbe(
  supervisor: string,
  launcher: Launcher,
  signal: AbortSignal,
): Promise<number> {
  const command = [supervisor, '--probe'];
  const launch = { command, env: {}, input: NO_BYTES, limits: LIMITS, reads: [] };
  return (await launcher.launch(launch, signal)).wallMs;
}
