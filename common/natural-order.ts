function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

function lowerCase(code: number): number {
  return code >= 0x41 && code <= 0x5a ? code + 0x20 : code;
}

/** Where the number at `start` has its first digit that counts, and where it ends. */
function numberAt(text: string, start: number): [first: number, end: number] {
  let first = start;
  while (text[first] === '0') first++;
  let end = first;
  while (isDigit(text.charCodeAt(end))) end++;
  return [first, end];
}

/** Puts 2 before 10, the same in every locale. It makes no sort keys, which for a large folder would fill memory. */
export function compareNaturally(left: string, right: string): number {
  let [l, r] = [0, 0];
  while (l < left.length && r < right.length) {
    if (isDigit(left.charCodeAt(l)) && isDigit(right.charCodeAt(r))) {
      const [leftFirst, leftEnd] = numberAt(left, l);
      const [rightFirst, rightEnd] = numberAt(right, r);
      // The longer is the larger. Of equal lengths, the first digit that differs decides.
      let order = leftEnd - leftFirst - (rightEnd - rightFirst);
      for (let at = 0; order === 0 && leftFirst + at < leftEnd; at++)
        order = left.charCodeAt(leftFirst + at) - right.charCodeAt(rightFirst + at);
      if (order !== 0) return order;
      l = leftEnd;
      r = rightEnd;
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
