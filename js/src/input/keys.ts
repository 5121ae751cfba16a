// The keyboard. Of the keys pressed on the table, only those in `isForNotebook` reach the notebook.

import { type Context, isCovered, locate, remark, shownPad } from "../context";
import { focus } from "../dom";
import {
  act,
  closeTopmost,
  deal,
  moveTo,
  openSheet,
  playCard,
  press,
  skipToEnd,
  turnMenuTo,
} from "./actions";
import { cardOf, columnOf, hitboxIn, isStock } from "./hitboxes";
import { giveKeyboardAway } from "./keyboard-hold";

const LEAVING = { text: "Press Esc again to hand the keyboard back.", tone: "quiet" } as const;

export function takeKeys(context: Context, signal: AbortSignal): void {
  const { root } = context;
  let passed: Event | undefined;
  // Notebook 7 acts on a key before the table hears of it, unless the event's target has this
  // attribute. Seen from the window, that is the focused element or the host of a shadow root.
  const screen = (event: KeyboardEvent) => {
    if (!event.composedPath().includes(root)) return;
    if (isForNotebook(context, event)) passed = event;
    if (passed === event && event.key === "Enter") giveKeyboardAway(root);
    (event.target as Element).toggleAttribute("data-lm-suppress-shortcuts", passed !== event);
  };
  addEventListener("keydown", screen, { capture: true, signal });
  root.onkeyup = (event) => event.stopPropagation();
  root.addEventListener("keypress", (event) => event.stopPropagation());
  root.onkeydown = (event) => {
    if (event === passed) return;
    event.stopPropagation();
    if (!event.defaultPrevented && handle(context, event)) event.preventDefault();
  };
  // A card's focus ring is for the keyboard, including a Tab that comes in from outside.
  root.addEventListener("pointerdown", () => root.classList.add("sw-pointer"), true);
  root.addEventListener("keyup", () => root.classList.remove("sw-pointer"));
}

/** Saving always. Running the cell again once that is the way to go on. */
function isForNotebook({ link }: Context, event: KeyboardEvent): boolean {
  const command = event.ctrlKey || event.metaKey;
  if (event.key === "Enter") return (command || event.shiftKey) && link.isCutOff();
  return command && !event.altKey && event.key.toLowerCase() === "s";
}

function handle(context: Context, event: KeyboardEvent): boolean {
  const target = event.target as HTMLElement;
  const isPress = !(event.repeat || /^(Tab|Shift|Control|Alt|Meta)$/.test(event.key));
  if (isPress && skipToEnd(context)) return true;
  if (event.key === "Escape") return event.repeat || cancel(context);
  if (isCovered(context)) return typeCard(context, event) || keepInSheet(context, event);
  if (target.matches("input, textarea") || event.altKey) return false;
  if (context.menuOpen && target.closest(".sw-menu") && walkMenu(context, target, event.key))
    return true;
  if (shortcut(context, event)) return true;
  if (event.ctrlKey || event.metaKey) return false;
  if (event.key.startsWith("Arrow") && target.matches(".spider-widget, .sw-top *, .sw-dash *")) {
    focus(hitboxIn(context.root, 0));
    return true;
  }
  if (target === context.root) return event.key === " ";
  return target.matches(".sw-hitbox") && onHitbox(context, target, event);
}

function shortcut(context: Context, event: KeyboardEvent): boolean {
  const key = event.key.toLowerCase();
  const command = event.ctrlKey || event.metaKey;
  const [offer] = context.link.state.offers;
  if (command ? key === "z" && !event.shiftKey : key === "u") act(context, { type: "undo" });
  else if (key === "y" || (command && key === "z")) act(context, { type: "redo" });
  else if (command) return false;
  else if (key === "h") act(context, { type: "hint" });
  else if (key === "f" && offer?.id === "offers/finish") press(context, offer);
  else if (key === "?") openSheet(context, "help");
  else if (key !== "d") return false;
  else if (!event.repeat) deal(context);
  return true;
}

function onHitbox(context: Context, hitbox: HTMLElement, event: KeyboardEvent): boolean {
  const card = cardOf(hitbox);
  const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (across && event.shiftKey) chooseDestination(context, card, across);
  else if (across) focus(hitboxIn(context.root, ((columnOf(hitbox) + across + 12) % 11) - 1));
  else if (event.key === "ArrowDown") {
    focus(isStock(hitbox) ? hitboxIn(context.root, 0) : hitbox.nextElementSibling);
  } else if (event.key === "ArrowUp") {
    // Past the run only where cards are too close to read, since the focus opens them up.
    const above = hitbox.previousElementSibling as HTMLElement | null;
    const cramped = above && above.offsetHeight < context.layout.legible - 1;
    if (cramped || above?.matches(".sw-movable")) focus(above);
  } else if (event.key !== "Enter" && event.key !== " ") return false;
  else if (!event.repeat) play(context, hitbox, card);
  return true;
}

function play(context: Context, hitbox: HTMLElement, card: number | null): void {
  const { hand } = context;
  if (hand && hand.over !== null) moveTo(context, hand, hand.over);
  else if (card !== null) playCard(context, card);
  else if (isStock(hitbox)) deal(context);
}

function chooseDestination(context: Context, card: number | null, step: number): void {
  const found = locate(context, card);
  if (card === null || !found || context.hand?.dragged) return;
  const targets = context.link.board.targets[card];
  if (!targets) {
    remark(context, "That card has no legal destination.");
    return;
  }
  const inOrder = targets.toSorted((a, b) => a - b);
  const present = inOrder.indexOf(context.hand?.over ?? targets[0] ?? -1);
  const over = inOrder.at((present + step) % inOrder.length) ?? null;
  context.hand = { cards: found.cards, from: found.at, over, dragged: false };
  context.note = null;
  context.draw();
}

function cancel(context: Context): true {
  if (isCovered(context) || context.menuOpen) closeTopmost(context);
  else if (context.note !== LEAVING) {
    context.hand = null;
    context.note = LEAVING;
    context.draw();
  } else leave(context);
  return true;
}

function leave(context: Context): void {
  const { root } = context;
  context.note = null;
  context.draw();
  focus(root);
  giveKeyboardAway(root);
  root.blur();
  focus(root.parentElement?.closest(".jp-Cell"));
}

function typeCard(context: Context, event: KeyboardEvent): boolean {
  const pad = shownPad(context);
  const isCommand = event.ctrlKey || event.metaKey || event.altKey;
  if (!pad || isCommand || !/^([a-z0-9]|backspace)$/i.test(event.key)) return false;
  if (!event.repeat) act(context, { type: "press", id: `${pad.id}:action`, value: event.key });
  return true;
}

function keepInSheet({ root }: Context, event: KeyboardEvent): boolean {
  if (event.key !== "Tab") return event.key === " " && event.target === root;
  const stops = [
    ...root.querySelectorAll('.sw-sheet :is(button, input, textarea, [tabindex="0"])'),
  ];
  const place = stops.indexOf(event.target as Element);
  focus(stops.at(event.shiftKey ? Math.max(place, 0) - 1 : (place + 1) % stops.length));
  root.querySelector(".sw-sheet :focus")?.scrollIntoView({ block: "nearest" });
  return true;
}

function walkMenu(context: Context, item: HTMLElement, key: string): boolean {
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  const items = [...context.root.querySelectorAll<HTMLElement>(".sw-menu button")];
  if (step) items.at((items.indexOf(item) + step) % items.length)?.focus();
  else if (key === "ArrowLeft") turnMenuTo(context, null);
  else if (key === "ArrowRight" && item.matches('[aria-expanded="false"]')) item.click();
  return key.startsWith("Arrow");
}
