import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { LongestFirst } from './test/support/vitest/sequencer.ts';

export default defineConfig({
  test: {
    include: ['{analysis,api,cli,common,import,model,reports,runner,scorer,test}/**/*.test.ts'],
    reporters: ['default', './test/support/vitest/skip-reporter.ts'],
    globalSetup: ['./test/support/vitest/global-setup.ts'],
    setupFiles: ['./test/support/vitest/setup.ts'],
    // Node 20 has the WebSocket that drives Firefox only behind this flag.
    execArgv: ['--experimental-websocket'],
    // These start real compilers. The limit is there to end a hang, and measures nothing.
    testTimeout: 180_000,
    // Many tests wait for a time limit or a lost worker, which would leave a core idle.
    maxWorkers: availableParallelism() + 2,
    // A worker keeps its loaded modules and its resident process from file to file.
    isolate: false,
    sequence: { sequencer: LongestFirst },
  },
});
