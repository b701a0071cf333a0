// A build described in full, with no path of this machine: which files to lay out, and what to run on them.

export interface Isolation {
  /** The names of the libraries that the judge has installed. */
  libraries: string[];
  /** The folders that hold those libraries. Set only if the program can run with this machine's other files hidden. */
  reads?: string[] | undefined;
}

export interface BuildSpec {
  language: string;
  install: string;
  /** The files to lay out, by path in the build's folder. The first is the source. */
  files: { path: string; hash: string }[];
  /** The build command, or empty for none. `{shared}` stands for a folder that lasts from build to build. */
  build: string[];
  /** The command that starts the program. `{dir}` is the build's folder; see `withMemory` for the other placeholders. */
  run: string[];
  /** Environment variables for the runtime. Their values may use the same placeholders as `run`. */
  variables?: Record<string, string> | undefined;
  sanitize: boolean;
  /** The flags to compile a precompiled header with, if the source can use one. */
  headerFlags?: string[] | undefined;
  /** From `build_inputs`: all the files and folders that a custom command reads. */
  inputs?: string[] | undefined;
  /** Set for a file to submit, which may use only the toolchain's own library and the judge's. */
  isolation?: Isolation | undefined;
  /** The time limit of the build command. */
  timeLimitMs: number;
}
