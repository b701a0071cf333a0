import { mapLimited } from '../../../common/async/map-limited.ts';
import type { Bytes } from '../../../common/bytes.ts';
import type { Check } from '../../../common/checklist.ts';
import { shortenPaths } from '../../../common/text/paths.ts';
import { printable } from '../../../common/text/printable.ts';
import { plural } from '../../../common/text/wording.ts';
import { withOrigins } from '../../../import/origins.ts';
import type { CaseRef } from '../../../model/problem/case-ref.ts';
import { readFile } from '../../../runner/system/files.ts';
import { caseFile } from '../../../runner/workspace/cases/case.ts';
import { scanCaseFolder, toCaseRef } from '../../../runner/workspace/cases/folder.ts';
import type { RunTool } from '../../../runner/workspace/cases/tools.ts';
import type { ProblemSetup } from '../../../runner/workspace/problems.ts';
import { chooseProblem } from '../../../runner/workspace/solutions/problem-choice.ts';
import type { ConvertedPackage } from '../../plan/import/convert-package.ts';
import type { Scope } from '../../scope/scope.ts';

const LINES_SHOWN = 20;

export type FileCase = CaseRef & { origin: 'file' };

/** The package that is being verified. Its files go by their paths in the folder of its conversion. */
export class Subject {
  readonly scope: Scope;
  readonly converted: ConvertedPackage;
  readonly problem: ProblemSetup;
  readonly cases: FileCase[];
  /** The sources of the problem's tools, and of those that only the checks run. */
  readonly contents: Map<string, Bytes>;
  readonly runTool: RunTool = (tool, call) =>
    this.scope.toolbox.run(tool, call, this.contents, this.scope.signal);

  constructor(scope: Scope, converted: ConvertedPackage) {
    this.scope = scope;
    this.converted = converted;
    this.problem = chooseProblem(scope.workspace, '', { cases: converted.path });
    this.contents = new Map(this.problem.contents);
    const folder = this.problem.casesFolder;
    // What `stress` has saved with the conversion is not the package's.
    this.cases = scanCaseFolder(folder, () => undefined)
      .filter(({ name }) => !/^stress-[^/]*$/.test(name))
      .map((paired) => toCaseRef(folder, paired))
      .filter((ref) => ref.origin === 'file');
  }

  pathOf(file: string): string {
    return caseFile(this.problem.casesFolder, file);
  }

  read(file: string): Buffer {
    return readFile(this.pathOf(file));
  }

  /** Makes a message name the setter's own files. */
  reword(message: string): string {
    return shortenPaths(
      this.scope.cwd,
      withOrigins(message, this.problem.casesFolder, this.converted.originOf),
    );
  }

  /** What a message calls a file. */
  nameOf(file: string): string {
    return shortenPaths(this.scope.cwd, this.converted.originOf(file));
  }

  /** Works on the items in parallel, and joins what is found. */
  async gather<T, Found>(items: T[], find: (item: T) => Promise<Found[]>): Promise<Found[]> {
    const found = await mapLimited(items, this.scope.jobs, (item) => {
      this.scope.signal.throwIfAborted();
      return find(item);
    });
    return found.flat();
  }
}

/** A check with a line for each finding, or none if nothing was found. */
export function checkOf(name: string, status: Check['status'], findings: string[]): Check[] {
  const lines = [...new Set(findings)].map(printable);
  const more =
    lines.length > LINES_SHOWN ? [`and ${plural(lines.length - LINES_SHOWN, 'more', 'more')}`] : [];
  return lines.length > 0
    ? [{ name, status, message: [...lines.slice(0, LINES_SHOWN), ...more].join('\n') }]
    : [];
}

/** The checks for the faults and the doubts that were found, or else one that says what passed. */
export function checksOf(
  name: string,
  { faults = [], doubts = [] }: { faults?: string[]; doubts?: string[] },
  passed?: string | false,
): Check[] {
  return [
    ...(faults.length > 0 ? checkOf(name, 'fail', faults) : checkOf(name, 'pass', passed ? [passed] : [])),
    ...checkOf(name, 'warn', doubts),
  ];
}
