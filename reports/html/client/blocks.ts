// Reads the packed data that the file carries.
import { useLayoutEffect, useState } from 'preact/hooks';
import { caseBlock, type CaseEvidence } from '../../view/page.ts';
import type { CaseStore } from './view.ts';

export async function unpack<T>(id: string): Promise<T | undefined> {
  const packed = document.getElementById(id)?.textContent;
  if (!packed) return undefined;
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  return (await new Response(stream).json()) as T;
}

export function packedCases(problem: number): CaseStore {
  return {
    has: (index) => document.getElementById(caseBlock(problem, index)) !== null,
    load: (index) => unpack<CaseEvidence>(caseBlock(problem, index)),
  };
}

/** Returns undefined until the value is loaded. */
export function useLoaded<Key, T>(key: Key, load: (key: Key) => Promise<T>): T | undefined {
  const [loaded, setLoaded] = useState<{ key: Key; value: T }>();
  useLayoutEffect(() => {
    let isWanted = true;
    void load(key).then((value) => isWanted && setLoaded({ key, value }));
    return () => {
      isWanted = false;
    };
  }, [key, load]);
  return loaded?.key === key ? loaded.value : undefined;
}
