// Extracts the cause and the solution's source line from a sanitizer's report.
import * as path from 'node:path';
import { printable } from '../../../common/text/printable.ts';
import { KIB } from '../../../common/text/units.ts';
import type { Judgement } from '../../../scorer/problem.ts';

/** Sanitizer options. Handling aborts gives failed assertions and container checks a stack trace too. */
export const SANITIZER_ENVIRONMENT = {
  ASAN_OPTIONS: 'detect_leaks=0:handle_abort=1:handle_sigill=1:color=never',
  UBSAN_OPTIONS: 'print_stacktrace=1:color=never',
};

const REPORT_BYTES = 256 * KIB;
// The most specific pattern comes first, as the last one also matches the abort after a failed check.
const CAUSES = [
  /: runtime error: (.+)/,
  /^Error: ((?:.+\n)+)/m,
  /(Assertion .+ failed)/,
  /(terminate called after throwing .+(?:\n\s+what\(\).+)?)/,
  /ERROR: AddressSanitizer: (\S+)/,
];
const LOCATION = /^(?:\s+#\d+ 0x[0-9a-f]+ in )?(.+?):(\d+)(?::\d+)?(?:: runtime error.*)?$/gm;

/** `sources` holds the solution's own files by path. */
export function readSanitizerReport(stderr: Buffer, sources: Map<string, Buffer>): Judgement | undefined {
  const report = stderr.subarray(-REPORT_BYTES).toString();
  if (!/ERROR: AddressSanitizer|: runtime error: /.test(report)) return undefined;
  const found = CAUSES.map((pattern) => pattern.exec(report)?.[1]).find((text) => text !== undefined);
  const cause = printable((found ?? 'a sanitizer stopped it').replace(/\s+/g, ' ').trim().slice(0, 300));

  for (const [, place = '', line] of report.matchAll(LOCATION)) {
    for (const [file, bytes] of sources) {
      const name = path.basename(file);
      const isOurs = place === name || place.endsWith(`/${name}`) || place.endsWith(` ${name}`);
      const text = isOurs ? bytes.toString().split(/\r?\n/)[Number(line) - 1] : undefined;
      if (text === undefined) continue;
      const detail = `${line} | ${printable(text.trim().replaceAll('\t', ' ').slice(0, 200))}`;
      return { verdict: 'RE', message: `${printable(name)}:${line}: ${cause}`, detail };
    }
  }
  return { verdict: 'RE', message: cause };
}
