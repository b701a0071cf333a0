import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ErrorJson } from '../../reports/json/types/parts.ts';
import type { Answers, Refusal } from '../protocol.ts';
import { isOurServer, useLive } from './live.ts';
import { queryOf } from './place.ts';

type Query = Parameters<typeof queryOf>[0];
export type RequestError = Pick<ErrorJson, 'message' | 'hint' | 'option'>;

class Refused extends Error {
  readonly hint: string | null;
  readonly option: string | null;

  constructor({ message, hint, option }: RequestError) {
    super(message);
    this.hint = hint;
    this.option = option;
  }
}

export function faultOf(error: unknown): RequestError {
  return error instanceof Refused
    ? error
    : { message: 'The dashboard does not answer', hint: 'Is arbiter ui still running?', option: null };
}

async function request<Answer>(address: string, init: RequestInit): Promise<Answer> {
  if (!(await isOurServer())) throw new Error('the dashboard is not at this address');
  const response = await fetch(`api/${address}`, init);
  const body: unknown = await response.json();
  if (!response.ok) throw new Refused((body as Refusal).error);
  return body as Answer;
}

export function get<Name extends keyof Answers>(name: Name, query: Query): Promise<Answers[Name]> {
  return request(name + queryOf(query), {});
}

export function post<Answer>(name: string, body: object): Promise<Answer> {
  return request(name, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
  });
}

/** Sends a request whose answer matters only if it fails. */
export async function send(name: string, body: object): Promise<void> {
  await post(name, body);
}

export interface Loaded<Answer> {
  answer?: Answer;
  fault?: RequestError;
  /** What is shown is from before the history changed. */
  isStale?: boolean;
}

type Settled<Answer> = Loaded<Answer> & { address?: string; revision?: string };

const ANSWERS_KEPT = 12;
/** The latest answers, the newest last. A view that is opened again starts with what it had. */
let recent: Settled<unknown>[] = [];

/**
 * Asks again when the history or `occasion` changes, or the connection returns, and keeps the old answer meanwhile.
 * No `query`, no question.
 */
export function useAnswer<Name extends keyof Answers>(
  name: Name,
  query: Query | undefined,
  occasion?: unknown,
): Loaded<Answers[Name]> {
  const revision = useLive('revision');
  const reconnections = useLive('reconnections');
  const address = query && name + queryOf(query);
  const [loaded, setLoaded] = useState<Settled<unknown>>({});
  useLayoutEffect(() => {
    if (address === undefined || revision === undefined) return undefined;
    const leaving = new AbortController();
    const settle = (outcome: Loaded<unknown>): void => {
      if (leaving.signal.aborted) return;
      const settled = { ...outcome, address, revision };
      const others = recent.filter((other) => other.address !== address);
      recent = settled.fault ? others : [...others, settled].slice(-ANSWERS_KEPT);
      setLoaded(settled);
    };
    request(address, { signal: leaving.signal }).then(
      (answer) => settle({ answer }),
      (error: unknown) => settle({ fault: faultOf(error) }),
    );
    return () => leaving.abort();
  }, [address, revision, reconnections, occasion]);
  const known = [loaded, ...recent].find((other) => other.address === address) as
    Settled<Answers[Name]> | undefined;
  return known ? { ...known, isStale: known.revision !== revision } : {};
}

/** One control's request, and what came of it. Each control has its own, so that no message replaces another's. */
export interface Action {
  /** `work` returns the lines that tell what it did. It is not started while the last one is under way. */
  perform: (work: () => Promise<ComponentChildren[] | void>) => void;
  isBusy: boolean;
  fault?: RequestError;
  said?: ComponentChildren[];
}

export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'perform'>>({ isBusy: false });
  const isUnderWay = useRef(false);
  const perform: Action['perform'] = (work) => {
    if (isUnderWay.current) return;
    isUnderWay.current = true;
    setState({ isBusy: true });
    void work()
      .then(
        (said) => ({ said: said ?? [] }),
        (error: unknown) => ({ fault: faultOf(error) }),
      )
      .then((outcome) => {
        isUnderWay.current = false;
        return setState({ isBusy: false, ...outcome });
      });
  };
  return { ...state, perform };
}
