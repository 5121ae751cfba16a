// Where everything lies on the felt, in pixels.

import { type CardSize, cardSize, neededHeight, offsets } from "./spacing";
import type { Board, Column } from "./transport/predict";
import type { Place } from "./transport/protocol";

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The felt, and the room on it that the style sheet has given to each thing. */
export interface Frame {
  width: number;
  height: number;
  columns: Box;
  stock: Box;
  sets: Box;
  /** As on a phone, where cards are small and the felt is tall, so that short columns spread. */
  isUpright?: boolean;
}

export interface Layout extends Frame, CardSize {
  frame: Frame;
  /** From one column to the next. */
  pitch: number;
  left: number;
  /** The stock and the finished sets are drawn at this scale. */
  rowScale: number;
  columnTop: number;
  /** What `cardTops` has worked out, by the shape of the column. */
  tops: Map<string, number[]>;
}

export const COLUMN_NAMES = "abcdefghij";
export const LETTER_HEIGHT = 15;
export const SETS = 8;
const DEALS = 5;
const BOLD_BELOW = 56;
/** Below these widths, the figure on a bold or a full face would be under 9.5 px high. */
const LEAST_WIDTH = { bold: 25, full: 52 };
const SHRINK = 0.93;
const WORTH_GROWING = 1.2;

export function largestCard({ width, height }: { width: number; height: number }): CardSize {
  const byWidth = Math.min((width - 4) * (width < 560 ? 0.095 : 0.089), 150);
  const full = Math.floor(Math.min(byWidth, height / 4.8));
  if (full >= BOLD_BELOW) return cardSize(full, false);
  return cardSize(Math.floor(Math.min(byWidth, Math.max(height / 5.5, LEAST_WIDTH.bold))), true);
}

/**
 * The largest cards with which every run can be read. They shrink when a column needs it, but grow
 * again only by a good step, so that they do not change with every move.
 */
export function measure(frame: Frame, board: Board, previous?: Layout): Layout {
  const room = frame.columns.height - LETTER_HEIGHT;
  const largest = largestCard({ width: frame.columns.width, height: room });
  const least = Math.min(largest.cardWidth, LEAST_WIDTH[largest.bold ? "bold" : "full"]);
  const longest = Math.max(...board.columns.map(({ cards }) => cards.length));
  const isEasy = longest * largest.strip < room * 0.8;
  if (isEasy && previous?.frame === frame && previous.cardWidth === largest.cardWidth)
    return previous;
  let size = largest;
  while (size.cardWidth > least && neededHeight(size, board, "readable") > room) {
    size = cardSize(Math.max(least, Math.floor(size.cardWidth * SHRINK)), size.bold);
  }
  if (previous?.frame === frame) {
    const growth = size.cardWidth / previous.cardWidth;
    const isRoomy = size === largest && neededHeight(size, board, "readable") < room * 0.85;
    if (growth === 1 || (growth > 1 && growth < WORTH_GROWING && !isRoomy)) return previous;
  }
  const pitch = Math.min((frame.columns.width - 4) / 10, largest.cardWidth * 1.5);
  return {
    ...frame,
    ...size,
    frame,
    pitch,
    left: frame.columns.x + (frame.columns.width - 9 * pitch - size.cardWidth) / 2,
    rowScale: frame.stock.height / size.cardHeight,
    columnTop: Math.round(frame.columns.y + LETTER_HEIGHT),
    tops: new Map(),
  };
}

export function columnX(layout: Layout, column: number): number {
  return Math.round(layout.left + column * layout.pitch);
}

export function cardTops(layout: Layout, column: Column, faces: Board["faces"]): number[] {
  const shown = column.cards.slice(0, column.down).map((card) => card in faces);
  const shape = `${column.down} ${column.runs} ${shown}`;
  const room = layout.columns.height - LETTER_HEIGHT;
  const tops =
    layout.tops.get(shape) ??
    offsets(layout, column, faces, room, layout.isUpright).map((y) =>
      Math.round(layout.columnTop + y),
    );
  layout.tops.set(shape, tops);
  return tops;
}

export function stockBox(layout: Layout, fromBottom: number): Box {
  return inFan(layout, layout.stock, fromBottom, DEALS);
}

export function setBox(layout: Layout, index: number): Box {
  return inFan(layout, layout.sets, index, SETS);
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
  const end = columnEnd(layout, tops);
  const bottom = toEnd || index < 0 ? end : (tops[index + 1] ?? end);
  return { x: columnX(layout, at), y, width: layout.cardWidth, height: bottom - y };
}

/** A long column's last card runs off the felt. */
export function columnEnd(layout: Layout, tops: number[]): number {
  return Math.min((tops.at(-1) ?? layout.columnTop) + layout.cardHeight, layout.height);
}

export function boxStyle({ x, y, width, height }: Box): string {
  return `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

function inFan({ cardWidth, rowScale }: Layout, room: Box, place: number, count: number): Box {
  const width = cardWidth * rowScale;
  const step = Math.min((room.width - width) / (count - 1), width + 3);
  return { x: room.x + place * step, y: room.y, width, height: room.height };
}
