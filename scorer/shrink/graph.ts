// Pairs of numbers, read as the edges of a graph.
import { groupBy } from '../../common/collections.ts';

export type Edge = [from: number, to: number];

export function undirectedKey([from, to]: Edge): string {
  return from < to ? `${from} ${to}` : `${to} ${from}`;
}

/** Maps each reachable vertex to the nearest of the sources. */
export function nearestSources(edges: Edge[], sources: number[]): Map<number, number> {
  const leaving = groupBy([...edges, ...edges.map(([from, to]): Edge => [to, from])], ([from]) => from);
  const nearest = new Map(sources.map((source) => [source, source]));
  // A Map's iterator also visits entries that are added meanwhile, so the map is the queue.
  for (const [vertex, source] of nearest)
    for (const [, to] of leaving.get(vertex) ?? []) if (!nearest.has(to)) nearest.set(to, source);
  return nearest;
}

export function isAcyclic(edges: Edge[]): boolean {
  const leaving = groupBy(edges, ([from]) => from);
  const entering = new Map([...groupBy(edges, ([, to]) => to)].map(([to, { length }]) => [to, length]));
  const ready = [...leaving.keys()].filter((vertex) => !entering.has(vertex));
  let passed = 0;
  for (const vertex of ready) {
    for (const [, to] of leaving.get(vertex) ?? []) {
      const left = (entering.get(to) ?? 0) - 1;
      entering.set(to, left);
      if (left === 0) ready.push(to);
      passed++;
    }
  }
  return passed === edges.length;
}
