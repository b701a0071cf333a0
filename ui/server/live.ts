// What is going on in the workspace, for every open page. A look costs a few calls of stat, and never opens the history.
import { EventEmitter } from 'node:events';
import * as path from 'node:path';
import { ActivityReader, mayBeJudging, stampOf, workspaceStamp } from '../../api/index.ts';
import { hashValue } from '../../model/content.ts';
import { type Activity, isUnderWay } from '../../reports/progress/activity.ts';
import type { LiveUpdate } from '../protocol.ts';
import type { JobCommand } from './job.ts';
import { OperationQueue } from './operations.ts';

const LOOK_EVERY_MS = 1000;
/** A script that uses the API announces nothing. It is taken to be at work until it has been quiet for this long. */
const QUIET_MS = 3000;

function isSuperseded({ submitted }: Activity): boolean {
  return submitted !== undefined && stampOf(submitted.path) !== submitted.stamp;
}

export class Live {
  readonly queue: OperationQueue;
  readonly #root: string;
  readonly #reader: ActivityReader;
  readonly #changes = new EventEmitter().setMaxListeners(0);
  readonly #timer = setInterval(() => this.#look(), LOOK_EVERY_MS);
  #inTerminals: Activity[] = [];
  #seen = { stamp: '', at: 0 };
  #settled = '';
  readonly #build: string;
  /** The stamps of the solutions' files that pages have been told about. */
  readonly #sources = new Map<string, string>();
  #edits = 0;

  constructor(launch: JobCommand, build: string) {
    this.#build = build;
    this.#root = launch.root;
    this.#reader = new ActivityReader(launch.root);
    this.queue = new OperationQueue(launch, () => this.#look());
    this.refresh();
  }

  /** Answers may be kept for as long as this stays the same. */
  get revision(): string {
    return this.#settled;
  }

  /** Call this after a change that the user is waiting to see. */
  refresh(): void {
    this.#settled = this.#stamp();
    this.#look();
  }

  /** From now on, pages are told when one of these files is saved. */
  watchSources(paths: string[]): void {
    for (const file of paths.map((own) => path.resolve(this.#root, own)))
      if (!this.#sources.has(file)) this.#sources.set(file, stampOf(file));
  }

  /** Sends the whole state at once, and then each change. Returns what ends it. */
  subscribe(send: (update: LiveUpdate) => void): () => void {
    const sent = new WeakSet<Activity>();
    let lastOutline = '';
    const update = (): void => {
      const all = [...this.queue.activities, ...this.#inTerminals].toSorted(
        (left, right) => right.startedAt - left.startedAt,
      );
      const outline = {
        revision: this.revision,
        edits: this.#edits,
        build: this.#build,
        ids: all.map(({ id }) => id),
        superseded: all.filter(isSuperseded).map(({ id }) => id),
      };
      const changed = all.filter((activity) => !sent.has(activity));
      if (changed.length === 0 && JSON.stringify(outline) === lastOutline) return;
      for (const activity of changed) sent.add(activity);
      lastOutline = JSON.stringify(outline);
      send({ ...outline, changed });
    };
    update();
    this.#changes.on('change', update);
    return () => this.#changes.off('change', update);
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await this.queue.close();
  }

  #stamp(): string {
    return hashValue(workspaceStamp(this.#root)).slice(0, 16);
  }

  #look(): void {
    for (const [file, known] of this.#sources) {
      const stamp = stampOf(file);
      if (stamp !== known) this.#edits++;
      this.#sources.set(file, stamp);
    }
    this.#inTerminals = this.#reader.read();
    const isTerminalBusy = this.#inTerminals.some(isUnderWay);
    if (!isTerminalBusy && !this.queue.isBusy) {
      const stamp = this.#stamp();
      if (stamp !== this.#seen.stamp) this.#seen = { stamp, at: Date.now() };
      if (!mayBeJudging(this.#root) || Date.now() - this.#seen.at >= QUIET_MS) this.#settled = stamp;
      this.queue.startNext();
    }
    this.#changes.emit('change');
  }
}
