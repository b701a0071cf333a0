// A workspace with one problem, p, opened through the API with the fake executor.
import { runInThisContext } from 'node:vm';
import { onTestFinished, vi } from 'vitest';
import type { Arbiter, Operation } from '../../api/arbiter.ts';
import { arbiterOf } from '../../api/session/open.ts';
import { Session } from '../../api/session/session.ts';
import { Random } from '../../common/random.ts';
import type { OperationEvent } from '../../reports/json/types/events.ts';
import { type Behaviour, type Call, FakeExecutor } from './fake-executor.ts';
import { Folder } from './folder.ts';

export const SCORED =
  'objective = "max"\nfeatures = ["N"]\n[scorer]\nkind = "score-line"\ncommand = ["sed", "s/^/Score = /", "{output}"]\n';

/** The source is a JavaScript expression of the case's number `n`, the parameters `p` and the `repeat`. */
export const evaluateSource: Behaviour = ({ source, input, params, repeat }) =>
  runInThisContext(`(n, p, repeat) => (${source})`)(Number.parseInt(input), params, repeat);

export class FakeContest extends Folder {
  readonly executor: FakeExecutor;
  readonly session: Session;
  readonly api: Arbiter;

  /** The cases are named 1 to `cases`, and each holds its number. `config` comes before the usual settings. */
  constructor(cases: number, { config = '', problem = SCORED, behaviour = evaluateSource } = {}) {
    const numbers = Array.from({ length: cases }, (_, index) => index + 1);
    super({
      ...Object.fromEntries(numbers.map((n) => [`cases/p/${n}.in`, `${n}\n`])),
      'cases/p/problem.toml': `${config}\n${problem}`,
    });
    this.executor = new FakeExecutor(behaviour);
    this.session = new Session({
      cwd: this.root,
      env: { PATH: process.env.PATH, XDG_CONFIG_HOME: this.env.XDG_CONFIG_HOME },
      executor: this.executor,
    });
    this.api = arbiterOf(this.session);
    onTestFinished(() => this.api.close());
    // The order within pairs is random. Seeding it makes a test with noisy scores repeat exactly.
    const random = new Random(1);
    const seeded = vi.spyOn(Math, 'random').mockImplementation(() => random.below(2 ** 30) / 2 ** 30);
    onTestFinished(() => seeded.mockRestore());
  }

  /** Saves a solution, by default a.py. */
  save(source: string, name = 'a.py'): this {
    this.write({ [`solutions/p/${name}`]: source });
    return this;
  }

  /** The jobs that were run since the last time this was asked. */
  takeCalls(): Call[] {
    return this.executor.calls.splice(0);
  }
}

export async function eventsOf<Result>({ events }: Operation<Result>): Promise<OperationEvent<Result>[]> {
  const all: OperationEvent<Result>[] = [];
  for await (const event of events) all.push(event);
  return all;
}
