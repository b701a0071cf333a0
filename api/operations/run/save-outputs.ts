import { rmSync } from 'node:fs';
import * as path from 'node:path';
import { uniqueBy } from '../../../common/collections.ts';
import { withoutGenArgs } from '../../../model/problem/gen-args.ts';
import { labelAmong } from '../../../reports/text/labels.ts';
import type { BatchListener } from '../../../runner/schedule/events.ts';
import { makeFolder, realPath, writeFile } from '../../../runner/system/files.ts';
import type { Entry } from '../../../runner/workspace/solutions/entry.ts';
import type { Verdict } from '../../../scorer/problem.ts';
import type { Scope } from '../../scope/scope.ts';
import { noteSaved, type OutputPlace, placesOf } from './output-places.ts';

/**
 * The verdicts whose outputs are saved. A file that may be read as an answer must be whole, and one that will be
 * must not have failed.
 */
const VERDICTS_SAVED: Partial<Record<OutputPlace, Verdict[]>> = {
  'near-input': ['AC', 'UNCHECKED', 'WA', 'PE'],
  answer: ['AC', 'UNCHECKED'],
};

function asFileName(text: string): string {
  return text.replaceAll('/', '_');
}

/** Saves as `<dir>/<case>.out`, with a folder for each solution when there are several. */
export function outputSaver({ workspace, warn }: Scope, folder: string, entries: Entry[]): BatchListener {
  const severalProblems = uniqueBy(entries, ({ setup }) => setup.rules.name).length > 1;
  const fileFor = (entry: Entry, name: string, repeat: number): string =>
    path.resolve(
      folder,
      severalProblems ? asFileName(entry.setup.rules.name) : '',
      entries.length > 1 ? asFileName(labelAmong(entry, entries)) : '',
      `${withoutGenArgs(name) === name ? name : asFileName(name)}${repeat > 0 ? `.repeat-${repeat}` : ''}.out`,
    );
  const casesFolderOf = ({ setup }: Entry): string => path.resolve(workspace.root, setup.casesFolder);
  const files = entries.flatMap((entry) =>
    entry.plan.cases.flatMap(({ name }) =>
      Array.from({ length: entry.plan.repeats }, (_, repeat) => fileFor(entry, name, repeat)),
    ),
  );
  const places = placesOf(workspace, files, {
    folders: entries.map(casesFolderOf),
    files: entries.flatMap((entry) =>
      entry.plan.cases
        .flatMap((ref) => (ref.origin === 'file' ? [ref.input, ref.answer ?? ref.input] : []))
        .map((file) => path.resolve(casesFolderOf(entry), file)),
    ),
  });
  makeFolder(folder);
  if ([...places.values()].includes('answer'))
    warn(`the outputs saved in ${folder} will be the answers of their cases from now on`);

  return (event) => {
    if (event.type !== 'recorded') return;
    const { case: name, repeat, verdict } = event.result;
    const file = fileFor(event.run, name, repeat);
    const place = places.get(file) ?? 'apart';
    // Even with no output, so that an earlier run's file is not taken for this one's.
    const output = event.artefacts.output ?? '';
    if (VERDICTS_SAVED[place]?.includes(verdict) === false) {
      if (place === 'near-input') rmSync(file, { force: true });
      warn(`${file} is not saved: the verdict is ${verdict}, and the file would pass for an answer`);
      return;
    }
    writeFile(realPath(file), output);
    if (place === 'near-input') noteSaved(workspace, file, output);
  };
}
