// The cases that a package does not ship, and how to make them. A case is the files NAME.in and NAME.ans.

/** One run of a generator. */
export interface GeneratorCall {
  /** From the problem's folder. */
  source: string;
  args: string[];
  /** Each input is what the generator prints, or else the `file` that it writes. */
  cases: { name: string; file?: string | undefined }[];
}

export interface Generation {
  calls: GeneratorCall[];
  /** Applied to each input that a generator makes. */
  normalise?: ((input: Buffer) => Buffer) | undefined;
  /** The cases that lack an answer. */
  unanswered: string[];
  /** Right solutions, the package's own choice first. The first that builds writes the answers. */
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
