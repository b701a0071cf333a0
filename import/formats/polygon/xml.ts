import { XMLParser } from 'fast-xml-parser';
import { messageOf, UserError } from '../../../common/errors/user-error.ts';
import { printable } from '../../../common/text/printable.ts';

export interface Element {
  name: string;
  attributes: Record<string, string | undefined>;
  children: Element[];
  text: string;
}

/** The parser's node: one key is the element's name, with its children, and `:@` holds the attributes. */
type ParsedNode = Record<string, unknown> & { ':@'?: Record<string, string>; '#text'?: string };

// Every value stays text, so that a group called 01 keeps its name.
const OPTIONS = {
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  parseTagValue: false,
  htmlEntities: true,
};

function toElement(name: string, attributes: Element['attributes'], nodes: ParsedNode[]): Element {
  const children = nodes.flatMap(({ ':@': own = {}, '#text': _text, ...node }) =>
    Object.entries(node).map(([key, inside]) => toElement(key, own, inside as ParsedNode[])),
  );
  return { name, attributes, children, text: nodes.map((node) => node['#text'] ?? '').join('') };
}

/** Parses a document into an unnamed element, whose child is the root. */
export function parseXml(text: string): Element {
  try {
    return toElement('', {}, text.trim() ? new XMLParser(OPTIONS).parse(text.trim(), true) : []);
  } catch (error) {
    throw new UserError('import', `it is not well-formed XML: ${printable(messageOf(error))}`);
  }
}

/** The elements at a path of children, such as `assets/solutions/solution`. */
export function findAll(parent: Element | undefined, path: string): Element[] {
  return path
    .split('/')
    .reduce(
      (found, name) => found.flatMap(({ children }) => children.filter((child) => child.name === name)),
      parent ? [parent] : [],
    );
}

export function find(parent: Element | undefined, path: string): Element | undefined {
  return findAll(parent, path)[0];
}
