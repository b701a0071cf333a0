/** Pads every number, so that plain comparison puts 2 before 10 in any locale. */
function sortKey(name: string): string {
  return `${name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(24, '0'))}\0${name}`;
}

export function sortNaturally<T>(items: Iterable<T>, nameOf: (item: T) => string): T[] {
  return [...items]
    .map((item) => ({ item, key: sortKey(nameOf(item)) }))
    .toSorted((left, right) => Number(left.key > right.key) - Number(left.key < right.key))
    .map(({ item }) => item);
}
