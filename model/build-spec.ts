// A build described in full, with no path of this machine: which files to lay out, and what to run on them.

export interface Isolation {
  /** The names of the libraries that the judge has installed. */
  libraries: string[];
  /** Set if it can run with this machine's other files hidden: the folders in which it finds those libraries. */
  reads?: string[] | undefined;
}

export interface BuildSpec {
  language: string;
  install: string;
  /** By path in the build's folder. The first is the source. */
  files: { path: string; hash: string }[];
  /** Runs in the build's folder, if not empty. `{shared}` stands for a folder that lasts from build to build. */
  build: string[];
  /** `{dir}` stands for the build's folder. See `withMemory` for the other placeholders. */
  run: string[];
  /** For the runtime. Their values may use the same placeholders. */
  variables?: Record<string, string> | undefined;
  sanitize: boolean;
  /** Set when the source can use a precompiled header: the flags to compile that with. */
  headerFlags?: string[] | undefined;
  /** From `build_inputs`: all the files and folders that a custom command reads. */
  inputs?: string[] | undefined;
  /** Set for a file to submit. Only the toolchain's own library and the judge's may be in its reach. */
  isolation?: Isolation | undefined;
  /** For the build command. */
  timeLimitMs: number;
}
