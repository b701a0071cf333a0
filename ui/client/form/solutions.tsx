// The form's lists of solutions. A choice is named as on the command line, such as `solutions/a/main.cpp@prev`.
import type { VNode } from 'preact';
import type { VersionEntry, WorkspaceView } from '../../protocol.ts';
import { nameWithNote } from '../version-name.tsx';

export interface SolutionChoice {
  label: string;
  name: string;
}

export interface Choices {
  files: SolutionChoice[];
  relatives: SolutionChoice[];
  stored: SolutionChoice[];
}

const GROUPS = { files: 'As saved now', relatives: 'Relative', stored: 'Stored versions' };

export function storedName({ path, revision }: VersionEntry): string {
  return `${path}@${revision}`;
}

/** A name as the server takes it. */
export function splitName(name: string): { path: string; revision?: string | undefined } {
  const [, path = name, revision] = /^(.*)@(prev|best|run\d+|[\da-f]{8})$/s.exec(name) ?? [];
  return { path, revision };
}

export function choicesOf(problem: string, { solutions }: WorkspaceView, versions: VersionEntry[]): Choices {
  const own = solutions.filter((solution) => solution.problem === problem);
  const files = own
    .filter(({ exists }) => exists)
    .map(({ path }) => ({ label: path.replace(`solutions/${problem}/`, ''), name: path }));
  return {
    files,
    relatives: files
      .filter(({ name }) => versions.some(({ path }) => path === name))
      .flatMap(({ label, name }) =>
        ['prev', 'best'].map((revision) => ({ label: `${label}@${revision}`, name: `${name}@${revision}` })),
      ),
    stored: versions
      .filter(({ path }) => own.some((solution) => solution.path === path))
      .map((version) => ({ label: nameWithNote(version), name: storedName(version) })),
  };
}

/** The candidate's previous version if it has one, and otherwise another file. */
export function usualBase(candidate: string, { files }: Choices, versions: VersionEntry[]): string {
  const { path } = splitName(candidate);
  const hasEarlier = versions.some((version) => version.path === path && !version.isOnDisk);
  return (hasEarlier ? undefined : files.find(({ name }) => name !== path)?.name) ?? `${path}@prev`;
}

/** A remembered choice stays in the list even if its file is gone, so that nothing else is run in its place. */
export function SolutionOptions({ choices, chosen }: { choices: Partial<Choices>; chosen: string }): VNode {
  const isListed =
    chosen === '' ||
    Object.values(choices)
      .flat()
      .some(({ name }) => name === chosen);
  return (
    <>
      {!isListed && <option value={chosen}>{chosen}</option>}
      {(Object.entries(choices) as [keyof Choices, SolutionChoice[]][]).map(
        ([group, own]) =>
          own.length > 0 && (
            <optgroup label={GROUPS[group]}>
              {own.map(({ name, label }) => (
                <option value={name}>{label}</option>
              ))}
            </optgroup>
          ),
      )}
    </>
  );
}
