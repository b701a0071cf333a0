// Fills in how much memory a runtime may use.
import { MIB } from '../../../common/text/units.ts';

// What a runtime needs besides its heap: its code, its compiler, and the collector's tables.
const RUNTIME_MIB = 46;
const COLLECTOR_SHARE = 0.02;

/**
 * `{memory_mib}` is the limit. `{heap_mib}` is what is left of it for a collected heap: given the whole limit, a runtime
 * would pass that before it saw any need to collect its garbage.
 */
export function withMemory(word: string, memoryBytes: number): string {
  const limit = Math.ceil(memoryBytes / MIB);
  const heap = Math.ceil(Math.max(limit * (1 - COLLECTOR_SHARE) - RUNTIME_MIB, limit / 4));
  return word.replaceAll('{memory_mib}', String(limit)).replaceAll('{heap_mib}', String(heap));
}
