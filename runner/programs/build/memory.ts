import { MIB } from '../../../common/text/units.ts';

// A runtime needs this much besides its heap, for its code, its JIT compiler and the collector's tables.
const RUNTIME_MIB = 46;
const COLLECTOR_SHARE = 0.02;

/** Fills in the memory placeholders. With the whole limit as its heap, a runtime would collect too late. */
export function withMemory(word: string, memoryBytes: number): string {
  const limit = Math.ceil(memoryBytes / MIB);
  const heap = Math.ceil(Math.max(limit * (1 - COLLECTOR_SHARE) - RUNTIME_MIB, limit / 4));
  return word.replaceAll('{memory_mib}', String(limit)).replaceAll('{heap_mib}', String(heap));
}
