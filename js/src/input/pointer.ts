// Mouse, pen and touch: a press that stays within a few pixels is a click, and any other a drag.

import type { Cards } from "../board/cards";
import { type Context, type Hand, locate } from "../context";
import { focus } from "../dom";
import { columnX, placeBox } from "../layout";
import { deal, moveTo, playCard } from "./actions";
import { cardOf, isStock } from "./hitboxes";
import { pointAt } from "./pointing";

interface Press {
  pointer: number;
  card: number | null;
  stock: boolean;
  game: number;
  /** If the table changes before the press ends, Python refuses the click. */
  revision: number;
  x: number;
  y: number;
  /** From the pointer to the corner of the first card in hand, on the felt. */
  grip?: { x: number; y: number };
  farthest: number;
}

/** Cards follow the pointer after `drag` pixels, but within `slip` it is still a click. */
const REACH = { mouse: { drag: 4, slip: 14 }, other: { drag: 8, slip: 18 } };

export function takePointer(felt: HTMLElement, context: Context, cards: Cards): void {
  let press: Press | null = null;

  felt.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const target = event.target as Element;
    event.preventDefault();
    focus(target.closest(".sw-hitbox") ?? context.root);
    felt.setPointerCapture(event.pointerId);
    press = {
      pointer: event.pointerId,
      card: cardOf(target),
      stock: isStock(target),
      game: context.link.state.game,
      revision: context.link.state.revision,
      x: event.clientX,
      y: event.clientY,
      farthest: 0,
    };
  };

  felt.onpointermove = (event) => {
    if (press?.pointer !== event.pointerId) return;
    const { drag } = reach(event);
    const wasStill = press.farthest < drag;
    const distance = Math.hypot(event.clientX - press.x, event.clientY - press.y);
    press.farthest = Math.max(press.farthest, distance);
    if (wasStill && press.farthest >= drag) pickUp(press);
    const { hand } = context;
    if (!press.grip || !hand?.dragged) return;
    const x = event.clientX + press.grip.x;
    cards.hold(hand.cards, x, event.clientY + press.grip.y);
    const over = landing(context, hand, x);
    if (over !== hand.over) {
      hand.over = over;
      // The study board also explains the move, in the status line.
      if (context.link.state.explanations) context.draw();
      else context.drawDestinations();
    }
  };

  felt.onpointerup = (event) => {
    if (press?.pointer !== event.pointerId) return;
    const { card, stock, grip, farthest, game, revision } = press;
    press = null;
    if (game !== context.link.state.game) return;
    const { hand } = context;
    if (grip && !hand) return; // Esc has put the cards back
    if (grip && (farthest >= reach(event).slip || hand?.over !== null))
      drop(event.clientX + grip.x);
    else if (card !== null && event.pointerType === "touch" && context.link.state.explanations) {
      const isSecond = card === context.tapped && card === context.pointed;
      context.tapped = context.pointed = isSecond ? null : card;
      if (isSecond) playCard(context, card, revision);
      else putBack();
    } else if (context.isEcho) putBack();
    else if (stock) deal(context, revision);
    else if (card !== null) playCard(context, card, revision);
  };

  // Otherwise a quick flick counts as a fling, and the browser spends the next tap on stopping it.
  const claimTouch = (event: TouchEvent) => {
    if (press?.grip && event.cancelable) event.preventDefault();
  };
  felt.addEventListener("touchmove", claimTouch, { passive: false });

  felt.onpointercancel = () => {
    press = null;
    putBack();
  };

  // Screen readers click without any pointer.
  felt.onclick = (event) => {
    if (event.detail !== 0 || (event as PointerEvent).pointerType) return;
    const card = cardOf(event.target);
    if (card !== null) playCard(context, card);
    else if (isStock(event.target)) deal(context);
  };

  felt.onpointerover = (event) => {
    if (event.pointerType === "mouse" && !press) pointAt(context, cardOf(event.target));
  };
  felt.onpointerleave = (event) => {
    if (event.pointerType === "mouse") pointAt(context, null);
  };

  function pickUp(pressed: Press): void {
    const found = locate(context, pressed.card);
    if (!found?.movable || context.link.state.viewOnly) return;
    const box = placeBox(context.layout, context.link.board, [found.at, found.index]);
    pressed.grip = { x: box.x - pressed.x, y: box.y - pressed.y };
    context.hand = { cards: found.cards, from: found.at, over: null, dragged: true };
    context.note = null;
    context.draw();
  }

  function drop(x: number): void {
    const { hand, layout, link } = context;
    if (!hand?.dragged) return;
    const to = landing(context, hand, x);
    const under = Math.round((x - layout.left) / layout.pitch);
    if (to !== null) moveTo(context, hand, to);
    else if (under !== hand.from && link.board.columns[under]) {
      moveTo(context, hand, under, false);
    } else putBack();
  }

  function putBack(): void {
    context.hand = null;
    context.draw();
  }
}

function reach({ pointerType }: PointerEvent) {
  return REACH[pointerType === "mouse" ? "mouse" : "other"];
}

/** The nearest legal column within a column's width, unless the cards are over their own. */
function landing({ layout, link }: Context, hand: Hand, x: number): number | null {
  const distance = (at: number) => Math.abs(columnX(layout, at) - x);
  if (distance(hand.from) < layout.pitch / 2) return null;
  const { columns, targets } = link.board;
  const legal = targets[hand.cards[0] ?? -1] ?? [];
  // While Python has yet to answer for a column, a drop right on it gets the benefit of the doubt.
  const possible = (at: number) =>
    legal.includes(at)
      ? distance(at) <= layout.pitch * 1.05
      : (columns[at]?.unsure || columns[hand.from]?.unsure) && distance(at) < layout.pitch / 2;
  return [...columns.keys()].filter(possible).sort((a, b) => distance(a) - distance(b))[0] ?? null;
}
