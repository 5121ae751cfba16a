// Describes elements, and patches the page to match while keeping nodes, and so the focus.
// Text only ever becomes text nodes.

type Value = string | number | boolean | null | undefined | ((event: never) => unknown);
type Attributes = Record<string, Value>;

export interface Item {
  tag: string;
  attributes: Attributes;
  children: Child[];
}
export type Child = Item | string | false | null | undefined | Child[];

const SVG = "http://www.w3.org/2000/svg";
const described = new WeakMap<Node, Item>();

/** `key` tells siblings apart; `on…` attributes are listeners; false and null leave one out. */
export function h(tag: string, attributes: Attributes = {}, ...children: Child[]): Item {
  return { tag, attributes, children };
}

export function classes(...names: (string | false | null | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}

export function element(parent: Element, className: string, tag = "div"): HTMLElement {
  const made = parent.appendChild(create(tag, parent));
  made.setAttribute("class", className);
  return made as HTMLElement;
}

export function patch(parent: Element, ...children: Child[]): void {
  const wanted = flatten(children);
  const spare = new Map<string, ChildNode[]>();
  for (const node of parent.childNodes) {
    const name = identity(described.get(node) ?? "");
    spare.set(name, [...(spare.get(name) ?? []), node]);
  }
  const pairs = wanted.map((item) => ({ item, old: spare.get(identity(item))?.shift() }));
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const { item, old } of pairs) {
    const node = old ?? (typeof item === "string" ? new Text() : create(item.tag, parent));
    if (typeof item !== "string") update(node as Element, item);
    else if (node.nodeValue !== item) node.nodeValue = item;
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

export function focusedIn(root: Element): HTMLElement | null {
  const active = (root.getRootNode() as Document | ShadowRoot).activeElement;
  return active && root.contains(active) ? (active as HTMLElement) : null;
}

export function focus(target: Element | null | undefined): void {
  (target as HTMLElement | null | undefined)?.focus({ preventScroll: true });
}

function update(node: Element, item: Item): void {
  const old = described.get(node)?.attributes ?? {};
  described.set(node, item);
  for (const name in { ...old, ...item.attributes }) {
    const value = item.attributes[name];
    if (value === old[name] || name === "key") continue;
    if (name.startsWith("on")) Object.assign(node, { [name]: value ?? null });
    else if (value === false || value === null || value === undefined) node.removeAttribute(name);
    else node.setAttribute(name, String(value));
  }
  patch(node, item.children);
}

function create(tag: string, parent: Element): Element {
  const drawn = tag === "svg" || parent.namespaceURI === SVG;
  return drawn ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function identity(item: Item | string): string {
  return typeof item === "string" ? "" : `${item.tag} ${item.attributes.key ?? ""}`;
}

function flatten(children: Child[]): (Item | string)[] {
  return children.flatMap((child) => (Array.isArray(child) ? flatten(child) : child || []));
}
