import type { Language } from './language.ts';

export const rust: Language = {
  id: 'rust',
  name: 'Rust',
  extensions: ['.rs'],
  install: 'get it from https://rustup.rs, or sudo apt install rustc',
  flags: ['-O', '--edition=2021'],
  build: ['rustc', '{flags}', '--crate-name=solution', '{source}', '-o', '{binary}'],
  run: ['{binary}'],
  // An attribute may pass the job to a crate, as in #[arg(env)].
  readsVariables: /env\s*(::|!)|\benv\s+as\b|#\[[^\]]*\benv\b|getenv|environ\b/,
};
