import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{analysis,api,cli,common,import,model,reports,runner,scorer,test}/**/*.test.ts'],
    reporters: ['default', './test/support/vitest/skip-reporter.ts'],
    setupFiles: ['./test/support/vitest/setup.ts'],
    // These start real compilers. The limit is there to end a hang, and measures nothing.
    testTimeout: 180_000,
    maxWorkers: '100%',
    isolate: false,
  },
});
