// The installed command. It runs the bundle with V8's compiled code kept from last time, which Node 20 does not do
// by itself: compiling takes longer than judging a small case. Any trouble with the cache only makes it slower.
import * as fs from 'node:fs';
import { homedir } from 'node:os';
import * as path from 'node:path';
import { Script } from 'node:vm';

/** The bundle's hash, filled in by the build. */
declare const BUNDLE_ID: string;
/** The commands' names, filled in by the build. */
declare const COMMAND_NAMES: string[];

const bundle = path.join(__dirname, 'main.cjs');
const stamp = Buffer.from(`${BUNDLE_ID} ${process.version}\n`);
// One for each command, as each compiles only the functions that it calls.
const command = process.argv.slice(2).find((word) => COMMAND_NAMES.includes(word)) ?? 'none';
const cacheFile = path.join(
  process.env.XDG_CACHE_HOME || path.join(homedir(), '.cache'),
  'arbiter/code',
  command,
);

function readCache(): Buffer | undefined {
  try {
    const bytes = fs.readFileSync(cacheFile);
    return bytes.subarray(0, stamp.length).equals(stamp) ? bytes.subarray(stamp.length) : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(compiled: Script): void {
  const temporary = `${cacheFile}.${process.pid}`;
  try {
    fs.mkdirSync(path.dirname(cacheFile), { recursive: true });
    fs.writeFileSync(temporary, Buffer.concat([stamp, compiled.createCachedData()]));
    fs.renameSync(temporary, cacheFile);
  } catch {
    fs.rm(temporary, () => {});
  }
}

const cachedData = readCache();
const script = new Script(fs.readFileSync(bundle, 'latin1'), {
  filename: bundle,
  cachedData,
});
if (!cachedData || script.cachedDataRejected) process.on('exit', (code) => code <= 1 && writeCache(script));
script.runInThisContext()(require, bundle);
