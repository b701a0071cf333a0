import { unlessThrown, UserError } from '../../../common/errors/user-error.ts';
import { hidePasswords } from '../../../common/text/passwords.ts';

const DEFAULT_PORT = 6379;
const FORM =
  'Write redis://:PASSWORD@HOST:6379, or rediss:// for TLS. In a password, write / ? # % as %2F %3F %23 %25.';

export interface QueueAddress {
  host: string;
  port: number;
  db: number;
  usesTls: boolean;
  username: string | undefined;
  password: string | undefined;
  /** The URL without its password: the only form that may be printed or stored. */
  shown: string;
}

function readUrl(text: string): QueueAddress | undefined {
  const { protocol, hostname, host, port, pathname, username, password, search, hash } = new URL(text);
  const isValid = /^rediss?:$/.test(protocol) && hostname !== '' && /^(\/\d{0,5})?$/.test(pathname);
  if (!isValid || search !== '' || hash !== '') return undefined;
  // As in redis-cli, a single word before the @ is the password.
  const [user, secret] = password === '' && !text.includes(':@') ? ['', username] : [username, password];
  return {
    host: hostname.replace(/^\[|\]$/g, ''),
    port: port === '' ? DEFAULT_PORT : Number(port),
    db: Number(pathname.slice(1)),
    usesTls: protocol === 'rediss:',
    username: decodeURIComponent(user) || undefined,
    password: decodeURIComponent(secret) || undefined,
    shown: `${protocol}//${host}${pathname.replace(/^\/0?$/, '')}`,
  };
}

export function parseAddress(text: string): QueueAddress {
  // The parser's own error would show the password.
  const address = unlessThrown(() => readUrl(text));
  if (address) return address;
  const shown = /^\w+:\/\//.test(text) ? ` ${hidePasswords(text)}` : '';
  throw new UserError('queue', `the queue's address${shown} is not a Redis URL`, FORM);
}
