import type { VNode } from 'preact';
import type { VersionEntry } from '../protocol.ts';
import { addressFrom, type Here } from './place.ts';

const NOTE_SHOWN = 40;

export function nameOf({ solution, id, params, tags }: VersionEntry): string {
  return [`${solution}@${id}`, params, tags.length > 0 && `(${tags.join(', ')})`].filter(Boolean).join(' ');
}

/** A version's name for a list to choose from, where ids alone say little. */
export function nameWithNote(version: VersionEntry): string {
  const { note } = version;
  const start = note.length > NOTE_SHOWN ? `${note.slice(0, NOTE_SHOWN)}…` : note;
  return [nameOf(version), version.isOnDisk && 'on disk', start].filter(Boolean).join(' · ');
}

export function hasRun({ runs }: VersionEntry, run: string | undefined): boolean {
  return runs.some((own) => own.run === Number(run));
}

export function versionOfRun(versions: VersionEntry[], run: string | undefined): VersionEntry | undefined {
  return versions.find((version) => hasRun(version, run));
}

export function OnDisk(): VNode {
  return (
    <span class="tag on-disk" title="The solution's file holds this text now">
      on disk
    </span>
  );
}

export function VersionName({ here, version }: { here: Here; version: VersionEntry }): VNode {
  return (
    <span class="version-name">
      <a href={addressFrom(here, { view: 'version', run: version.run })}>
        <b>{version.solution}</b> <code>{version.id}</code>
      </a>
      {version.params && <span class="muted">{version.params}</span>}
      {version.tags.map((tag) => (
        <span class="tag">{tag}</span>
      ))}
      {version.isOnDisk && <OnDisk />}
    </span>
  );
}
