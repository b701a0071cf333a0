// What a command knows of one worker.
import { hashValue } from '../../model/content.ts';
import type { Machine } from '../../model/runs/machine.ts';
import { MAX_JOBS_PER_SLOT, type Presence } from './messages.ts';
import type { Answer } from './request-tracker.ts';

/** A slot that would idle for less than this share of its time is not worth a job in waiting. */
const NEGLIGIBLE_LAG = 0.02;
const SMOOTHING = 0.2;
/** A few small cases at the start must not put the large ones in line while other workers idle. */
const GROUPS_TO_TRUST = 16;

export type BuildAnswer = Extract<Answer, { kind: 'built' | 'failed' | 'unable' }>;

export class RemoteWorker {
  readonly id: string;
  readonly presence: Presence;
  readonly machine: Machine;
  /** By the kit's hash. */
  readonly builds = new Map<string, BuildAnswer | 'building'>();
  isPresent = false;
  /** The groups that it has been given and has not finished, in order. Aborting one takes it back. */
  readonly given = new Set<AbortController>();
  #timed = 0;
  #serviceMs = 0;
  #lagMs = 0;

  constructor(id: string, presence: Presence) {
    const { name, slots, sandboxed, caveats, machine } = presence;
    this.id = id;
    this.presence = presence;
    this.machine = {
      id: hashValue([name, slots, sandboxed, caveats, machine]).slice(0, 16),
      ...machine,
      worker: name,
    };
  }

  get name(): string {
    return this.presence.name;
  }

  get load(): number {
    return this.given.size;
  }

  /** The last group in its line, if it has no slot for that one yet. */
  get waiting(): AbortController | undefined {
    return this.load > this.presence.slots ? [...this.given].at(-1) : undefined;
  }

  /** It is given no case meanwhile, so that no compiler competes with one. */
  get isBuilding(): boolean {
    return [...this.builds.values()].includes('building');
  }

  /** More than its slots only where cases are so short that the trip through Redis would leave them idle. */
  get capacity(): number {
    const { slots } = this.presence;
    const lag = this.#lagMs / Math.max(this.#serviceMs, 1);
    if (this.#timed < GROUPS_TO_TRUST || lag < NEGLIGIBLE_LAG) return slots;
    return Math.min(Math.ceil(slots * (1 + 2 * lag)), slots * MAX_JOBS_PER_SLOT);
  }

  /** Returns undefined until it has answered. */
  buildOf(kit: string): BuildAnswer | undefined {
    const build = this.builds.get(kit);
    return build === 'building' ? undefined : build;
  }

  /** `lagMs` is the time that a group spent neither in a slot nor in line for one. */
  noteTimes(serviceMs: number, lagMs: number): void {
    this.#timed++;
    // One long case is believed at once.
    this.#serviceMs = Math.max(serviceMs, this.#serviceMs + SMOOTHING * (serviceMs - this.#serviceMs));
    this.#lagMs += SMOOTHING * (lagMs - this.#lagMs);
  }
}
