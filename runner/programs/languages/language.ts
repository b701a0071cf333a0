/**
 * How to build and run one language. Commands are arrays, never shell lines, and may use:
 *
 *   {source}   the source file            {flags}       `flags`, as separate arguments
 *   {binary}   the file to build          {main}        the class to start (Java)
 *   {dir}      the build's own folder     {memory_mib}  the memory limit (in `run` only)
 *   {heap_mib} the part of that limit which a collected heap may fill (in `run` only)
 */
export interface Language {
  id: string;
  name: string;
  extensions: string[];
  /** What to tell someone who lacks the toolchain. */
  install: string;
  flags: string[];
  build: string[];
  run: string[];
  /** Environment variables for the runtime. They may use `{memory_mib}` and `{heap_mib}`. */
  variables?: Record<string, string>;
  /** Matches any source that may read environment variables, where the language allows a narrower test than the general one. */
  readsVariables?: RegExp;
  /** All that the build command reads besides the source and its own installation, by absolute path. */
  buildInputs?: string[];
  /** Set for languages with `#include`, whose headers are part of a solution. */
  hasIncludes?: boolean;
  /** Whether a program of several sources is built by passing them all to the compiler. */
  compilesTogether?: boolean;
  sanitizerFlags?: string[];
  /** The environment variables that give the toolchain folders of libraries. */
  searchVariables?: string[];
  /** Derives from the source its file name, entry point and extra flags, for toolchains that need them. */
  inspect?(source: string, fileName: string): { fileName: string; main?: string; flags?: string[] };
}
