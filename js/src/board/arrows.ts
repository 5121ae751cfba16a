// Arrows between cards. The first is drawn boldest and on top, and no label hides another.

import { type Child, classes, h } from "../dom";
import { type Layout, placeBox } from "../layout";
import type { Board } from "../transport/predict";
import type { ArrowState, Place } from "../transport/protocol";

interface Point {
  x: number;
  y: number;
}

/** How far along its arrow a label may sit, best first. */
const LABEL_PLACES = [0.5, 0.38, 0.62, 0.26, 0.74, 0.14, 0.84];

export function arrows(layout: Layout, board: Board, list: ArrowState[], kind: string): Child {
  const size = Math.max(2.5, layout.cardWidth * 0.06);
  const radius = Math.max(8, size * 2.3);
  const taken: Point[] = [];
  const drawn = list.map((arrow, order) => {
    const curve = curveOf(layout, board, arrow, size * (3 + order * 11));
    const clearance = (point: Point) =>
      Math.min(2 * radius, ...taken.map(({ x, y }) => Math.hypot(x - point.x, y - point.y)));
    const centre = LABEL_PLACES.map((part) => along(curve, part)).reduce((best, point) =>
      clearance(point) > clearance(best) ? point : best,
    );
    taken.push(centre);
    const later = order > 0 && arrow.label !== "" && !arrow.fault;
    return {
      line: h(
        "g",
        { class: classes("sw-arrow", arrow.fault && "sw-fault"), opacity: later ? 0.6 : 1 },
        shape(curve, later ? size * 0.75 : size),
      ),
      label: arrow.label && badge(arrow.label, centre, radius),
    };
  });
  const lines = drawn.map(({ line }) => line).reverse();
  return h(
    "g",
    { class: kind },
    lines,
    h(
      "g",
      { class: "sw-arrow" },
      drawn.map(({ label }) => label),
    ),
  );
}

type Curve = [from: Point, bend: Point, to: Point];

/** Each arrow has more `sag` than the last, which spreads a plan over the bare felt below. */
function curveOf(layout: Layout, board: Board, { start, end }: ArrowState, sag: number): Curve {
  const anchor = (place: Place) => {
    const { x, y, width, height } = placeBox(layout, board, place);
    return { x: x + width * 0.6, y: y + Math.min(height * 0.6, layout.cardHeight * 0.5) };
  };
  const to = anchor(end);
  const pointsAt = `${start}` === `${end}`;
  const from = pointsAt
    ? { x: to.x + layout.pitch * 1.4, y: to.y + layout.cardWidth * 0.2 }
    : anchor(start);
  const across = Math.abs(to.x - from.x);
  const x = (from.x + to.x) / 2 + (across < 1 ? layout.pitch / 2 : 0);
  const middle = (from.y + to.y) / 2;
  // The curve gets only half way to its bend, and must stay on the felt.
  const drop = Math.min(across * 0.14 + sag, 2 * (layout.height - 16 - middle));
  return [from, { x, y: middle + (pointsAt ? 0 : drop) }, to];
}

function along([from, bend, to]: Curve, part: number): Point {
  const mix = (a: number, b: number, c: number) =>
    (1 - part) ** 2 * a + 2 * part * (1 - part) * b + part ** 2 * c;
  return { x: mix(from.x, bend.x, to.x), y: mix(from.y, bend.y, to.y) };
}

function shape([from, bend, to]: Curve, size: number): Child {
  const angle = Math.atan2(to.y - bend.y, to.x - bend.x);
  const behind = (length: number, aside = 0) =>
    `${to.x - size * (length * Math.cos(angle) + aside * Math.sin(angle))} ` +
    `${to.y - size * (length * Math.sin(angle) - aside * Math.cos(angle))}`;
  const shaft = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${behind(2.6)}`;
  const head = `M${to.x} ${to.y}L${behind(3.2, 1.8)}L${behind(3.2, -1.8)}Z`;
  return [
    h("path", { d: shaft, class: "sw-edge", "stroke-width": size + 2.5 }),
    h("path", { d: head, class: "sw-head" }),
    h("path", { d: shaft, class: "sw-shaft", "stroke-width": size }),
  ];
}

function badge(label: string, { x, y }: Point, radius: number): Child {
  const width = Math.max(2 * radius, label.length * radius * 0.75 + radius * 0.6);
  return [
    h("rect", { x: x - width / 2, y: y - radius, width, height: 2 * radius, rx: radius }),
    h("text", { x, y, "font-size": radius * 1.25 }, label),
  ];
}
