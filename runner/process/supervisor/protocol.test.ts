import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { inMemory } from '../../../common/bytes.ts';
import { describeWith } from '../../../test/support/needs.ts';
import { HOST } from '../../../test/support/programs.ts';
import { temporaryFolder } from '../../system/host.ts';
import { SupervisedLauncher } from '../launchers/supervised.ts';
import { killLimits } from '../limits.ts';
import { compileSupervisor } from './compile.ts';
import { ReplyReader } from './protocol.ts';

test('replies come out whole wherever the stream is cut', () => {
  fc.assert(
    fc.property(fc.array(fc.uint8Array()), fc.integer({ min: 1, max: 9 }), (bodies, chunkSize) => {
      const stream = Buffer.concat(bodies.flatMap((body) => [Buffer.from(`${body.length} stdout\n`), body]));
      const received: Buffer[] = [];
      const reader = new ReplyReader({
        writerFor: () => undefined,
        onReply: (_kind, body) => received.push(body as Buffer),
      });
      for (let at = 0; at < stream.length; at += chunkSize) reader.push(stream.subarray(at, at + chunkSize));
      expect(received).toEqual(bodies.map((body) => Buffer.from(body)));
    }),
  );
});

describeWith(['gcc'], 'the supervisor', () => {
  test.each([[[]], [['-DPORTABLE']]])(
    'built with %j has no warning, and runs, limits and reports',
    async (flags) => {
      const built = await compileSupervisor(HOST, ['-Wall', '-Wextra', '-Werror', ...flags]);
      expect(built).toHaveProperty('path');
      const launcher = new SupervisedLauncher((built as { path: string }).path, temporaryFolder(HOST));
      const launch = (command: string[], timeMs = 20_000) => {
        const limits = killLimits({ timeMs, clock: 'wall', memoryBytes: 2 ** 28, outputBytes: 1000 }, 1);
        return launcher.launch(
          { command, env: { A: 'x=y' }, input: Buffer.from('in'), limits, reads: [] },
          new AbortController().signal,
        );
      };
      const exit = await launch(['/bin/sh', '-c', 'cat; printf "$A" >&2; exit 4']);
      expect([inMemory(exit.stdout).toString(), exit.stderr.toString(), exit.code]).toEqual(['in', 'x=y', 4]);
      expect(await launch(['/bin/sleep', '120'], 20)).toMatchObject({
        stoppedFor: 'wall',
        signal: 'SIGKILL',
      });
      // It takes 400 MB at most, in a child of the program.
      const hungry = '{ head -c 400000000 /dev/zero; sleep 10; } | tail -n 1 > /dev/null';
      expect(await launch(['/bin/sh', '-c', hungry])).toMatchObject({ stoppedFor: 'memory' });
      const limits = killLimits({ timeMs: 100, clock: 'cpu', memoryBytes: 2 ** 28, outputBytes: 1000 }, 60);
      const spinning = {
        command: ['/bin/sh', '-c', 'while :; do :; done'],
        env: {},
        input: Buffer.alloc(0),
        limits,
        reads: [],
      };
      expect(await launcher.launch(spinning, new AbortController().signal)).toMatchObject({
        stoppedFor: 'cpu',
      });
      await expect(launch(['/no/such/program'])).rejects.toThrow('cannot start /no/such/program: ENOENT');
      await launcher.close();
    },
  );
});
