function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

function lowerCase(code: number): number {
  return code >= 0x41 && code <= 0x5a ? code + 0x20 : code;
}

function afterZeros(text: string, start: number): number {
  let end = start;
  while (text[end] === '0') end++;
  return end;
}

function afterDigits(text: string, start: number): number {
  let end = start;
  while (end < text.length && isDigit(text.charCodeAt(end))) end++;
  return end;
}

/** Puts 2 before 10. `Intl.Collator` is slow to start, and takes twice as long to sort. */
export function compareNaturally(left: string, right: string): number {
  let l = 0;
  let r = 0;
  while (l < left.length && r < right.length) {
    if (isDigit(left.charCodeAt(l)) && isDigit(right.charCodeAt(r))) {
      l = afterZeros(left, l);
      r = afterZeros(right, r);
      const end = afterDigits(left, l);
      // The number with more digits is larger. Otherwise, the first digit that differs decides.
      let order = end - l - (afterDigits(right, r) - r);
      while (order === 0 && l < end) order = left.charCodeAt(l++) - right.charCodeAt(r++);
      if (order !== 0) return order;
    } else {
      const order = lowerCase(left.charCodeAt(l++)) - lowerCase(right.charCodeAt(r++));
      if (order !== 0) return order;
    }
  }
  return left.length - l - (right.length - r) || Number(left > right) - Number(left < right);
}

export function sortNaturally<T>(items: Iterable<T>, nameOf: (item: T) => string): T[] {
  return Array.from(items).toSorted((left, right) => compareNaturally(nameOf(left), nameOf(right)));
}
