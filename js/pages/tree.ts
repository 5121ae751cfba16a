// Where an entry stands among the others, and what the move list says of it.

import { type Entry, entries } from "./data";

export const start = entries[0] as Entry;
export const score = document.querySelector(".score") as HTMLElement;

/** In the order in which they are read. */
const links = new Map(
  Array.from(score.querySelectorAll<HTMLElement>("[data-go]"), (link) => [
    entries[Number(link.dataset.go)] as Entry,
    link,
  ]),
);

export const lastMove = endOf(start).number;

export function linkOf(entry: Entry): HTMLElement {
  return links.get(entry) as HTMLElement;
}

export function notesOf({ number }: Entry): HTMLElement | null {
  return document.getElementById(`notes-${number}`);
}

export function planFor({ number }: Entry): HTMLElement | null {
  return document.getElementById(`plan-${number}`);
}

export function isInPlan(entry: Entry): boolean {
  return linkOf(entry).closest(".plan") !== null;
}

export function endOf(entry: Entry): Entry {
  let end = entry;
  while (end.children[0]) end = end.children[0];
  return end;
}

/** The entry itself on the main line. In a variation, the main line's move that it replaces. */
export function mainMove(entry: Entry): Entry {
  let above = entry;
  while (above.parent && above.number > lastMove) above = above.parent;
  return above === entry ? entry : (above.children[0] as Entry);
}

/** Where a marked move is explained: the position before it, with its better plan drawn. */
export function explained(move: Entry): Entry {
  return (planFor(move) && move.parent?.children.find(isInPlan)) || move;
}

/** The move that the page is talking about. */
export function subject(entry: Entry): Entry {
  const move = mainMove(entry);
  return explained(move) === entry ? move : entry;
}

export function sibling(entry: Entry, step: number): Entry | undefined {
  const all = entry.parent?.children ?? [];
  return all.length > 1 ? all.at((all.indexOf(entry) + step) % all.length) : undefined;
}

const order = new Map(Array.from(links.keys(), (entry, place) => [entry, place]));
const marked = entries.filter(planFor);
const noted = [...links.keys()].filter(
  (entry) => entry.rings[0] || entry.arrows[0] || notesOf(entry)?.querySelector(":not(.ending)"),
);

/** What the reader can jump between: a review's marked moves, or else the positions with notes. */
export const stopName = marked[0] ? "mark" : noted[0] ? "note" : null;

export function stop(from: Entry, step: 1 | -1): Entry | undefined {
  const stops = marked[0] ? marked : noted;
  const here = order.get(isInPlan(from) ? mainMove(from) : from) ?? 0;
  const ahead = stops.filter((entry) => ((order.get(entry) ?? 0) - here) * step > 0);
  const found = ahead.at(step > 0 ? 0 : -1);
  return found && explained(found);
}
