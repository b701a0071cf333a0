// Smaller versions of any input of lines and numbers. Most will be invalid: a validator must sort them out.
const COUNT = /^\d{1,9}$/;
const INTEGER = /^-?\d{1,15}$/;
const MAX_TOKENS_TRIED = 2000;

type Lines = string[][];

/** Ranges of neighbours, from half of the items down to one. */
export function* chunkRanges(count: number): Generator<[start: number, size: number]> {
  for (let size = Math.ceil(count / 2); size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let start = 0; start < count; start += size) yield [start, Math.min(size, count - start)];
  }
}

function withToken(lines: Lines, line: number, index: number, token: string): Lines {
  return lines.with(line, (lines[line] ?? []).with(index, token));
}

/** What was removed is usually counted by a number on the first line, or on the line before. */
function* withCountsLowered(lines: Lines, removed: number, before: number): Generator<Lines> {
  for (const line of new Set([0, before - 1].filter((index) => index >= 0 && index < before))) {
    for (const [index, token] of (lines[line] ?? []).slice(0, 4).entries()) {
      if (COUNT.test(token) && Number(token) >= removed)
        yield withToken(lines, line, index, String(Number(token) - removed));
    }
  }
  yield lines;
}

function* smallerLines(lines: Lines): Generator<Lines> {
  for (const [start, size] of chunkRanges(lines.length)) {
    if (size < lines.length) yield* withCountsLowered(lines.toSpliced(start, size), size, start);
  }
  for (const [line, tokens] of lines.entries()) {
    for (const [start, size] of tokens.length > 1 ? chunkRanges(tokens.length) : []) {
      yield* withCountsLowered(lines.with(line, tokens.toSpliced(start, size)), size, line);
    }
  }
  const places = lines.flatMap((tokens, line) => tokens.map((token, index) => ({ token, line, index })));
  for (const { token, line, index } of places
    .filter((place) => INTEGER.test(place.token))
    .slice(0, MAX_TOKENS_TRIED)) {
    const value = Number(token);
    for (const smaller of new Set([
      0,
      1,
      Math.trunc(value / 2),
      Math.trunc(value * 0.9),
      value - Math.sign(value),
    ])) {
      if (Math.abs(smaller) < Math.abs(value)) yield withToken(lines, line, index, String(smaller));
    }
  }
}

export function* shrinkText(input: Buffer): Generator<string> {
  const lines = input
    .toString()
    .trimEnd()
    .split('\n')
    .map((line) => line.split(' '));
  for (const smaller of smallerLines(lines)) yield smaller.map((tokens) => `${tokens.join(' ')}\n`).join('');
}
