// The buttons and the keys.

import { type Child, h, patch } from "../src/dom";
import { icon } from "../src/panels/icons";
import type { Slide } from "./data";
import { endOf, mainMove, sibling, start, stop, stopName } from "./tree";

/** Where each key leads from a slide, if anywhere. */
export const KEYS: Record<string, (from: Slide) => Slide | undefined> = {
  Home: () => start,
  ArrowLeft: (from) => from.parent,
  ArrowRight: (from) => from.children[0],
  End: endOf,
  ArrowUp: (from) => sibling(from, -1),
  ArrowDown: (from) => sibling(from, 1),
  Escape: mainMove,
  p: (from) => stop(from, -1),
  n: (from) => stop(from, 1),
};

export interface Reader {
  slide: Slide;
  isPlaying: boolean;
  go(slide?: Slide): void;
  playOrPause(): void;
}

export function drawControls(bar: HTMLElement, reader: Reader): void {
  // Not `disabled`, which would take the focus from a button that has just been pressed.
  const button = (label: string, hint: string, works: boolean, press: () => void, face: Child) =>
    h(
      "button",
      {
        "aria-label": label,
        title: `${label} (${hint})`,
        "aria-disabled": !works && "true",
        onclick: press,
      },
      face,
    );
  const jump = (label: string, key: string, hint: string, ...face: Child[]) => {
    const target = KEYS[key]?.(reader.slide) ?? reader.slide;
    return button(label, hint, target !== reader.slide, () => reader.go(target), face);
  };
  const { isPlaying, slide } = reader;
  const sign = h("path", { d: isPlaying ? "M7 5h3v14H7zM14 5h3v14h-3z" : "M8 5l11 7-11 7z" });
  patch(
    bar,
    stopName && jump(`Previous ${stopName}`, "p", "P", h("span", {}, `‹ ${stopName}`)),
    jump("To the start", "Home", "Home", icon("first")),
    jump("Back", "ArrowLeft", "←", icon("back")),
    button(
      isPlaying ? "Pause" : "Play",
      "Space",
      slide.children.length > 0,
      () => reader.playOrPause(),
      h("svg", { class: "sw-icon solid", viewBox: "0 0 24 24", "aria-hidden": "true" }, sign),
    ),
    jump("Forward", "ArrowRight", "→", icon("forward")),
    jump("To the end", "End", "End", icon("last")),
    stopName && jump(`Next ${stopName}`, "n", "N", h("span", {}, `${stopName} ›`)),
  );
}

export function onKey(event: KeyboardEvent, reader: Reader): void {
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const target = KEYS[key]?.(reader.slide);
  if (key === " " && !(event.target instanceof HTMLButtonElement)) reader.playOrPause();
  else if (target) reader.go(target);
  else return;
  event.preventDefault();
}
