// The cases that a package does not ship, and how to make them. A case is the files NAME.in and NAME.ans.
import * as path from 'node:path';
import { printable } from '../../common/text/printable.ts';

export interface Program {
  /** The program's path from the problem's folder. */
  source: string;
  /** The command that runs it, if the problem's languages would not choose the right one. */
  interpreter?: string | undefined;
}

/** One run of a generator. */
export interface GeneratorCall extends Program {
  args: string[];
  /** The arguments to try in turn while the generator fails. */
  retries?: string[][];
  /** The generator may write STEM.in in place of printing the input, and STEM.ans and STEM.out with it. */
  stem?: string;
  /** The cases that the run makes. Each input is the `file` that the generator writes, or else what it prints. */
  cases: { name: string; file?: string | undefined }[];
}

export interface Generation {
  calls: GeneratorCall[];
  /** A function to apply to each generated input. */
  normalise?: ((input: Buffer) => Buffer) | undefined;
  /** The cases that lack an answer. */
  unanswered: string[];
  /** The programs that answer some of those in place of `solvers`. With none, the answers are empty. */
  answeredBy?: { program: Program | null; cases: string[] }[];
  /** The correct solutions, the package's own choice first. The first that builds writes the answers. */
  solvers: string[];
  /** The flags of the package's own, older C++, for when its programs do not compile with the workspace's. */
  olderCppFlags?: string[] | undefined;
  /** The SHA-256 that the package states for some of the files, and where it says so. */
  hashes?: { origin: string; byFile: Map<string, string> } | undefined;
}

export function inputFile(name: string): string {
  return `${name}.in`;
}

export function answerFile(name: string): string {
  return `${name}.ans`;
}

/** A call as the package writes it. */
export function commandOf({ source, args }: GeneratorCall): string {
  return printable([path.parse(source).name, ...args].join(' '));
}
