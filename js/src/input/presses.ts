// What every press on the table goes through first: a double-click is one action, and a press that
// closes the menu, or skips to the end of Finish, is no other.

import type { Context } from "../context";
import { focus } from "../dom";
import { skipToEnd } from "./actions";
import { cardOf } from "./hitboxes";

/** From press to press: the systems' usual time, or less for a card that was already in view. */
const DOUBLE_MS = { usual: 500, seenCard: 300 };
const SAME_SPOT = { mouse: 8, other: 22 };
const FIELDS = "input, textarea";

interface Click {
  x: number;
  y: number;
  time: number;
  faces: Record<string, string>;
  button: Element | null;
}

export function screenPresses(context: Context): void {
  const { root } = context;
  const listen = (name: string, listener: (event: PointerEvent) => void) =>
    root.addEventListener(name, listener as EventListener, true);
  let pressed: Click | null = null;
  let last: Click | null = null;
  let isSpent = false;

  listen("pointerdown", (event) => {
    if (!event.isPrimary) return;
    const target = event.target as Element;
    const button = target.closest("button");
    const limit = last?.faces[cardOf(target) ?? ""] ? DOUBLE_MS.seenCard : DOUBLE_MS.usual;
    const isQuick = last && event.timeStamp - last.time < limit && isNear(last, event);
    context.isEcho = Boolean(isQuick && !isMeant(last?.button, button));
    const closesMenu = context.menuOpen && !target.closest(".sw-menu, .sw-more");
    const skips = !context.isEcho && skipToEnd(context);
    isSpent = closesMenu || skips || (context.isEcho && !target.matches(FIELDS));
    const { faces } = context.link.board;
    pressed = { x: event.clientX, y: event.clientY, time: event.timeStamp, faces, button };
    // The focus stays where the first press left it.
    if (isSpent) event.preventDefault();
    if (closesMenu || skips) event.stopPropagation();
    if ((closesMenu || skips) && !context.isEcho) focus(root);
  });

  listen("pointermove", (event) => {
    // A hand that has been elsewhere in between means the second press.
    if (last && event.pointerType === "mouse" && !isNear(last, event)) last = null;
  });

  listen("pointerup", (event) => {
    if (!pressed || context.isEcho) return;
    last = isNear(pressed, event, 2) ? pressed : null;
  });

  for (const name of ["mousedown", "click"]) {
    listen(name, (event) => {
      // A click from the keyboard or a screen reader has no count.
      if (!isSpent || event.detail === 0) return;
      event.preventDefault();
      event.stopPropagation();
    });
  }
}

/** People press some buttons again and again, as they do Undo, and a pad's neighbours in turn. */
function isMeant(first: Element | null | undefined, second: Element | null): boolean {
  if (!first || !second) return false;
  if (first === second) return second.matches("[data-repeats]");
  return Boolean(first.closest(".sw-pad")?.contains(second));
}

function isNear({ x, y }: Click, event: PointerEvent, slack = 1): boolean {
  const reach = SAME_SPOT[event.pointerType === "mouse" ? "mouse" : "other"];
  return Math.hypot(event.clientX - x, event.clientY - y) <= reach * slack;
}
