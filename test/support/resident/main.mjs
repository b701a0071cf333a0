// Runs the built bundle once for each message, as dist/arbiter.cjs does once in its life. The bundle's modules are
// evaluated afresh each time, so only Node's start and V8's compiled code are shared between commands.
import { fstatSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Script } from 'node:vm';

const [launcher, bundle, endMark] = process.argv.slice(2);
const require = createRequire(bundle);
const source = readFileSync(bundle, 'latin1');
const runBundle = new Script(source, { filename: bundle }).runInThisContext();
const emitters = [process, process.stdout, process.stderr];
const home = process.cwd();

// These load scorer modules, and stay. Started by a command, they would keep its folder and environment.
// oxlint-disable-next-line import/no-unassigned-import
require('tsx/cjs/api');
require('esbuild').transformSync('');

function openFileCount() {
  return readdirSync('/dev/fd').filter((fd) => {
    try {
      return fstatSync(Number(fd)).isFile();
    } catch {
      return false;
    }
  }).length;
}

function listeners() {
  return emitters.flatMap((emitter) =>
    emitter.eventNames().flatMap((name) => emitter.listeners(name).map((call) => ({ emitter, name, call }))),
  );
}

function finish(before) {
  // Only a real exit gives up a lock or a database that the command has left open.
  if (openFileCount() > before.openFiles) return;
  const added = listeners().filter(({ call }) => !before.listeners.has(call));
  for (const { emitter, name, call } of added) {
    emitter.off(name, call);
    if (name === 'exit') call(process.exitCode ?? 0);
  }
  const ending = `${endMark}${process.exitCode ?? 0}\n`;
  process.exitCode = undefined;
  process.chdir(home);
  process.channel?.ref();
  process.stdout.write(ending);
  process.stderr.write(ending);
}

process.on('message', ({ args, cwd, env }) => {
  const before = { openFiles: openFileCount(), listeners: new Set(listeners().map(({ call }) => call)) };
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.argv = [process.execPath, launcher, ...args];
  process.chdir(cwd);
  // The command has ended when nothing else would keep a process alive.
  process.channel.unref();
  process.once('beforeExit', () => finish(before));
  runBundle(require, bundle);
});
