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
  /** For the runtime. They may use the placeholders of memory. */
  variables?: Record<string, string>;
  /** All that the build command reads besides the source and its own installation, by absolute path. */
  buildInputs?: string[];
  /** Set for languages with `#include`, whose headers are part of a solution. */
  hasIncludes?: boolean;
  /** A program of several source files is built by naming them all. */
  compilesTogether?: boolean;
  sanitizerFlags?: string[];
  /** The variables in which its toolchain is given folders of libraries. */
  searchVariables?: string[];
  /** For toolchains that care what the source file is called. */
  inspect?(source: string, fileName: string): { fileName: string; main?: string; flags?: string[] };
}
