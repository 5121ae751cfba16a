// Where a slide stands among the others, and what the move list says of it.

import { type Slide, slides } from "./data";

export const start = slides[0] as Slide;
export const score = document.querySelector(".score") as HTMLElement;

/** In the order in which they are read. */
const links = new Map(
  Array.from(score.querySelectorAll<HTMLElement>("[data-go]"), (link) => [
    slides[Number(link.dataset.go)] as Slide,
    link,
  ]),
);

export const lastMove = endOf(start).number;

export function linkOf(slide: Slide): HTMLElement {
  return links.get(slide) as HTMLElement;
}

export function notesOf({ number }: Slide): HTMLElement | null {
  return document.getElementById(`notes-${number}`);
}

export function planFor({ number }: Slide): HTMLElement | null {
  return document.getElementById(`plan-${number}`);
}

export function isInPlan(slide: Slide): boolean {
  return linkOf(slide).closest(".plan") !== null;
}

export function endOf(slide: Slide): Slide {
  let end = slide;
  while (end.children[0]) end = end.children[0];
  return end;
}

/** The slide itself on the main line. In a variation, the main line's move that it replaces. */
export function mainMove(slide: Slide): Slide {
  let above = slide;
  while (above.parent && above.number > lastMove) above = above.parent;
  return above === slide ? slide : (above.children[0] as Slide);
}

/** Where a marked move is explained: the position before it, with its better plan drawn. */
export function explained(move: Slide): Slide {
  return (planFor(move) && move.parent?.children.find(isInPlan)) || move;
}

/** The move that the page is talking about. */
export function subject(slide: Slide): Slide {
  const move = mainMove(slide);
  return explained(move) === slide ? move : slide;
}

export function sibling(slide: Slide, step: number): Slide | undefined {
  const all = slide.parent?.children ?? [];
  return all.length > 1 ? all.at((all.indexOf(slide) + step) % all.length) : undefined;
}

const order = new Map(Array.from(links.keys(), (slide, place) => [slide, place]));
const marked = slides.filter(planFor);
const noted = [...links.keys()].filter(
  (slide) => slide.rings[0] || slide.arrows[0] || notesOf(slide)?.querySelector(":not(.ending)"),
);

/** What the reader can jump between: a review's marked moves, or else the positions with notes. */
export const stopName = marked[0] ? "mark" : noted[0] ? "note" : null;

export function stop(from: Slide, step: 1 | -1): Slide | undefined {
  const stops = marked[0] ? marked : noted;
  const here = order.get(isInPlan(from) ? mainMove(from) : from) ?? 0;
  const ahead = stops.filter((slide) => ((order.get(slide) ?? 0) - here) * step > 0);
  const found = ahead.at(step > 0 ? 0 : -1);
  return found && explained(found);
}
