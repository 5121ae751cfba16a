// What is drawn under and over the cards: slots, legal destinations, hints and a teacher's marks.

import type { Context } from "./context";
import { type Child, classes, h } from "./dom";
import { type Box, boxStyle, COLUMN_NAMES, setBox, spotBox, stockBox } from "./layout";
import type { Arrow, Spot } from "./protocol";

export function slots({ layout, link }: Context): Child {
  const slot = (box: Box) => h("div", { class: "sw-slot", style: boxStyle(box) });
  return [
    slot(stockBox(layout, 0)),
    Array.from({ length: 8 }, (_, set) => slot(setBox(layout, set))),
    link.state.status !== "won" &&
      Array.from(COLUMN_NAMES, (name, at) => {
        const box = { ...spotBox(layout, link.board, [at, -1]), height: layout.cardHeight };
        const style = boxStyle({ ...box, y: box.y - 16, height: 15 });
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
      style: boxStyle(spotBox(layout, link.board, [at, last])),
    });
  });
}

export function marks(context: Context): Child {
  const { layout, link } = context;
  const { hint, marks: drawn, message } = link.state;
  if (link.board !== link.state.board || context.hand?.dragged) return null;
  const ring = (spot: Spot, kind: string, toEnd = false) => {
    const radius = layout.cardWidth * 0.08;
    const box = { ...spotBox(layout, link.board, spot, toEnd), rx: radius };
    return h("g", { class: kind }, h("rect", { ...box, class: "sw-edge" }), h("rect", box));
  };
  const moves = hint && hint.start[0] >= 0;
  return [
    message?.columns.map((at) => ring([at, -1], "sw-mark-gap")),
    drawn.cards.map((spot) => ring(spot, "sw-mark")),
    drawn.arrows.map((each, place) => arrow(context, each, "sw-arrow", place)),
    hint && ring(hint.start, "sw-hint-source", true),
    moves && ring(hint.end, "sw-hint-target"),
    moves && arrow(context, { ...hint, label: "" }, "sw-arrow sw-hint-arrow", 0),
  ];
}

function arrow(
  { layout, link }: Context,
  { start, end, label }: Arrow,
  kind: string,
  place: number,
) {
  const size = Math.max(3, layout.cardWidth * 0.06);
  const anchor = (spot: Spot) => {
    const { x, y, width, height } = spotBox(layout, link.board, spot);
    return { x: x + width * 0.55, y: y + Math.min(height * 0.6, layout.cardHeight * 0.5) };
  };
  const to = anchor(end);
  const pointsAt = `${start}` === `${end}`;
  const from = pointsAt ? { x: to.x + layout.pitch * 1.3, y: to.y + size * 3 } : anchor(start);
  // Arrows sag, each a little more than the last, so that two on one route can be told apart.
  const sag = pointsAt ? 0 : Math.abs(to.x - from.x) * 0.14 + size * (3 + (place % 4) * 5);
  const bend = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 + sag };
  if (Math.abs(to.x - from.x) < 1) bend.x += layout.pitch / 2;
  const angle = Math.atan2(to.y - bend.y, to.x - bend.x);
  const behind = (length: number, aside = 0) =>
    `${to.x - size * (length * Math.cos(angle) + aside * Math.sin(angle))} ` +
    `${to.y - size * (length * Math.sin(angle) - aside * Math.cos(angle))}`;
  const shaft = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${behind(2.6)}`;
  const head = `M${to.x} ${to.y}L${behind(3.2, 1.8)}L${behind(3.2, -1.8)}Z`;
  const along = (a: number, b: number, c: number) => 0.49 * a + 0.42 * b + 0.09 * c;
  const [x, y] = [along(from.x, bend.x, to.x), along(from.y, bend.y, to.y)];
  const radius = Math.max(9, size * 2.3);
  const width = Math.max(2 * radius, label.length * radius * 0.75 + radius * 0.6);
  return h(
    "g",
    { class: kind },
    h("path", { d: shaft, class: "sw-edge", "stroke-width": size + 2.5 }),
    h("path", { d: head, class: "sw-head" }),
    h("path", { d: shaft, class: "sw-shaft", "stroke-width": size }),
    label && [
      h("rect", { x: x - width / 2, y: y - radius, width, height: 2 * radius, rx: radius }),
      h("text", { x, y, "font-size": radius * 1.25 }, label),
    ],
  );
}
