// Debian's Firefox, through its WebDriver BiDi port. Playwright drives only its own builds, or newer ones.
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, onTestFinished } from 'vitest';
import { Folder, PATIENTLY } from './folder.ts';

const KEYS = { Enter: '\uE007', Escape: '\uE00C' };
// Firefox turns off its other background traffic itself when it is automated.
const PREFERENCES = `user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
`;

async function connect() {
  const profile = new Folder({ 'user.js': PREFERENCES });
  const words = ['--headless', '--no-remote', '--profile', profile.root, '--remote-debugging-port', '0'];
  const firefox = profile.exec('firefox-esr', words, {
    env: { HOME: profile.outer, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
  });
  onTestFinished(async () => {
    firefox.kill();
    await firefox;
  });
  for await (const line of createInterface(firefox.stderr)) {
    const address = /listening on (ws:\S+)/.exec(line)?.[1];
    if (address === undefined) continue;
    const socket = new WebSocket(`${address}/session`);
    await once(socket, 'open');
    return socket;
  }
  throw new Error(`Firefox did not start: ${(await firefox).stderr}`);
}

/** Starts Firefox for one test. */
export async function startFirefox() {
  const socket = await connect();
  let lastId = 0;
  const send = async (method: string, params: object) => {
    const id = ++lastId;
    socket.send(JSON.stringify({ id, method, params }));
    for (;;) {
      const [{ data }] = await once(socket, 'message');
      const reply = JSON.parse(data);
      if (reply.id === id && reply.error) throw new Error(`${method}: ${reply.message}`);
      if (reply.id === id) return reply.result;
    }
  };
  await send('session.new', { capabilities: {} });
  const { context } = await send('browsingContext.create', { type: 'tab' });
  const evaluate = async (expression: string) =>
    (await send('script.evaluate', { expression, target: { context }, awaitPromise: true })).result?.value;
  const find = (selector: string, text: string) =>
    `[...document.querySelectorAll(${JSON.stringify(selector)})].find((own) => own.textContent.includes(${JSON.stringify(text)}))`;
  const type = (keys: string) => {
    const actions = keys
      .split('')
      .flatMap((value) => ['keyDown', 'keyUp'].map((kind) => ({ type: kind, value })));
    return send('input.performActions', { context, actions: [{ type: 'key', id: 'keyboard', actions }] });
  };
  const waitFor = (selector: string, text = '') =>
    expect
      .poll(() => evaluate(`Boolean(${find(selector, text)})`), {
        ...PATIENTLY,
        message: `${selector} ${text}`,
      })
      .toBe(true);
  return {
    evaluate,
    waitFor,
    goto: (url: string) => send('browsingContext.navigate', { context, url, wait: 'complete' }),
    press: (key: keyof typeof KEYS) => type(KEYS[key]),
    /** Gives an element the focus, types `keys` and presses Enter. */
    enter: async (selector: string, text = '', keys = '') => {
      await waitFor(selector, text);
      await evaluate(`${find(selector, text)}.focus()`);
      await type(keys + KEYS.Enter);
    },
  };
}
