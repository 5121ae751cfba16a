// Where everything lies on the felt, in pixels.

import type { Board, Column } from "./transport/predict";
import type { Place } from "./transport/protocol";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Layout {
  width: number;
  height: number;
  cardWidth: number;
  cardHeight: number;
  /** Whether cards are so small that they need the bold faces. */
  small: boolean;
  /** From one column to the next. */
  pitch: number;
  left: number;
  /** The stock and the finished sets are drawn at this scale. */
  rowScale: number;
  rowTop: number;
  columnTop: number;
  /** How much of a card must show for it to be read. */
  strip: number;
}

export const COLUMN_NAMES = "abcdefghij";
const SHAPE = 1.4;
const LETTER_HEIGHT = 15;

/** The largest cards that fit. With `fill` the felt takes all of `room`, else what it needs. */
export function measure(width: number, room: number, fill: boolean): Layout {
  const margin = width < 500 ? 2 : width * 0.012;
  const share = (width - 2 * margin) / 10;
  const cardWidth = Math.floor(Math.min(share * (width < 500 ? 0.95 : 0.9), room / 6.3, 150));
  const small = cardWidth < 56;
  const cardHeight = cardWidth * SHAPE;
  const pitch = Math.min(share, cardWidth * 1.4);
  const rowScale = small ? 1 : 0.66;
  const rowTop = Math.max(8, cardWidth * 0.11);
  const needed = small ? Math.max(cardWidth * 11, 440) : cardWidth * 8;
  return {
    width,
    height: Math.floor(fill ? room : Math.min(room, needed)),
    cardWidth,
    cardHeight,
    small,
    pitch,
    left: (width - 9 * pitch - cardWidth) / 2,
    rowScale,
    rowTop,
    columnTop: Math.round(rowTop + cardHeight * rowScale + LETTER_HEIGHT + 3),
    strip: cardWidth * (small ? 0.46 : 0.27),
  };
}

export function columnX(layout: Layout, column: number): number {
  return Math.round(layout.left + column * layout.pitch);
}

/** The top of each card. A long column closes up its hidden cards first, its run's head last. */
export function cardTops(layout: Layout, column: Column, faces: Board["faces"]): number[] {
  const room = layout.height - layout.columnTop - layout.cardHeight - 6;
  const xray = column.cards.slice(0, column.down).some((card) => faces[card]);
  const backs = xray ? 0 : column.down;
  const strips = Math.max(column.cards.length - backs - 1, 0);
  const loose = layout.cardWidth * 0.115;
  const backStep = clamp((room - strips * layout.strip) / (backs || 1), loose * 0.45, loose);
  const rest = room - backs * backStep;
  const head = column.run > 1 && strips > 1 && rest > 4 * layout.strip;
  const even = head ? (rest - layout.strip) / (strips - 1) : rest / (strips || 1);
  const step = clamp(even, 1, layout.strip);
  let y = layout.columnTop;
  return column.cards.map((_, index) => {
    const top = Math.round(y);
    if (index < backs) y += backStep;
    else y += head && index === column.cards.length - column.run ? layout.strip : step;
    return top;
  });
}

export function stockBox(layout: Layout, fromBottom: number): Box {
  const step = layout.cardWidth * (layout.small ? 0.2 : 0.17);
  return rowBox(layout, columnX(layout, 0) + fromBottom * step);
}

export function setBox(layout: Layout, index: number): Box {
  const inset = (layout.cardWidth * (1 - layout.rowScale)) / 2;
  return rowBox(layout, columnX(layout, index + 2) + inset);
}

export function wholeStockBox(layout: Layout, deals: number): Box {
  const [first, last] = [stockBox(layout, 0), stockBox(layout, Math.max(deals - 1, 0))];
  return { ...first, width: last.x + last.width - first.x };
}

/** The part of a card that shows or, with `toEnd`, that card and all those on it. */
export function placeBox(layout: Layout, board: Board, [at, index]: Place, toEnd = false): Box {
  const column = board.columns[at];
  if (!column) return wholeStockBox(layout, board.stock.length);
  const tops = cardTops(layout, column, board.faces);
  const y = tops[index] ?? layout.columnTop;
  const end = (tops.at(-1) ?? y) + layout.cardHeight;
  const bottom = toEnd || index < 0 ? end : (tops[index + 1] ?? end);
  return { x: columnX(layout, at), y, width: layout.cardWidth, height: bottom - y };
}

export function boxStyle({ x, y, width, height }: Box): string {
  return `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

function rowBox(layout: Layout, x: number): Box {
  const { rowTop, rowScale, cardWidth, cardHeight } = layout;
  return { x, y: rowTop, width: cardWidth * rowScale, height: cardHeight * rowScale };
}
