// What is drawn under and over the cards: slots, legal destinations, hints and a teacher's marks.

import type { Context } from "../context";
import { type Child, classes, h } from "../dom";
import {
  type Box,
  boxStyle,
  COLUMN_NAMES,
  columnX,
  LETTER_HEIGHT,
  placeBox,
  stockBox,
} from "../layout";
import type { Place } from "../transport/protocol";
import { arrows } from "./arrows";

export function slots({ layout, link }: Context): Child {
  const slot = (box: Box) => h("div", { class: "sw-slot", style: boxStyle(box) });
  const sets = link.board.done.length;
  return [
    slot(stockBox(layout, 0)),
    h("div", { class: "sw-slot sw-tray", style: boxStyle(layout.sets) }, !sets && "Sets"),
    link.state.status !== "won" &&
      Array.from(COLUMN_NAMES, (name, at) => {
        const { columnTop: y, cardWidth: width, cardHeight: height } = layout;
        const box = { x: columnX(layout, at), y, width, height };
        const style = boxStyle({ ...box, y: y - LETTER_HEIGHT, height: LETTER_HEIGHT });
        return [slot(box), h("div", { class: "sw-letter", style }, name)];
      }),
  ];
}

/** Lies under the cards in hand. */
export function destinations(context: Context): Child {
  const { hand, layout, link } = context;
  return (link.board.targets[hand?.cards[0] ?? -1] ?? []).map((at) => {
    const last = (link.board.columns[at]?.cards.length ?? 0) - 1;
    return h("div", {
      key: at,
      class: classes("sw-target", at === hand?.over && "sw-over"),
      "data-target": at,
      style: boxStyle(placeBox(layout, link.board, [at, last])),
    });
  });
}

export function marks(context: Context): Child {
  const { layout, link } = context;
  const { hint, marks: drawn, message } = link.state;
  if (link.board !== link.state.board || context.hand?.dragged) return null;
  const ring = (place: Place, kind: string, toEnd = false) => {
    const radius = layout.cardWidth * 0.08;
    const { x, y, width, height } = placeBox(layout, link.board, place, toEnd);
    // Just outside the card, so as not to cover its rank.
    const box = { x: x - 1, y: y - 1, width: width + 2, height: height + 2, rx: radius };
    return h("g", { class: kind }, h("rect", { ...box, class: "sw-edge" }), h("rect", box));
  };
  const moves = hint && hint.start[0] >= 0;
  return [
    message?.columns.map((at) => ring([at, -1], "sw-mark-gap")),
    drawn.cards.map((place) => ring(place, "sw-mark")),
    arrows(layout, link.board, drawn.arrows, "sw-arrows"),
    hint && ring(hint.start, "sw-hint-source", true),
    moves && ring(hint.end, "sw-hint-target"),
    moves && arrows(layout, link.board, [{ ...hint, label: "", fault: false }], "sw-hint-arrow"),
  ];
}
