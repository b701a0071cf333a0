import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { get } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { withChromium } from '../support/browser.ts';
import { type Files, Folder, PATIENTLY } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { within } from '../support/stand-ins/downloads.ts';
import { startSite, visualiserFiles } from '../support/stand-ins/visualiser-site.ts';

const OTHER_CASE = '777000';

/** Two cases, with three moves each. The score is the input. */
async function contest(visualiser: string, files: Files = {}) {
  const folder = new Folder({
    'cases/p/problem.toml': `objective = "max"\ntime_limit = "30s"\n[scorer]\nkind = "score-line"\ncommand = ["sed", "s/^/Score = /", "{input}"]\n[visualiser]\n${visualiser}\n`,
    'cases/p/seed-9.in': '100\n',
    'cases/p/seed-4.in': `${OTHER_CASE}\n`,
    'a.py': 'print("1\\n2\\n3\\n# </script>")',
    ...files,
  });
  expect((await folder.arbiter('run a.py -j 1')).exitCode).toBe(0);
  return folder;
}

async function siteWithVisualiser() {
  const site = await startSite();
  const { 'library.js': library, ...own } = visualiserFiles(`${site.origin.slice(5)}/public/library.js`);
  Object.assign(site.files, within('abc', own), { 'public/library.js': library });
  return site;
}

async function viewing(folder: Folder, args: string) {
  const command = folder.start(`view ${args} --no-open --json`.split(/ +/));
  onTestFinished(() => void command.kill());
  let said = '';
  command.stderr.on('data', (chunk) => (said += chunk));
  await expect.poll(() => said, PATIENTLY).toMatch(/Ctrl-C: \S+\n/);
  const stop = async () => {
    command.kill('SIGINT');
    const { stdout, stderr } = await command;
    return { ...JSON.parse(stdout), stderr };
  };
  return { url: /Ctrl-C: (\S+)/.exec(said)![1]!, stop };
}

function statusOf(url: URL, path: string, headers: Record<string, string>) {
  return new Promise((resolve, reject) =>
    get({ host: '127.0.0.1', port: url.port, path, headers }, (reply) =>
      resolve(reply.resume().statusCode),
    ).on('error', reject),
  );
}

describeWith(['chromium', 'gcc', 'python3'], 'a web visualiser', () => {
  const newPage = withChromium();

  async function open(url: string) {
    const page = await newPage();
    await page.goto(url);
    const frame = page.frames()[1]!;
    const shows = (text: string) => expect.poll(() => frame.innerText('#result'), PATIENTLY).toBe(text);
    return { page, frame, shows };
  }

  test('is downloaded once, and steps through the turns of any version', async () => {
    const site = await siteWithVisualiser();
    const folder = await contest(`web = "${site.origin}/abc/vis.html?lang=en"`);
    expect(site.requests).toEqual([]);
    const first = await viewing(folder, 'seed-9');
    const downloads = [...site.requests];
    const { frame, shows } = await open(first.url);
    // By now the page has written its own input over the case's.
    await frame.evaluate('new Promise((done) => setTimeout(done, 500))');
    await shows('at 106');
    expect(await frame.inputValue('#seed')).toBe('9');
    expect(await frame.inputValue('#output')).toContain('# </script>');
    for (const [key, text] of [
      ['Home', 'at 100'],
      ['ArrowRight', 'at 101'],
      ['ArrowRight', 'at 103'],
    ] as const) {
      await frame.press('#t_bar', key);
      await shows(text);
    }
    expect(await first.stop()).toMatchObject({ kind: 'web', case: 'seed-9', run: 1, score: 100 });

    folder.write({ 'a.py': 'print(50)' });
    await folder.arbiter('run a.py -j 1 --only seed-4');
    await (await open((await viewing(folder, '9 --solution a.py@prev')).url)).shows('at 106');
    await (await open((await viewing(folder, '')).url)).shows('at 777050');
    expect(site.requests).toEqual(downloads);
  });

  test('from a saved folder can read no other case, and send its own nowhere', async () => {
    const elsewhere = await startSite();
    const stun = createSocket('udp4');
    await once(stun.bind(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void stun.close());
    stun.on('message', () => elsewhere.requests.push('WebRTC'));
    const folder = await contest(
      'web = "."',
      within('cases/p', visualiserFiles(`${elsewhere.origin}/js/library.js`)),
    );
    fs.symlinkSync('seed-4.in', folder.path('cases/p/link.js'));
    const other = new URL((await viewing(folder, 'seed-4')).url);
    const { url } = await viewing(folder, 'seed-9');
    const { page, frame, shows } = await open(url);
    await shows('at 106');

    const places = [
      '/',
      'seed-4.in',
      'link.js',
      'problem.toml',
      '/..%2f..%2f.arbiter/history.db',
      '?case=seed-4',
    ];
    const addresses = [...places, url, other.href, `http://localhost:${other.port}/vis.html${other.search}`];
    const read = (address: string) =>
      frame.evaluate<string>(
        `fetch(${JSON.stringify(address)}).then((reply) => reply.text(), () => 'blocked')`,
      );
    expect(await Promise.all(addresses.map(read))).toEqual([
      ...places.map(() => 'Not found.'),
      ...Array(3).fill('blocked'),
    ]);
    const own = await read(`${frame.url()}&case=seed-4`);
    expect(own).toContain('"input":"100\\n"');
    expect(own).not.toContain(OTHER_CASE);

    const refused = await frame.evaluate(`(async () => {
      const to = '${elsewhere.origin}/leak';
      const attempts = {
        parent: () => parent.document.title,
        top: () => (top.location = to),
        popup: () => window.open(to).closed,
        fetch: () => fetch(to, { mode: 'no-cors' }),
        module: () => import(to),
        image: () => Object.assign(new Image(), { src: to }).decode(),
        serviceWorker: () => navigator.serviceWorker.register('library.js'),
      };
      const refused = [];
      for (const [name, attempt] of Object.entries(attempts))
        await (async () => attempt())().catch(() => refused.push(name));
      navigator.sendBeacon(to, 'case');
      document.body.insertAdjacentHTML('beforeend',
        '<form action=' + to + '></form><iframe src=' + to + '></iframe><link rel=prefetch href=' + to + '>');
      document.forms[0].submit();
      document.body.insertAdjacentHTML('beforeend', '<link rel=preconnect href=' + to + '>');
      try {
        const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:127.0.0.1:${stun.address().port}' }] });
        peer.createDataChannel('case');
        await peer.setLocalDescription();
      } catch {}
      await new Promise((done) => setTimeout(done, 1000));
      return refused;
    })()`);
    expect(refused).toEqual(['parent', 'top', 'popup', 'fetch', 'module', 'image', 'serviceWorker']);
    await Promise.all([
      page.waitForEvent('framenavigated', (moved) => moved === frame),
      frame.evaluate(`void setTimeout(() => (location = '${elsewhere.origin}/leak'))`),
    ]);
    expect(elsewhere.requests).toEqual([]);
    expect(elsewhere.connections).toEqual(0);
    expect(page.url()).toBe(url);
  });

  test.each([
    ['<textarea></textarea><textarea></textarea>', 'value'],
    ['<textarea></textarea><textarea id=output></textarea>', 'value'],
    ['<textarea id=input></textarea><textarea></textarea>', 'value'],
    ['<input type=file><input type=file>', 'files[0]?.text()'],
  ])('with the fields %s is filled in', async (fields, read) => {
    const page = `<main>${fields}</main><p id=result></p><script>
      onload = () => onchange = async () => {
        const texts = [...document.querySelector('main').children].map((field) => field.${read});
        result.textContent = (await Promise.all(texts)).map((text) => parseInt(text)).join(' and ');
      }</script>`;
    const folder = await contest('web = "page.html"', { 'cases/p/page.html': page });
    const { frame } = await open((await viewing(folder, 'seed-9')).url);
    await expect.poll(() => frame.innerText('#result'), PATIENTLY).toBe('100 and 1');
  });

  test('gives way to the picture, whose script runs', async () => {
    const script = `echo "<p id=result></p><script>result.textContent = $(cat "$1") + 1</script>"`;
    const folder = await contest('command = ["sh", "draw.sh"]\nweb = "gone"', { 'cases/p/draw.sh': script });
    expect((await folder.json('view')).error?.message).toBe('there is no saved visualiser cases/p/gone');
    const { url, stop } = await viewing(folder, '--sort score --reverse --picture');
    await (await open(url)).shows('777001');
    expect((await folder.arbiter('clean')).exitCode).toBe(0);
    expect(await stop()).toMatchObject({ kind: 'picture', case: 'seed-4' });
  });
});

describeWith(['gcc', 'python3'], 'view', () => {
  test('answers only to its own host and key, and gives the page only to its frame', async () => {
    const folder = await contest('web = "web"', within('cases/p/web', visualiserFiles('library.js')));
    const url = new URL((await viewing(folder, 'seed-9')).url);
    const [outer, inner] = [url.host, `localhost:${url.port}`];
    const requests: [string, Record<string, string>][] = [
      [`/${url.search}`, { host: outer }],
      [`/vis.html${url.search}`, { host: inner }],
      [`/vis.html${url.search}`, { host: inner, 'sec-fetch-dest': 'document' }],
      [`/vis.html${url.search}`, { host: `rebound.test:${url.port}` }],
      [`/vis.html${url.search}`, { host: outer }],
      ['/vis.html', { host: inner }],
      ['/', { host: outer }],
      ['/%', { host: inner }],
    ];
    expect(await Promise.all(requests.map(([path, headers]) => statusOf(url, path, headers)))).toEqual([
      200, 200, 302, 403, 404, 404, 403, 404,
    ]);
    expect((await folder.json(`view --port ${url.port}`)).error?.message).toContain('it is in use');
  });

  test('asks no other site, and keeps nothing of a download that fails', async () => {
    const [site, elsewhere] = [await siteWithVisualiser(), await startSite()];
    const folder = await contest(`web = "${site.origin}/abc/vis.html"`);
    const page = `${site.files['abc/vis.html'] as string}<script src="${elsewhere.origin}/ad.js"></script>`;
    const failure = async (args = 'view') => (await folder.json(args)).error?.message;
    site.files['abc/vis.html'] = { status: 302, location: `${elsewhere.origin}/vis.html` };
    expect(await failure()).toContain('it leads to another site');
    Object.assign(site.files, { 'abc/vis.html': page, 'abc/vis_bg.wasm': { status: 503 } });
    expect(await failure()).toContain('/abc/vis_bg.wasm gives HTTP status 503');
    expect(folder.has('.arbiter/visualisers')).toBe(false);

    site.files['abc/vis_bg.wasm'] = 'mended';
    const { stderr } = await (await viewing(folder, '')).stop();
    expect(stderr).toContain(`may not load ${elsewhere.origin}/ad.js`);
    site.files['abc/vis.html'] = { status: 404 };
    expect(await failure('view --refresh')).toContain('HTTP status 404');
    // The first run's outputs hold the records, so they are kept.
    await folder.arbiter('run a.py -j 1');
    await folder.arbiter('clean');
    expect(await failure()).toContain('removed by arbiter clean');
    await folder.arbiter('run a.py -j 1');
    expect(await (await viewing(folder, '')).stop()).toMatchObject({ kind: 'web' });
    expect(elsewhere.connections).toBe(0);
  });

  test.each([
    ['its own', ''],
    ["the visualiser's", '[visualiser]\ncommand = ["sh", "tester.sh", "{solution}", "{seed}"]'],
  ])("gives a tester the case's arguments again, in %s command", async (_name, visualiser) => {
    const folder = new Folder({
      'cases/p/problem.toml': `objective = "max"\ntime_limit = "30s"\n[scorer]\nkind = "score-line"\ncommand = ["sh", "tester.sh", "{solution}", "{seed}", "-novis"]\n${visualiser}`,
      'cases/p/tester.sh': 'score=$("$1"); shift; echo "$# words, $*: Score = $score"',
      'a.py': 'print(42)',
    });
    await folder.arbiter(['run', 'a.py', '--seeds', '7', '--gen-args', '-N "3 0"']);
    expect((await folder.json('view 7')).message).toBe('3 words, 7 -N 3 0: Score = 42');
  });

  test('marks a score that the solution reports itself', async () => {
    const folder = new Folder({
      'cases/p/problem.toml':
        'objective = "max"\n[scorer]\nkind = "self-reported"\n[visualiser]\ncommand = ["echo", "<p>"]',
      'cases/p/1.in': '1\n',
      'a.py': 'print("Score = 5")',
    });
    await folder.arbiter('run a.py --time-limit 30s');
    expect(await (await viewing(folder, '')).stop()).toMatchObject({
      unchecked: true,
      stderr: expect.stringContaining('score 5 (unchecked, self-reported)'),
    });
  });

  test("replays the stored output in a tester's window, and runs no solution", async () => {
    const folder = new Folder({
      'cases/p/problem.toml': `objective = "max"\ntime_limit = "30s"\n[scorer]\nkind = "score-line"\ncommand = ["sh", "tester.sh", "{solution}", "{seed}", "-novis"]\n`,
      'cases/p/tester.sh': `[ -z "$3$SCREEN" ] && echo java.awt.HeadlessException
        echo "\${3:-window} on seed $2: Score = $(yes | head -n 100000 | "$1")"`,
      'a.py': 'open(0).read()\nprint(42)',
    });
    await folder.arbiter('run a.py --seeds 7 -j 1');
    fs.rmSync(folder.path('a.py'));
    expect(await folder.json('view 7', { env: { SCREEN: '1' } })).toMatchObject({
      exitCode: 0,
      kind: 'window',
      message: 'window on seed 7: Score = 42',
    });
    expect((await folder.json('view 7')).error?.message).toBe('the tester cannot open a window here');
    expect((await folder.json('view 7 --picture')).error?.hint).toContain('[visualiser]');
  });
});
