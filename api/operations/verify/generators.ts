// Whether a package's cases are what its generators.yaml says.
import type { Check } from '../../../common/checklist.ts';
import { getOrAdd } from '../../../common/collections.ts';
import { unlessThrown, UserError } from '../../../common/errors/user-error.ts';
import { quote } from '../../../common/text/printable.ts';
import { plural } from '../../../common/text/wording.ts';
import { runGenerator } from '../../../import/generate/inputs.ts';
import { commandOf } from '../../../import/generate/plan.ts';
import { describeProgram } from '../../../import/generate/programs.ts';
import type { ToolSpec } from '../../../model/problem/tool-spec.ts';
import { LaunchError } from '../../../runner/process/launcher.ts';
import { isFile } from '../../../runner/system/files.ts';
import { checksOf, type Subject } from './subject.ts';

/** The parts of Python's regular expressions that JavaScript spells otherwise. */
const FROM_PYTHON: Record<string, string> = { '\\A': '(?<![^])', '\\Z': '(?![^])', '(?P<': '(?<' };

/** A generator may give another input with another compiler or library, so a difference is only a doubt. */
async function regenerate(subject: Subject): Promise<string[]> {
  const { scope, problem, contents, converted } = subject;
  const { workspace, signal } = scope;
  const machine = await scope.localMachine();
  const context = {
    workspace,
    machine,
    problem,
    solutionsFolder: converted.solutionsFolder,
    contents,
    signal,
  };
  const tools = new Map<string, ToolSpec>();
  return subject.gather(converted.claims.regenerated, async (call) => {
    const differing: string[] = [];
    try {
      const tool = getOrAdd(tools, call.source, () => describeProgram('generator', call, context));
      await runGenerator(tool, call, context, (file, bytes) => {
        if (file.endsWith('.in') && !bytes.equals(subject.read(file))) differing.push(file);
      });
    } catch (error) {
      if (!(error instanceof UserError || error instanceof LaunchError)) throw error;
      return [subject.reword(error.message.split('\n')[0] ?? '')];
    }
    return differing.map((file) => `${subject.nameOf(file)} is not what \`${commandOf(call)}\` makes here`);
  });
}

function findUnmatched(subject: Subject): string[] {
  return subject.converted.claims.patterns.flatMap(({ file, pattern }) => {
    const expression = unlessThrown(
      () =>
        new RegExp(
          pattern.replace(/\\.|\(\?P</gs, (part) => FROM_PYTHON[part] ?? part),
          'ms',
        ),
    );
    if (!expression) return `the pattern ${quote(pattern)} is not checked, as JavaScript cannot read it`;
    const matches = isFile(subject.pathOf(file)) && expression.test(subject.read(file).toString());
    return matches ? [] : `${subject.nameOf(file)} does not match ${quote(pattern)}`;
  });
}

export async function checkGenerators(subject: Subject): Promise<Check[]> {
  const count = subject.converted.claims.regenerated.length;
  const doubts = [...(await regenerate(subject)), ...findUnmatched(subject)];
  const passed =
    count > 0 && doubts.length === 0 && `${plural(count, 'shipped input')} made again, byte for byte`;
  return checksOf('generators', { doubts }, passed);
}
