import { hashValue } from '../../../model/content.ts';
import type { Machine } from '../../../model/runs/machine.ts';
import { MAX_JOBS_PER_SLOT, type Presence } from '../messages.ts';
import type { WorkerResponse } from './request-tracker.ts';

/** Jobs are queued ahead only if network lag would idle a slot for more than this share of its time. */
const NEGLIGIBLE_LAG = 0.02;
const SMOOTHING = 0.2;
/** Timings are ignored until this many groups have run, as a few small cases may not be typical. */
const MIN_TIMED_GROUPS = 16;

export type BuildResponse = Extract<WorkerResponse, { kind: 'built' | 'failed' | 'unable' }>;

export class RemoteWorker {
  readonly id: string;
  readonly presence: Presence;
  readonly machine: Machine;
  /** The state of each build, by the template's hash. */
  readonly builds = new Map<string, BuildResponse | 'building'>();
  isPresent = false;
  /** The unfinished groups in order, each with its templates' hashes. Aborting a key withdraws that group. */
  readonly assigned = new Map<AbortController, string[]>();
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
    return this.assigned.size;
  }

  /** The last assigned group, if it is still waiting for a slot. */
  get waiting(): [AbortController, string[]] | undefined {
    return this.load > this.presence.slots ? [...this.assigned].at(-1) : undefined;
  }

  /** A worker that is building gets no cases, so that no compiler competes with one. */
  get isBuilding(): boolean {
    return [...this.builds.values()].includes('building');
  }

  /** The number of groups to assign. It exceeds the slots only if network lag would leave them idle. */
  get capacity(): number {
    const { slots } = this.presence;
    const lag = this.#lagMs / Math.max(this.#serviceMs, 1);
    if (this.#timed < MIN_TIMED_GROUPS || lag < NEGLIGIBLE_LAG) return slots;
    return Math.min(Math.ceil(slots * (1 + 2 * lag)), slots * MAX_JOBS_PER_SLOT);
  }

  buildOf(template: string): BuildResponse | undefined {
    const build = this.builds.get(template);
    return build === 'building' ? undefined : build;
  }

  /** `lagMs` is the time that a group spent neither in a slot nor waiting for one. */
  recordTimes(serviceMs: number, lagMs: number): void {
    this.#timed++;
    // One long case raises the estimate at once.
    this.#serviceMs = Math.max(serviceMs, this.#serviceMs + SMOOTHING * (serviceMs - this.#serviceMs));
    this.#lagMs += SMOOTHING * (lagMs - this.#lagMs);
  }
}
