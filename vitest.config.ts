import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { LongestFirst } from './test/support/vitest/sequencer.ts';

/** Tests start real compilers, and hooks delete whole installations. The limit ends a hang, and measures nothing. */
const HANG_MS = 180_000;

export default defineConfig({
  test: {
    include: ['{analysis,api,cli,common,import,model,reports,runner,scorer,test}/**/*.test.ts'],
    reporters: ['default', './test/support/vitest/skip-reporter.ts'],
    globalSetup: ['./test/support/vitest/global-setup.ts'],
    setupFiles: ['./test/support/vitest/setup.ts'],
    // Node 20 has the WebSocket that drives Firefox only behind this flag.
    execArgv: ['--experimental-websocket'],
    testTimeout: HANG_MS,
    hookTimeout: HANG_MS,
    // Many tests wait for a time limit or a lost worker, which would leave a core idle.
    maxWorkers: availableParallelism() + 2,
    // A worker keeps its loaded modules and its resident process from file to file.
    isolate: false,
    sequence: { sequencer: LongestFirst },
  },
});
