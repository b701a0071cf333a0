// A result carries, outside its JSON, the records that it was made from. The package's own front ends render those.

const DETAILS = Symbol('details');

export type Detailed<Result, Details> = Result & { readonly [DETAILS]: Details };

export function withDetails<Result extends object, Details>(
  result: Result,
  details: Details,
): Detailed<Result, Details> {
  return Object.defineProperty(result, DETAILS, { value: details }) as Detailed<Result, Details>;
}

export function detailsOf<Details>(result: Detailed<unknown, Details>): Details {
  return result[DETAILS];
}
