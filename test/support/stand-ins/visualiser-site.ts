// A stand-in for a contest's site, whose visualiser is laid out as AtCoder's are.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';
import type { Files } from '../folder.ts';

// (module (func (export "add") (param i32 i32) (result i32) (i32.add (local.get 0) (local.get 1))))
const ADD = Buffer.from(
  '0061736d0100000001070160027f7f017f030201000707010361646400000a09010700200020016a0b',
  'hex',
);

/** The input is where a token starts, and each line of the output moves it. `library` is a script's address. */
export function visualiserFiles(library: string): Files {
  return {
    'vis.html': `<!doctype html>
<script src="${library}"></script>
<input type="number" id="seed" value="0" onchange="generate()">
<textarea id="input" oninput="updateOutput()"></textarea>
<textarea id="output" oninput="updateOutput()"></textarea>
<input type="range" id="t_bar" min="0" max="0" oninput="visualize()">
<p id="result"></p>
<script type="module">
  import init, { vis } from './vis.js';
  const moves = () => byId('output').value.match(/\\d+/g) ?? [];
  window.visualize = () => {
    byId('result').textContent = vis(byId('input').value, moves().slice(0, byId('t_bar').value));
  };
  window.updateOutput = () => {
    byId('t_bar').value = byId('t_bar').max = moves().length;
    try { visualize(); } catch { byId('result').textContent = 'Invalid'; }
  };
  window.generate = () => {
    byId('input').value = 5000 + Number(byId('seed').value);
    updateOutput();
  };
  init().then(() => setTimeout(generate, 100));
</script>`,
    'vis.js': `let wasm;
export const vis = (start, moves) => 'at ' + moves.reduce((at, move) => wasm.add(at, move), parseInt(start));
export default async function init() {
  const address = import.meta.url.replace(/\\.js$/, '_bg.wasm');
  wasm = (await WebAssembly.instantiateStreaming(fetch(address))).instance.exports;
}`,
    'vis_bg.wasm': ADD,
    'library.js': 'const byId = (id) => document.getElementById(id);',
  };
}

type Served = Record<string, string | Buffer | { status: number; location?: string }>;

/** On loopback. `files` may be changed while it runs. */
export async function startSite(files: Served = {}) {
  const site = { files, origin: '', requests: [] as string[], connections: 0 };
  const server = createServer(({ url = '' }, response) => {
    site.requests.push(url);
    const file = files[url.slice(1).replace(/\?.*/, '')] ?? { status: 403 };
    if (typeof file === 'string' || Buffer.isBuffer(file)) response.end(file);
    else response.writeHead(file.status, file.location ? { location: file.location } : {}).end();
  });
  server.on('connection', () => site.connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  site.origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return site;
}
