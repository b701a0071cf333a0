// What commands and workers say to each other. Neither trusts the other: all of it is checked on arrival.
import * as z from 'zod/mini';
import { printable, printableLines } from '../../common/text/printable.ts';
import { GIB } from '../../common/text/units.ts';
import { hashValue } from '../../model/content.ts';
import { MAX_KEPT_FILES } from '../../model/problem/kept-files.ts';
import { isPlainFileName } from '../../model/problem/named-files.ts';
import type { ScorerSpec } from '../../model/problem/tool-spec.ts';
import type { Outcome } from '../../model/runs/outcome.ts';
import { fieldOf } from '../../scorer/kind-entry.ts';
import { KIND_NAMES, type KindName, kindOf } from '../../scorer/kinds.ts';
import { VERDICTS } from '../../scorer/problem.ts';
import { schemaOfSetting } from '../workspace/config/keys.ts';

/** The version of the messages. Raise it when an older worker or command would misread one. */
export const SCHEMA = 5;
const REVISIONS = Object.fromEntries(KIND_NAMES.map((kind) => [kind, kindOf({ kind }).revision]));
/** Equal for a worker and a command that give the same job the same verdict. */
export const PROTOCOL_ID = `${SCHEMA}-${hashValue(REVISIONS).slice(0, 8)}`;

/** A worker holds this many requests for each slot: one running, and the others fetched and waiting. */
export const MAX_JOBS_PER_SLOT = 8;

const MAX_TIME_MS = 2 ** 31 - 1;

const hash = z.string().check(z.regex(/^[0-9a-f]{64}$/));
const party = z.string().check(z.regex(/^(worker|command)-[0-9a-f]{16}$/));
// A NUL would end a field of the supervisor's request, and begin another.
const word = z.string().check(z.refine((text) => !text.includes('\0')));
const words = z.array(word);
const variables = z.record(z.string().check(z.regex(/^[A-Za-z_]\w*$/)), word);
const plainName = z.string().check(z.refine(isPlainFileName));
const fileName = z.optional(plainName);
const upTo = (max: number): z.ZodMiniNumber => z.number().check(z.positive(), z.lte(max));
const shownAs = (clean: (text: string) => string): z.ZodMiniType<string, string> =>
  z.string().check(z.overwrite(clean));
const line = shownAs(printable);

function staysInside(file: string): boolean {
  return file.split('/').every((part) => !['', '.', '..'].includes(part));
}

const files = z.array(z.object({ path: word.check(z.refine(staysInside)), hash }));
const build = z.object({
  language: line,
  install: line,
  files,
  build: words,
  run: words.check(z.minLength(1)),
  variables: z.optional(variables),
  sanitize: z.boolean(),
  headerFlags: z.optional(words),
  isolation: z.optional(z.object({ libraries: words })),
  timeLimitMs: upTo(MAX_TIME_MS),
});
const tool = z.object({
  name: line,
  build: z.nullable(build),
  words,
  home: z.literal(''),
  files,
  timeLimitMs: upTo(MAX_TIME_MS),
});

const checkerFields = {
  tool,
  role: z.enum(['checker', 'interactor', 'tester']),
  checker: z.nullable(tool),
  needsAnswer: z.boolean(),
};

/** The spec of a scorer of this kind. A module has none, as it is never sent to a worker. */
function specSchemas(kind: KindName): z.ZodMiniObject[] {
  const { settings, problem, readReply } = kindOf({ kind });
  const options = Object.entries(settings).map(([key, setting]) => {
    const schema = schemaOfSetting(setting);
    return [fieldOf(key), setting.default === undefined ? z.optional(schema) : schema];
  });
  const shape = { kind: z.literal(kind), ...Object.fromEntries(options), ...(readReply && checkerFields) };
  return (problem ?? readReply) ? [z.object(shape)] : [];
}

const scorer = z.discriminatedUnion(
  'kind',
  KIND_NAMES.flatMap(specSchemas) as [z.ZodMiniObject],
) as z.ZodMiniType as z.ZodMiniType<ScorerSpec>;

/** What a run's jobs have in common. It is sent once as a file, and each job names it by its hash. */
export const jobTemplateSchema = z.object({ build, scorer });

const job = z.object({
  template: hash,
  params: variables,
  repeat: z.int(),
  asContest: z.boolean(),
  limits: z.object({
    timeMs: upTo(MAX_TIME_MS),
    clock: z.enum(['cpu', 'wall']),
    timeScale: z.optional(upTo(100)),
    countsBothClocks: z.optional(z.literal(true)),
    stackBytes: z.optional(upTo(2 ** 50)),
    memoryBytes: upTo(2 ** 50),
    outputBytes: upTo(4 * GIB),
    countsStderr: z.optional(z.literal(true)),
  }),
  namedFiles: z.optional(z.object({ input: fileName, output: fileName })),
  keepFiles: z.optional(z.array(plainName).check(z.maxLength(MAX_KEPT_FILES))),
  isScored: z.literal([true, false, 'optional']),
  seed: z.nullable(z.string().check(z.regex(/^-?\d+$/))),
  input: hash,
  answer: z.nullable(hash),
  case: word,
  bestOutput: z.optional(hash),
  pause: z.optional(z.object({ afterMs: upTo(MAX_TIME_MS), forMs: upTo(MAX_TIME_MS) })),
});

export const senderSchema = z.object({ from: party, host: line });

export const requestSchema = z.discriminatedUnion('kind', [
  z.object({ schema: z.literal(SCHEMA), kind: z.literal('build'), template: hash }),
  z.object({ schema: z.literal(SCHEMA), kind: z.literal('run'), jobs: z.array(job) }),
]);

const outcome = z.object({
  verdict: z.enum(VERDICTS),
  score: z.nullable(z.number()),
  message: line,
  detail: shownAs(printableLines),
  hint: line,
  warning: line,
  metrics: z.record(z.string(), z.number()),
  data: z.record(z.string(), z.union([z.number(), line])),
  cpuMs: z.nullable(z.number()),
  wallMs: z.number(),
  memoryKiB: z.nullable(z.int()),
  exitCode: z.nullable(z.int()),
  signal: z.nullable(line),
  starved: z.boolean(),
});
const artefact = z.union([z.object({ base64: z.string() }), z.object({ hash })]);
const artefacts = z.record(plainName, artefact);

const buildFacts = { toolchain: line, log: shownAs(printableLines) };

export const replySchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('built'), ...buildFacts }),
  z.object({ kind: z.literal('failed'), ...buildFacts }),
  z.object({
    kind: z.literal('ran'),
    results: z.array(z.object({ outcome, artefacts })),
    waitedMs: z.number(),
    tookMs: z.number(),
  }),
  /** This worker cannot do the request, although another may. */
  z.object({ kind: z.literal('unable'), reason: shownAs(printableLines), hint: line }),
  /** The request failed for a temporary reason, and may be sent again. */
  z.object({ kind: z.literal('again'), reason: line }),
]);

export const protocolIdSchema = z.object({ dialect: z.string(), name: line });

export const presenceSchema = z.extend(protocolIdSchema, {
  slots: z.int().check(z.positive(), z.lte(1024)),
  sandboxed: z.boolean(),
  caveats: z.array(line),

  machine: z.object({ host: line, system: line, cpu: line, cores: z.int(), memoryGiB: z.int() }),
});

export type QueuedJob = z.infer<typeof job>;
export type QueueRequest = z.infer<typeof requestSchema>;
type SentReply = z.infer<typeof replySchema>;
export type QueueReply<Artefacts = SentArtefacts> =
  | Exclude<SentReply, { kind: 'ran' }>
  | { kind: 'ran'; results: { outcome: Outcome; artefacts: Artefacts }[]; waitedMs: number; tookMs: number };
export type SentArtefacts = z.infer<typeof artefacts>;
export type Presence = z.infer<typeof presenceSchema>;
