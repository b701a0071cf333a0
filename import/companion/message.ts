// What the Competitive Companion browser extension sends: https://github.com/jmerle/competitive-companion
import * as z from 'zod/mini';
import { unlessThrown, UserError } from '../../common/errors/user-error.ts';
import { checkAgainst } from '../../common/schema.ts';
import type { Draft, ProblemToml } from '../draft.ts';
import { toProblemName } from '../names.ts';
import { textFile, type Tree } from '../sources/tree.ts';

const MAX_TESTS = 1000;
const MAX_NESTING = 32;
const MAX_TITLE_LENGTH = 300;
// A problem's index at the start of its title, as in "A. Watermelon" or "C2 - Hard Version".
const INDEX_IN_TITLE = /^([A-Z]\d?|Ex)(?:\.| -) /;
const BAEKJOON_NUMBER = /^https?:\/\/(?:www\.)?acmicpc\.net\/problem\/(\d{1,9})\b/;

const stream = z.nullish(z.object({ type: z.string(), fileName: z.nullish(z.string()) }));
const messageSchema = z.object({
  name: z.string(),
  url: z.nullish(z.string()),
  interactive: z.nullish(z.boolean()),
  timeLimit: z.nullish(z.number()),
  memoryLimit: z.nullish(z.number()),
  tests: z
    .array(z.object({ input: z.string(), output: z.nullish(z.string()) }))
    .check(z.maxLength(MAX_TESTS)),
  input: stream,
  output: stream,
  /** The paths of the solution and of its checker, which only cph's files have. */
  srcPath: z.nullish(z.string()),
  customCheckerPath: z.nullish(z.string()),
});

export type Message = z.infer<typeof messageSchema>;

/** Refuses deep nesting before parsing, as code that walks the parsed value would overflow the stack. */
function checkNesting(json: string): void {
  let [depth, isInString] = [0, false];
  for (const [token] of json.matchAll(/\\.|["[\]{}]/g)) {
    if (token === '"') isInString = !isInString;
    else if (isInString) continue;
    else if (token === ']' || token === '}') depth--;
    else if (++depth > MAX_NESTING)
      throw new UserError('import', `the message nests more than ${MAX_NESTING} deep`);
  }
}

function limit(value: number | null | undefined, unit: string): string | undefined {
  return value && value > 0 ? `${Math.ceil(value)}${unit}` : undefined;
}

export function parseMessage(body: Buffer): Message {
  const json = body.toString();
  checkNesting(json);
  const parsed = unlessThrown((): unknown => JSON.parse(json));
  if (parsed === undefined) throw new UserError('import', 'the message is not JSON');
  const message = checkAgainst(messageSchema, parsed);
  return {
    ...message,
    name: message.name.slice(0, MAX_TITLE_LENGTH),
    url: message.url?.slice(0, MAX_TITLE_LENGTH),
  };
}

/** A problem's short name, which a contestant gives the source file, and its full one. */
export function namesOf({ name, url }: Message): [short: string, full: string] {
  const full = toProblemName(name);
  return [
    BAEKJOON_NUMBER.exec(url ?? '')?.[1] ?? INDEX_IN_TITLE.exec(name)?.[1]?.toLowerCase() ?? full,
    full,
  ];
}

type Judging = Pick<Draft, 'files' | 'notes'> & { config: ProblemToml };

/** An interactive problem's samples are dialogues, so they are saved for reading and not as cases. */
function asInteractive({ tests }: Message): Judging {
  const samples = tests.map(
    ({ input, output }, index) =>
      `# Sample ${index + 1}\n\nThe interactor:\n\n${fenced(input)}\nThe solution:\n\n${fenced(output ?? '')}`,
  );
  return {
    config: { scorer: { interactive: true } },
    files: new Map(tests.length > 0 ? [['samples.md', textFile(samples.join('\n'))]] : []),
    notes: [
      'it is interactive, so its samples cannot judge it. Play the interactor with run SOLUTION --input -, or put an interactor.cpp and cases for it beside problem.toml',
    ],
  };
}

function fenced(text: string): string {
  return `\`\`\`\n${text.trimEnd()}\n\`\`\`\n`;
}

function fileNameOf(side: 'input' | 'output', message: Message): string | undefined {
  const { type, fileName } = message[side] ?? {};
  // The type "regex" means that the input is a download, and that the judge never runs the solution.
  if (type !== 'file' || message.input?.type === 'regex') return undefined;
  if (!fileName) throw new UserError('import', `${side}: the type "file" needs a fileName`);
  return fileName;
}

function asBatch(message: Message): Judging {
  const files: Tree = new Map();
  for (const [index, { input, output }] of message.tests.entries()) {
    files.set(`${index + 1}.in`, textFile(input));
    if (typeof output === 'string') files.set(`${index + 1}.out`, textFile(output));
  }
  const [reads, writes] = [fileNameOf('input', message), fileNameOf('output', message)];
  const notes = files.size === 0 ? ['the page has no samples'] : [];
  if (reads ?? writes) notes.push(`a solution reads ${reads ?? 'stdin'} and writes ${writes ?? 'stdout'}`);
  return { config: { input_file: reads, output_file: writes }, files, notes };
}

export function draftFromMessage(message: Message): Draft {
  const { name, url, interactive, timeLimit, memoryLimit } = message;
  const { config, files, notes } = (interactive ? asInteractive : asBatch)(message);
  return {
    origin: `${name} ${url ?? ''}`.trim(),
    config: {
      url: url?.replaceAll('\0', '') || undefined,
      time_limit: limit(timeLimit, 'ms'),
      memory_limit: limit(memoryLimit, 'MiB'),
      ...config,
    },
    isScored: false,
    files,
    notes,
  };
}
