// The address outlasts a restart, where the system tells who connects, and still lets nobody else in.
import { once } from 'node:events';
import { chmodSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { start, withDashboardPages } from '../support/dashboard-page.ts';
import { marathon, scoring, startDashboard, untilGo } from '../support/dashboard.ts';
import { PATIENTLY } from '../support/folder.ts';
import { describeWith } from '../support/needs.ts';

const NOBODY = 65_534;
const IS_LINUX = process.platform === 'linux';

async function stop({ server }: Pick<Awaited<ReturnType<typeof startDashboard>>, 'server'>) {
  server.kill();
  await server;
}

describeWith(['chromium'], 'a restart', () => {
  const open = withDashboardPages();

  test.runIf(IS_LINUX)(
    'keeps the address, and an open tab reconnects and shows no dead operation',
    async () => {
      const folder = marathon(2);
      folder.write({ 'solutions/m/a.sh': scoring('n', untilGo(folder)) });
      const { page, server, address } = await open(folder, '?view=runs');
      await start(page, 'run');
      await page.getByRole('progressbar').waitFor();
      await start(page, 'run');
      await page.getByText('Waiting').waitFor();
      server.kill('SIGKILL');
      await page.getByRole('alert').getByText('The dashboard has stopped').waitFor();
      expect(await page.locator('.activity').count()).toBe(0);
      await expect.poll(() => folder.survivors(), PATIENTLY).toEqual([]);

      expect((await startDashboard(folder)).address).toBe(address);
      await page.getByRole('alert').waitFor({ state: 'detached' });
      await page.locator('.commands', { hasText: 'incomplete' }).waitFor();
      folder.write({ go: '' });
      await start(page, 'run');
      await page.getByText('Passed: 2 AC').waitFor();
    },
  );

  test.runIf(IS_LINUX)(
    'tells no secret to a server that has taken the port, and then gets a new address',
    async () => {
      const folder = marathon(1);
      const { page, server, address } = await open(folder);
      await page.getByText('No version of m has results yet').waitFor();
      const { port, pathname } = new URL(address);
      await stop({ server });
      await page.getByRole('alert').waitFor();
      const heard: string[] = [];
      const other = createServer((request, response) => {
        heard.push(JSON.stringify([request.url, request.headers]));
        response.end('hello');
      });
      await once(other.listen(Number(port), '127.0.0.1'), 'listening');
      onTestFinished(() => other.close().closeAllConnections());
      await page.getByText('no longer at this address').waitFor();
      await page.getByRole('link', { name: 'Runs' }).click();
      await page.getByText('The dashboard does not answer').waitFor();
      expect(heard.join()).not.toContain(pathname.slice(1, -1));

      const moved = await startDashboard(folder);
      expect(moved.address).not.toContain(pathname);
      await stop(moved);
      expect((await startDashboard(folder)).address).toBe(moved.address);
    },
  );
});

test.runIf(IS_LINUX)(
  "the address is kept for its owner alone, and a second dashboard does not take the first one's",
  async () => {
    const folder = marathon(1);
    const file = folder.path('.arbiter/dashboard.json');
    const first = await startDashboard(folder);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    const second = await startDashboard(folder);
    await Promise.all([first, second].map(stop));
    const again = await startDashboard(folder);
    expect(again.address).toBe(first.address);
    await stop(again);

    chmodSync(file, 0o644);
    expect((await startDashboard(folder)).address).not.toContain(new URL(first.address).pathname);
  },
);

// Only root can start a process as another user, and CI allows no skip.
// oxlint-disable-next-line vitest/no-conditional-tests
if (IS_LINUX && process.getuid?.() === 0)
  test('another user is refused even with the address', async () => {
    const { port, pathname, host } = new URL((await startDashboard(marathon(1))).address);
    const script = `exec 3<> /dev/tcp/127.0.0.1/${port}; printf 'GET ${pathname} HTTP/1.1\\r\\nHost: ${host}\\r\\n\\r\\n' >&3; head -1 <&3`;
    const statusFor = async (uid: number) =>
      (await execa('bash', ['-c', script], { uid, cwd: '/' })).stdout.split(' ')[1];
    expect([await statusFor(0), await statusFor(NOBODY)]).toEqual(['200', '403']);
  });
