// Puts a case into the fields of a visualiser's page.

export interface PageFields {
  seed: string | null;
  input: string;
  output: string;
}

// A page is ready only after its own `onload`, or once its WebAssembly is, and then writes its own input over ours. So
// the fields are filled after each, and whenever the page changes them, until the user takes over. The value goes
// through the prototype's setter, as React ignores an event for a value that it has seen being set.
const FILL_IN = `(given) => {
  const fields = () => {
    const areas = [...document.querySelectorAll('textarea')];
    const all = areas.length > 0 ? areas : [...document.querySelectorAll('[type=file]:not([webkitdirectory])')];
    const named = (id) => all.find((field) => field.id === id);
    const others = all.filter((field) => field !== named('input') && field !== named('output'));
    const output = named('output') ?? (named('input') ? others[0] : (others[1] ?? others[0]));
    return {
      seed: given.seed === null ? null : document.getElementById('seed'),
      input: named('input') ?? others.find((field) => field !== output),
      output,
    };
  };
  const put = (field, name) => {
    if (field.type !== 'file')
      return Object.getOwnPropertyDescriptor(Object.getPrototypeOf(field), 'value').set.call(field, given[name]);
    const chosen = new DataTransfer();
    chosen.items.add(new File([given[name]], name + '.txt', { type: 'text/plain' }));
    field.files = chosen.files;
  };
  let isUsers = false;
  let filled = [];
  const values = () => Object.values(fields()).map((field) => field?.value);
  const fill = () => {
    if (isUsers) return;
    const found = Object.entries(fields()).filter(([, field]) => field && 'value' in field);
    for (const [name, field] of found) {
      if (name === 'seed' && field.value === given.seed) continue;
      put(field, name);
      for (const type of name === 'seed' ? ['input'] : ['input', 'change'])
        field.dispatchEvent(new Event(type, { bubbles: true }));
    }
    filled = values();
    try {
      window.updateOutput?.();
    } catch {}
  };
  for (const type of ['click', 'input', 'change'])
    addEventListener(type, (event) => (isUsers ||= event.isTrusted), true);
  for (const name of ['instantiate', 'instantiateStreaming']) {
    const original = WebAssembly[name];
    WebAssembly[name] = (...call) => original(...call).finally(() => setTimeout(fill));
  }
  addEventListener('load', () => {
    setTimeout(fill);
    const timer = setInterval(() => {
      if (isUsers) clearInterval(timer);
      else if (values().some((value, index) => value !== filled[index])) fill();
    }, 50);
  });
}`;

/** Inserts the script that fills the fields, after the doctype and before the page's own scripts. */
export function withFieldsFilled(html: string, fields: PageFields): string {
  const data = JSON.stringify(fields).replaceAll('<', '\\u003c');
  const [start = ''] = /^(\s|<!--[^]*?-->)*<!doctype[^>]*>/i.exec(html) ?? [];
  return `${start}<script>(${FILL_IN})(${data})</script>${html.slice(start.length)}`;
}
