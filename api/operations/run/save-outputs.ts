import { rmSync } from 'node:fs';
import * as path from 'node:path';
import { inMemory, NO_BYTES } from '../../../common/bytes.ts';
import { uniqueBy } from '../../../common/collections.ts';
import type { ResultRecord } from '../../../model/runs/records.ts';
import { labelAmong } from '../../../reports/text/labels.ts';
import type { BatchListener } from '../../../runner/schedule/events.ts';
import type { Run } from '../../../runner/schedule/strategy.ts';
import { makeFolder } from '../../../runner/system/files.ts';
import { loadCase } from '../../../runner/workspace/cases/case.ts';
import { caseSourceOf, type Entry } from '../../../runner/workspace/solutions/entry.ts';
import type { Verdict } from '../../../scorer/problem.ts';
import type { Scope } from '../../scope/scope.ts';
import { keepsBetterFile } from '../outputs/judge-file.ts';
import { outputFileName, type OutputPlace, placesOf, saveOutput } from '../outputs/places.ts';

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

/** Saves as `<dir>/<case>.out`, with a folder for each solution when there are several. Where the contest takes outputs, a better file stays. */
export function outputSaver(
  scope: Scope,
  folder: string,
  entries: Entry[],
): { listener: BatchListener; finish: () => Promise<void> } {
  const { workspace, warn } = scope;
  const severalProblems = uniqueBy(entries, ({ setup }) => setup.rules.name).length > 1;
  const fileFor = (entry: Entry, name: string, repeat: number): string =>
    path.resolve(
      folder,
      severalProblems ? asFileName(entry.setup.rules.name) : '',
      entries.length > 1 ? asFileName(labelAmong(entry, entries)) : '',
      outputFileName(name, repeat),
    );
  const casesFolderOf = ({ setup }: Entry): string => path.resolve(workspace.root, setup.casesFolder);
  const files = entries.flatMap((entry) =>
    entry.plan.cases.flatMap(({ name }) =>
      Array.from({ length: entry.plan.repeats }, (_, repeat) => fileFor(entry, name, repeat)),
    ),
  );
  const places = placesOf(workspace, files, {
    option: 'saveOutputs',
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

  const save = async (run: Run, result: ResultRecord, bytes: Buffer): Promise<void> => {
    const { case: name, repeat, verdict } = result;
    const file = fileFor(run, name, repeat);
    const ref = run.setup.rules.takesOutputs && run.plan.cases.find((own) => own.name === name);
    if (ref) {
      const source = caseSourceOf(workspace.root, run);
      // An interrupted run still saves what it has finished.
      const context = { toolbox: scope.toolbox, signal: new AbortController().signal };
      const loaded = await loadCase(ref, source, context.toolbox, context.signal);
      if (await keepsBetterFile(context, source, loaded, file, { bytes, judgement: result })) return;
    }
    const place = places.get(file) ?? 'apart';
    if (VERDICTS_SAVED[place]?.includes(verdict) !== false) {
      saveOutput(workspace, file, bytes, place);
      return;
    }
    if (place === 'near-input') rmSync(file, { force: true });
    warn(`${file} is not saved: the verdict is ${verdict}, and the file would pass for an answer`);
  };

  let saved = Promise.resolve();
  return {
    listener(event) {
      if (event.type !== 'recorded') return;
      // Even no output is saved, so that an earlier run's file is not taken for this one's.
      const output = inMemory(event.artefacts.output ?? NO_BYTES);
      saved = saved.then(() => save(event.run, event.result, output));
      saved.catch(() => {});
    },
    finish: () => saved,
  };
}
