import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { cProgram, fixture, Folder, SUM, sumCases } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';
import { programOnPath } from '../support/programs.ts';

describeWith(['gcc', 'bwrap'], '--sandbox', () => {
  test('shuts out what the same solution can reach without it', async () => {
    const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const folder = new Folder({ ...sumCases(), 'home/secret': 'x' });
    folder.write({
      'a.js': `
        const fs = require('fs');
        const say = (name, can) => console.error('[DATA] ' + name + ' = ' + Number(can));
        const attempt = (name, action) => { try { action(); say(name, true); } catch { say(name, false); } };
        attempt('answer', () => fs.readFileSync('${folder.path('cases/sum/1.out')}'));
        attempt('home', () => fs.readFileSync('${folder.path('home/secret')}'));
        attempt('ownBuild', () => fs.writeFileSync(__dirname + '/extra', ''));
        attempt('ownFolder', () => fs.writeFileSync('scratch', ''));
        try { fs.writeFileSync('${folder.path('escaped')}', ''); } catch {}
        say('environment', process.env.TOKEN === 'hunter2');
        say('param', process.env.MODE === 'x');
        require('net').connect(${(server.address() as AddressInfo).port}, '127.0.0.1')
          .on('connect', () => say('network', true)).on('error', () => say('network', false));
        console.log(3);`,
    });
    const reach = async (flags: string) =>
      (
        await folder.results(`run a.js --param MODE=x --time-limit 20s${flags}`, {
          env: { TOKEN: 'hunter2', HOME: folder.path('home') },
        })
      )[0].data;

    expect(await reach(' --sandbox')).toEqual({
      answer: 0,
      home: 0,
      ownBuild: 0,
      environment: 0,
      network: 0,
      ownFolder: 1,
      param: 1,
    });
    expect(folder.has('escaped')).toBe(false);
    expect(await reach('')).toEqual({
      answer: 1,
      home: 1,
      ownBuild: 1,
      environment: 1,
      network: 1,
      ownFolder: 1,
      param: 1,
    });
    expect(folder.has('escaped')).toBe(true);
  });

  test.each(['relative', 'absolute', 'linked'])('a %s #include cannot fetch the answer', async (how) => {
    const folder = new Folder(sumCases());
    symlinkSync('cases/sum/1.out', folder.path('link.h'));
    const header = {
      relative: 'cases/sum/1.out',
      absolute: folder.path('cases/sum/1.out'),
      linked: 'link.h',
    }[how];
    folder.write({ 'a.c': cProgram(`printf("%d",\n#include "${header}"\n);`) });
    expect(await folder.verdicts('run a.c')).toEqual({ 1: 'AC' });
    expect(await folder.verdicts('run a.c --sandbox')).toEqual({ 1: 'CE' });
  });

  test.each([
    ['slightly-slow.c', '--time-limit=400ms', 'TLE'],
    ['takes-600-mib.c', '--memory-limit=64MiB', 'MLE'],
    ['leaves-daemon.c', '--time-limit=20s', 'AC'],
    ['kills-its-parent.c', '--time-limit=20s', 'AC'],
  ])('%s with %s is measured inside it: %s', async (file, flag, verdict) => {
    const folder = new Folder(sumCases());
    expect(await folder.verdicts(['run', fixture(`bad/${file}`), flag, '--sandbox'])).toEqual({ 1: verdict });
    expect(folder.survivors()).toEqual([]);
  });
});

describeWith(['gcc'], '--sandbox with no working bubblewrap', () => {
  test.each([
    ['missing', /apt install bubblewrap/],
    ['broken', /cannot start bubblewrap here \(no namespaces\)/],
  ])('refuses when it is %s', async (state, message) => {
    const folder = new Folder({ ...sumCases(), 'a.c': SUM });
    mkdirSync(folder.path('bin'));
    for (const name of ['gcc', 'as', 'ld']) symlinkSync(programOnPath(name)!, folder.path(`bin/${name}`));
    if (state === 'broken') folder.writeScript('bin/bwrap', 'echo no namespaces >&2; exit 1');
    const result = await folder.arbiter('run a.c --sandbox', { env: { PATH: folder.path('bin') } });
    expect(result).toMatchObject({ exitCode: 2, stdout: '', stderr: expect.stringMatching(message) });
  });
});
