// The board, laid out and marked as on the table itself.

import { arrows } from "../src/board/arrows";
import { cardName } from "../src/board/art";
import { type Child, classes, element, h, patch } from "../src/dom";
import {
  type Box,
  boxStyle,
  COLUMN_NAMES,
  cardTops,
  clamp,
  columnX,
  type Frame,
  type Layout,
  LETTER_HEIGHT,
  largestCard,
  measure,
  placeBox,
  setBox,
  stockBox,
} from "../src/layout";
import { neededHeight } from "../src/spacing";
import type { Board, Column } from "../src/transport/predict";
import { Cards, type Pose, sides } from "./cards";
import { boardOf, type Slide } from "./data";

const EDGE = 6;

export class Felt {
  private felt: HTMLElement;
  private ground: HTMLElement;
  private cards: Cards;
  private marks: HTMLElement;
  private layout: Layout | undefined;
  private slide: Slide | undefined;

  constructor(private root: HTMLElement) {
    root.setAttribute("role", "img");
    this.felt = element(root, "sw-felt");
    this.ground = element(this.felt, "sw-scenery");
    this.cards = new Cards(element(this.felt, "sw-scenery sw-cards"));
    this.marks = element(this.felt, "sw-marks", "svg");
    new ResizeObserver(() => requestAnimationFrame(() => this.refit())).observe(root);
  }

  show(slide: Slide): void {
    const board = boardOf(slide);
    this.root.style.setProperty("--needed", `${wantedHeight(this.root.clientWidth, board)}px`);
    const before = this.slide;
    const { clientWidth: width, clientHeight: height } = this.root;
    const old = this.fits() ? this.layout : undefined;
    const layout = measure(old?.frame ?? frameOf(width, height), board, old);
    [this.slide, this.layout] = [slide, layout];

    const isStep = before?.parent === slide || slide.parent === before;
    const glides = before && isStep && old?.cardWidth === layout.cardWidth;
    const [stock, sets] = [layout.stock, setBox(layout, slide.done.length)];
    const dealt = glides ? before.deals - slide.deals : 0;
    const collected = glides ? slide.done.length - before.done.length : 0;
    this.felt.classList.toggle("sw-instant", !glides);
    this.felt.style.setProperty("--card", `${layout.cardWidth}px`);
    patch(this.ground, ground(layout, slide));
    this.cards.draw(
      poses(layout, board, slide),
      layout.bold,
      dealt > 0 ? stock : collected < 0 ? sets : undefined,
      collected > 0 ? sets : dealt < 0 ? stock : undefined,
    );
    patch(this.marks, marks(layout, board, slide));
    this.root.setAttribute("aria-label", described(slide));
  }

  private fits(): boolean {
    const { clientWidth, clientHeight } = this.root;
    return this.layout?.width === clientWidth && this.layout.height === clientHeight;
  }

  /** In print it has no size at all. */
  private refit(): void {
    if (this.slide && this.root.clientWidth && !this.fits()) this.show(this.slide);
  }
}

function frameOf(width: number, height: number): Frame {
  const row = Math.round(clamp(Math.min(width * 0.1, height * 0.11), 32, 72));
  const [card, top] = [row / 1.4, row + EDGE + 2];
  return {
    width,
    height,
    stock: { x: EDGE, y: EDGE, width: card * 2, height: row },
    sets: { x: width - EDGE - card * 3.8, y: EDGE, width: card * 3.8, height: row },
    columns: { x: 0, y: top, width, height: height - top - 2 },
  };
}

/** Where the page can scroll, the felt grows until every run can be read. */
function wantedHeight(width: number, board: Board): number {
  const size = largestCard({ width, height: Number.POSITIVE_INFINITY });
  const above = frameOf(width, Number.POSITIVE_INFINITY).columns.y + LETTER_HEIGHT;
  return Math.ceil(above + neededHeight(size, board, "whole") + EDGE);
}

/** Cards that do not lie as they did before the move are lit. */
function poses(layout: Layout, board: Board, { piles, parent }: Slide): Pose[][] {
  return piles.map(({ faces, runs }, at) => {
    const tops = cardTops(layout, board.columns[at] as Column, {});
    const earlier = parent?.piles[at]?.faces ?? faces;
    return faces.map((face, index) => {
      const isBuried = face && index < faces.length - (runs.at(-1) ?? 0);
      const look = classes(isBuried && "sw-dim", face !== earlier[index] && "moved");
      return { x: columnX(layout, at), y: tops[index] ?? 0, face, look };
    });
  });
}

function ground(layout: Layout, { title, deals, done, piles, parent }: Slide): Child {
  const { stock, sets, columnTop: y, cardWidth: width, cardHeight: height } = layout;
  const box = (name: string, at: Box, ...inside: Child[]) =>
    h("div", { class: name, style: boxStyle(at) }, inside);
  const small = (face: string, at: Box) =>
    box(classes("sw-card", face && "sw-up"), at, sides(face, true));
  const left = stock.x + stock.width + EDGE;
  return [
    box("sw-slot", stockBox(layout, 0)),
    box("sw-slot sw-tray", sets, !done && "Sets"),
    box("board-title", { ...stock, x: left, width: sets.x - EDGE - left }, title),
    piles.map((pile, at) => {
      const x = columnX(layout, at);
      const letter = classes("sw-letter", parent && parent.piles[at] !== pile && "changed");
      return [
        box("sw-slot", { x, y, width, height }),
        box(letter, { x, y: y - LETTER_HEIGHT, width, height: LETTER_HEIGHT }, COLUMN_NAMES[at]),
      ];
    }),
    h(
      "div",
      { class: "sw-instant", style: `--card:${stockBox(layout, 0).width}px` },
      Array.from({ length: deals }, (_, level) => small("", stockBox(layout, level))),
      // Each set lies under the one before, so that its suit shows.
      Array.from(done, (suit, index) => small(`K${suit}`, setBox(layout, index))).reverse(),
    ),
    deals > 0 && box("stock", stock, h("div", { class: "sw-deals" }, `${deals}`)),
  ];
}

function marks(layout: Layout, board: Board, slide: Slide): Child {
  const rings = slide.rings.map((place) => {
    const ring = { ...placeBox(layout, board, place), rx: layout.cardWidth * 0.08 };
    return h("g", { class: "sw-mark" }, h("rect", { ...ring, class: "sw-edge" }), h("rect", ring));
  });
  return [rings, arrows(layout, board, slide.arrows, "sw-arrows")];
}

function described({ title, piles, deals, done }: Slide): string {
  const columns = piles.map(({ faces, down }, at) => {
    const shown = faces.slice(down).map((face) => cardName(face === "??" ? undefined : face));
    const cards = down ? [`${down} face down`, ...shown] : shown;
    return `Column ${COLUMN_NAMES[at]}: ${cards.join(", ") || "empty"}`;
  });
  return [title, `Deals left: ${deals}`, `Sets finished: ${done.length}`, ...columns].join(". ");
}
