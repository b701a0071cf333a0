// Tells libsql which native build to load. It takes the place of @neon-rs/load, which writes a whole diagnostic
// report at every start to learn the C library's name.
import { familySync, MUSL } from 'detect-libc';

export function currentTarget(): string {
  const { platform, arch } = process;
  if (platform === 'win32') return `win32-${arch}-msvc`;
  if (platform !== 'linux') return `${platform}-${arch}`;
  return `linux-${arch}-${familySync() === MUSL ? 'musl' : 'gnu'}${arch === 'arm' ? 'eabihf' : ''}`;
}
