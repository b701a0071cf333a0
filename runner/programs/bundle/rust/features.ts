import type { Crate, LocalCrate } from '../../library/rust/index.ts';

/** The features that Cargo would turn on in each local crate: what its users ask for, and what those imply. */
export function enabledFeatures(program: Crate): Map<LocalCrate, Set<string>> {
  const enabled = new Map<LocalCrate, Set<string>>();
  const enable = (crate: LocalCrate, feature: string): void => {
    const own = enabled.get(crate) ?? new Set();
    if (own.has(feature)) return;
    enabled.set(crate, own.add(feature));
    for (const implied of crate.package.manifest.features?.[feature] ?? []) {
      const [, key = '', weak, inner] = /^([^?/]*)(\?)?(?:\/(.*))?$/.exec(implied) ?? [];
      if (!weak) enable(crate, key);
      const dependency = [...crate.uses.values()].find((use) => use.key === key);
      if (dependency && inner !== undefined) enable(dependency.crate, inner);
    }
  };
  const users = new Set([program]);
  for (const user of users) {
    for (const { dependency, crate } of user.uses.values()) {
      const { features = [], 'default-features': defaults = true } =
        typeof dependency === 'string' ? {} : dependency;
      for (const feature of defaults ? ['default', ...features] : features) enable(crate, feature);
      users.add(crate);
    }
  }
  return enabled;
}
