// Flags that are the command line's own: they decide how an operation is called or shown.
import { OPTIONS } from '../api/index.ts';
import type { Options, Values } from '../model/options/option.ts';
import { flag, text } from '../model/options/value-types.ts';
import { STANDARD_ARTEFACTS } from '../model/problem/kept-files.ts';

export const FLAGS = {
  watch: { ...flag, help: 'run again on every save', conflicts: ['json', 'resume', 'tag'] },
  rank: { ...flag, help: 'rank the stored versions, running nothing' },
  print: {
    ...text('what'),
    choices: STANDARD_ARTEFACTS,
    help: "write the case's raw bytes, or a file that keep_files names",
    conflicts: ['json', 'where', 'sort', 'reverse'],
  },
  all: { ...flag, help: 'list every case, however many' },
  port: OPTIONS.view.port,
  open: { ...flag, default: true, help: 'only print the address' },
  quiet: { ...flag, short: 'q', help: 'print only failures and the conclusion' },
  json: { ...flag, help: 'print one JSON document on stdout, and nothing else' },
  events: {
    ...flag,
    help: 'print events on stdout as JSON, one to a line, and nothing else',
    conflicts: ['json'],
  },
  shell: text('shell'),
  // These two have an empty help, which hides them: only arbiter itself gives them.
  job: { ...flag, help: '' },
  line: { ...text('text'), help: '' },
} as const satisfies Options;

export type Flags = Partial<Values<typeof FLAGS>>;
