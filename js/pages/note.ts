// What is said about the present position. Its words are copied from the move list.

import { element, focus } from "../src/dom";
import type { Slide } from "./data";
import { explained, isInPlan, linkOf, mainMove, notesOf, planFor, start, subject } from "./tree";

const summary = document.querySelector<HTMLElement>(".summary");
const notation = document.querySelector<HTMLElement>(".notation");
const KEY_HELP = "← → step, ↑ ↓ change variation, Esc returns to the game, and Space plays.";

export function writeNote(note: HTMLElement, slide: Slide): void {
  const [about, move] = [subject(slide), mainMove(slide)];
  const link = linkOf(about);
  const hadFocus = note.contains(document.activeElement);
  note.replaceChildren();

  const heading = element(note, "heading");
  element(heading, link.className, "h2").textContent = link.textContent;
  element(heading, "words", "span").textContent = linkOf(slide).title;
  if (slide === start) copy(note, summary);
  copy(note, notesOf(about));
  if (slide === start) {
    copy(note, notation);
    element(note, "key-help", "p").textContent = KEY_HELP;
  }
  if (isInPlan(slide)) showStage(copy(note, planFor(move)) as HTMLElement, slide);

  const choices = element(note, "choices");
  const offer = (label: string | null, target: Slide) => {
    const button = element(choices, "", "button");
    button.textContent = label;
    button.dataset.go = `${target.number}`;
  };
  const ways = slide.children.filter((child) => !isInPlan(child));
  if (ways.length > 1) {
    element(choices, "", "span").textContent = "Next:";
    for (const way of ways) offer(linkOf(way).textContent, way);
  }
  if (explained(slide) !== slide) offer("Show the better plan", explained(slide));
  if (move !== slide) offer("Back to the game", move);

  note.scrollTop = 0;
  if (hadFocus) focus(note);
}

/** Scrolls the box alone: `scrollIntoView` would also move a page that this one is set in. */
export function reveal(box: HTMLElement, part: Element | null): void {
  if (!part) return;
  const [outer, inner] = [box.getBoundingClientRect(), part.getBoundingClientRect()];
  const margin = Math.min(24, outer.height / 6);
  if (inner.top >= outer.top + margin && inner.bottom <= outer.bottom - margin) return;
  box.scrollTop += inner.top - outer.top - Math.max(outer.height - inner.height, 0) / 3;
}

/** Lights the stage whose arrows are on the board, and folds those before it away. */
function showStage(plan: HTMLElement, slide: Slide): void {
  const { number } = slide.children[0] ?? slide;
  for (const stage of plan.querySelectorAll("li")) {
    const isPresent = stage.querySelector(`[data-go="${number}"]`);
    stage.className = isPresent ? "stage" : "passed";
    if (isPresent) return;
  }
}

function copy(note: HTMLElement, original: HTMLElement | null): HTMLElement | undefined {
  const made = original?.cloneNode(true) as HTMLElement | undefined;
  made?.removeAttribute("id");
  for (const diagram of made?.querySelectorAll(".diagram") ?? []) diagram.remove();
  return made && note.appendChild(made);
}
