// Handles requests on a worker, with the same executor as a local run.
import type { Redis } from 'ioredis';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import { nowMs } from '../../../common/async/clock.ts';
import { inContext } from '../../../common/errors/user-error.ts';
import { checkAgainst } from '../../../common/schema.ts';
import { MIB } from '../../../common/text/units.ts';
import type { Contents } from '../../../model/content.ts';
import { caseHashesOf, type Job } from '../../judge/executor.ts';
import { LocalExecutor } from '../../judge/local-executor.ts';
import type { ConfiguredLanguage } from '../../programs/languages/index.ts';
import {
  createEnvironment,
  type ExecutionEnvironment,
  type LocalMachine,
} from '../../programs/local-machine.ts';
import { filesOf, type JobTemplate, unpackTemplate } from '../job-template.ts';
import { jobTemplateSchema, type QueuedJob, type QueueReply, type QueueRequest } from '../messages.ts';
import { sendArtefacts } from '../redis/artefacts.ts';
import { getContent } from '../redis/content-store.ts';
import { checkPrograms } from './allowed-programs.ts';

const COMMANDS_REMEMBERED = 16;
const CACHED_BYTES = 256 * MIB;
const BYTES_PER_ENTRY = 512;

export interface RequestHandlerOptions {
  machine: LocalMachine;
  environment: Pick<ExecutionEnvironment, 'launcher' | 'exposure'>;
  slots: number;
  languages: ConfiguredLanguage[];
}

interface OpenTemplate extends JobTemplate {
  contents: Contents;
}

/** A worker's state for one command. It is not shared, so that a newly installed compiler is noticed. */
interface CommandState {
  executor: LocalExecutor;
  templates: Map<string, OpenTemplate>;
}

export class RequestHandler {
  readonly #redis: Redis;
  readonly #options: RequestHandlerOptions;
  readonly #limit: LimitFunction;
  readonly #commands = new LRUCache<string, CommandState>({
    max: COMMANDS_REMEMBERED,
    memoMethod: () => this.#newCommandState(),
  });
  readonly #files = new LRUCache<string, Buffer>({
    maxSize: CACHED_BYTES,
    sizeCalculation: ({ length }) => length + BYTES_PER_ENTRY,
  });

  constructor(redis: Redis, options: RequestHandlerOptions) {
    this.#redis = redis;
    this.#options = options;
    this.#limit = pLimit(options.slots);
  }

  handle(from: string, request: QueueRequest, signal: AbortSignal): Promise<QueueReply> {
    const command = this.#commands.memo(from);
    return request.kind === 'build'
      ? this.#build(command, request.template, signal)
      : this.#run(command, request.jobs, signal);
  }

  async #build(command: CommandState, hash: string, signal: AbortSignal): Promise<QueueReply> {
    const { build, scorer, contents } = await this.#openTemplate(command, hash);
    const result = await this.#limit(() => command.executor.build(build, scorer, contents, signal));
    return result.status === 'unavailable'
      ? { kind: 'unable', reason: result.reason, hint: result.hint }
      : { kind: result.status, toolchain: result.toolchain, log: result.log };
  }

  async #run(command: CommandState, queued: QueuedJob[], signal: AbortSignal): Promise<QueueReply> {
    const known = await this.#fetch(queued.flatMap(caseHashesOf));
    const contents = new Map(known);
    const jobs: Job[] = [];
    for (const { template: templateHash, ...job } of queued) {
      const { build, scorer, contents: sources } = await this.#openTemplate(command, templateHash);
      for (const [hash, bytes] of sources) contents.set(hash, bytes);
      jobs.push({ ...job, build, scorer });
    }
    const readyAt = nowMs();
    let startedAt = readyAt;
    const done = await this.#limit(() => {
      startedAt = nowMs();
      return command.executor.run(jobs, contents, signal);
    });
    const times = { waitedMs: startedAt - readyAt, tookMs: nowMs() - startedAt };
    const results = done.map(async ({ outcome, artefacts }) => ({
      outcome,
      artefacts: await sendArtefacts(this.#redis, artefacts, known),
    }));
    return { kind: 'ran', results: await Promise.all(results), ...times };
  }

  async #openTemplate({ templates }: CommandState, hash: string): Promise<OpenTemplate> {
    const known = templates.get(hash);
    if (known) return known;
    const { machine, environment, languages } = this.#options;
    const text = (await this.#file(hash)).toString();
    const sent: JobTemplate = inContext('the request is malformed', () =>
      checkAgainst(jobTemplateSchema, JSON.parse(text)),
    );
    const contents = await this.#fetch(filesOf(sent).map((file) => file.hash));
    const template = { ...unpackTemplate(sent, contents, machine.buildsFolder), contents };
    if (environment.exposure === 'sandbox') checkPrograms(template, languages, machine.host);
    templates.set(hash, template);
    return template;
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

  #newCommandState(): CommandState {
    const { machine, slots } = this.#options;
    const { launcher, exposure } = this.#options.environment;
    const environment = createEnvironment(machine, launcher, exposure);
    // A checker is untrusted too, so it runs in the same environment as the solution.
    return {
      executor: new LocalExecutor({ ...machine, toolbox: environment.toolbox }, environment, slots),
      templates: new Map(),
    };
  }
}
