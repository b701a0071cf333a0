/** Adds thousands separators. It avoids `toLocaleString`, whose first call slows a short run. */
export function withThousands(value: number | bigint): string {
  return String(value).replace(/^-?\d{4,}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${withThousands(count)} ${count === 1 ? noun : nouns}`;
}

/** Lists the first `count` names and counts the rest: "a, b and 3 more". */
export function listFirst(names: string[], count: number): string {
  return names.slice(0, count).join(', ') + (names.length > count ? ` and ${names.length - count} more` : '');
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
