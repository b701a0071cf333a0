import * as path from 'node:path';
import type { Check } from '../../../common/checklist.ts';
import { printable } from '../../../common/text/printable.ts';
import { findJavaClasses, java } from '../../../runner/programs/languages/java.ts';
import { typescript } from '../../../runner/programs/languages/node.ts';
import { textOf } from '../../../runner/programs/library/sources.ts';
import type { Solution } from '../../../runner/workspace/solutions/entry.ts';
import type { Submission } from './submission.ts';

function javaFaults(source: string, wanted: string): string[] {
  const { publicClass = wanted, main = wanted } = findJavaClasses(source);
  const [, packageName, mainClass = ''] = /^(?:(.*)\.)?(.*)$/.exec(main) ?? [];
  const misnamed = [mainClass, publicClass].find((name) => name !== wanted);
  const fault = misnamed?.includes('$')
    ? `move main to the class ${wanted}`
    : `rename the class ${misnamed} to ${wanted}`;
  return [
    ...(misnamed === undefined ? [] : [fault]),
    ...(packageName === undefined ? [] : [`remove "package ${packageName};"`]),
  ];
}

function ruleCheck(rule: string, faults: string[]): Check {
  return faults.length === 0
    ? { name: 'site', status: 'pass', message: rule }
    : { name: 'site', status: 'fail', message: `${rule}: ${printable(faults.join(', and '))}` };
}

/** Checks the site's rules for this language, if it has any. The size limit is checked elsewhere, as `source_limit`. */
export function siteChecks(
  { problem: { judge }, language, file }: Solution,
  { bytes, target = file }: Submission,
): Check[] {
  const { name, javaClass, startsFirstJavaClass, keepsFileName, checksTypes } = judge;
  const source = textOf(bytes);
  if (language.id === typescript.id && checksTypes)
    return [
      ruleCheck(
        `${name} refuses type errors. Types are not checked here, so the file to submit turns that off with @ts-nocheck`,
        [],
      ),
    ];
  if (language.id !== java.id) return [];
  if (javaClass !== undefined)
    return [ruleCheck(`${name} starts the class ${javaClass}, in no package`, javaFaults(source, javaClass))];
  const { publicClass } = findJavaClasses(source);
  if (keepsFileName && publicClass !== undefined && path.basename(target) !== `${publicClass}.java`)
    return [
      {
        name: 'site',
        status: 'warn',
        message: `${name} compiles a file under its own name: upload it as ${publicClass}.java`,
      },
    ];
  if (!startsFirstJavaClass) return [];
  const first = /^[^{}]*\bpublic\s+(?:final\s+)?class\s+([\w$]+)/.exec(source)?.[1];
  const faults =
    first === undefined ? ['make the class with main public, and put it first'] : javaFaults(source, first);
  return [ruleCheck(`${name} starts the public class before the first brace, in no package`, faults)];
}
