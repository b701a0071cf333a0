// Turns a setting for each case into the usual one and a few overrides.
import * as path from 'node:path';
import { groupBy } from '../../common/collections.ts';

export function casesUnder(folder: string, cases: string[]): string[] {
  return cases.filter((name) => folder === '.' || name.startsWith(`${folder}/`));
}

/** The shortest patterns for the chosen cases, which name a whole folder wherever all its cases are chosen. */
export function patternsFor(chosen: string[], all: string[]): string[] {
  const isChosen = new Set(chosen);
  const mixed = new Set(['.']);
  for (const name of all.filter((other) => !isChosen.has(other)))
    for (let folder = path.dirname(name); !mixed.has(folder); folder = path.dirname(folder))
      mixed.add(folder);
  const widest = (name: string): string =>
    mixed.has(path.dirname(name)) ? name : widest(path.dirname(name));
  return [...new Set(chosen.map(widest))];
}

export function byCase<T extends object>(
  cases: string[],
  settingOf: (name: string) => T,
): { usual: T; overrides: (T & { cases: string[] })[] | undefined } {
  // The last group tends to have the loosest limits, which suit an input of the user's own.
  const usual = settingOf(cases.at(-1) ?? '.');
  const others = groupBy(cases, (name) => JSON.stringify(settingOf(name)));
  others.delete(JSON.stringify(usual));
  const overrides = [...others.values()].map((names) => ({
    cases: patternsFor(names, cases),
    ...settingOf(names[0]),
  }));
  return { usual, overrides: overrides.length > 0 ? overrides : undefined };
}
