import { closest, distance } from 'fastest-levenshtein';

const MAX_LISTED = 12;

export function nearest(word: string, known: readonly string[]): string | undefined {
  return known.length === 0 ? undefined : closest(word, known);
}

export function likelyMeant(word: string, known: readonly string[]): string | undefined {
  const best = nearest(word, known);
  const isClose =
    best !== undefined && distance(word.toLowerCase(), best.toLowerCase()) <= Math.max(1, word.length / 3);
  return isClose ? best : undefined;
}

/** A hint for a name that is not among `known`: the likely typo, or else the choices. */
export function suggest(word: string, known: readonly string[], plural: string): string | undefined {
  if (known.length === 0) return undefined;
  const meant = likelyMeant(word, known);
  if (meant !== undefined) return `Did you mean ${meant}?`;
  const more = known.length > MAX_LISTED ? ', …' : '';
  return `The ${plural} are: ${known.slice(0, MAX_LISTED).join(', ')}${more}`;
}
