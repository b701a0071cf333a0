// Carries out requests on a worker, with the same executor as a local run.
import type { Redis } from 'ioredis';
import { LRUCache } from 'lru-cache';
import { Turns } from '../../common/turns.ts';
import { MIB } from '../../common/units.ts';
import { inContext } from '../../common/user-error.ts';
import type { ConfiguredLanguage } from '../build/languages/index.ts';
import type { Contents } from '../content.ts';
import type { Job } from '../execute/executor.ts';
import { LocalExecutor } from '../execute/local-executor.ts';
import { type Bench, benchOn, type LocalMachine } from '../local.ts';
import { checkAgainst } from '../workspace/config-file.ts';
import { checkPrograms } from './admission.ts';
import { sendArtefacts } from './artefacts.ts';
import { getContent } from './content-store.ts';
import { filesOf, type Kit, unpackKit } from './kit.ts';
import { kitSchema, type QueuedJob, type Reply, type Request, type SentArtefacts } from './messages.ts';

const COMMANDS_REMEMBERED = 16;
const CACHED_BYTES = 256 * MIB;
const BYTES_PER_ENTRY = 512;

export interface WorkshopOptions {
  machine: LocalMachine;
  bench: Pick<Bench, 'launcher' | 'exposure'>;
  slots: number;
  languages: ConfiguredLanguage[];
}

interface OpenKit extends Kit {
  contents: Contents;
}

/** Each command has its own, so that a compiler which was installed or upgraded meanwhile is noticed. */
interface Desk {
  executor: LocalExecutor;
  kits: Map<string, OpenKit>;
}

export class Workshop {
  readonly #redis: Redis;
  readonly #options: WorkshopOptions;
  readonly #slots: Turns;
  readonly #desks = new LRUCache<string, Desk>({
    max: COMMANDS_REMEMBERED,
    memoMethod: () => this.#newDesk(),
  });
  readonly #files = new LRUCache<string, Buffer>({
    maxSize: CACHED_BYTES,
    sizeCalculation: ({ length }) => length + BYTES_PER_ENTRY,
  });

  constructor(redis: Redis, options: WorkshopOptions) {
    this.#redis = redis;
    this.#options = options;
    this.#slots = new Turns(options.slots);
  }

  carryOut(from: string, request: Request, signal: AbortSignal): Promise<Reply<SentArtefacts>> {
    const desk = this.#desks.memo(from);
    return request.kind === 'build'
      ? this.#build(desk, request.kit, signal)
      : this.#run(desk, request.jobs, signal);
  }

  async #build(desk: Desk, hash: string, signal: AbortSignal): Promise<Reply<SentArtefacts>> {
    const { build, scorer, contents } = await this.#openKit(desk, hash);
    const result = await this.#slots.take(() => desk.executor.build(build, scorer, contents, signal));
    return result.status === 'unavailable'
      ? { kind: 'unable', reason: result.reason, hint: result.hint }
      : { kind: result.status, toolchain: result.toolchain, log: result.log };
  }

  async #run(desk: Desk, queued: QueuedJob[], signal: AbortSignal): Promise<Reply<SentArtefacts>> {
    const known = await this.#fetch(queued.flatMap(({ input, answer }) => [input, answer ?? input]));
    const contents = new Map(known);
    const jobs: Job[] = [];
    for (const { kit, ...job } of queued) {
      const { build, scorer, contents: sources } = await this.#openKit(desk, kit);
      for (const [hash, bytes] of sources) contents.set(hash, bytes);
      jobs.push({ ...job, build, scorer });
    }
    const readyAt = performance.now();
    let startedAt = readyAt;
    const done = await this.#slots.take(() => {
      startedAt = performance.now();
      return desk.executor.run(jobs, contents, signal);
    });
    const times = { waitedMs: startedAt - readyAt, tookMs: performance.now() - startedAt };
    const results = done.map(async ({ outcome, artefacts }) => ({
      outcome,
      artefacts: await sendArtefacts(this.#redis, artefacts, known),
    }));
    return { kind: 'ran', results: await Promise.all(results), ...times };
  }

  async #openKit({ kits }: Desk, hash: string): Promise<OpenKit> {
    const known = kits.get(hash);
    if (known) return known;
    const { machine, bench, languages } = this.#options;
    const text = (await this.#file(hash)).toString();
    const sent: Kit = inContext('the request is malformed', () => checkAgainst(kitSchema, JSON.parse(text)));
    const contents = await this.#fetch(filesOf(sent).map((file) => file.hash));
    const kit = { ...unpackKit(sent, contents, machine.buildsFolder), contents };
    if (bench.exposure === 'sandbox') checkPrograms(kit, languages);
    kits.set(hash, kit);
    return kit;
  }

  async #fetch(hashes: string[]): Promise<Contents> {
    const files = [...new Set(hashes)].map(async (hash) => [hash, await this.#file(hash)] as const);
    return new Map(await Promise.all(files));
  }

  async #file(hash: string): Promise<Buffer> {
    const bytes = this.#files.get(hash) ?? (await getContent(this.#redis, hash));
    this.#files.set(hash, bytes);
    return bytes;
  }

  #newDesk(): Desk {
    const {
      machine,
      slots,
      bench: { launcher, exposure },
    } = this.#options;
    const bench = benchOn(launcher, machine.buildsFolder, exposure);
    // A checker is other people's code too, so it runs where the solution does.
    return {
      executor: new LocalExecutor({ ...machine, toolbox: bench.toolbox }, bench, slots),
      kits: new Map(),
    };
  }
}
