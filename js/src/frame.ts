// The table's size and arrangement. The style sheet places the parts, and this measures the result.

import type { Context } from "./context";
import { clamp, type Frame, LETTER_HEIGHT, largestCard } from "./layout";
import { neededHeight } from "./spacing";
import { heightAvailable, isDark } from "./surroundings";

export type FrameParts = Record<"felt" | "columns" | "stock" | "sets" | "side", HTMLElement>;

const TINY = 330;
const NARROW = 640;
const ROOM_FOR_LABELS = 940;
const SHORT = 440;
const VERY_SHORT = 320;
const TURNED_FROM = 480;
const LEAST_HEIGHT = { usual: 360, turned: 220 };
const BARS = { narrow: 150, wide: 120 };
const PANEL_UNDER = { least: 146, most: 230 };

/** Returns false if the table is hidden, or scrolled out of a windowed notebook. */
export function arrange({ root, link }: Context, fill: boolean): boolean {
  const width = root.clientWidth;
  if (!width) return false;
  const { panels, status } = link.state;
  const filling = fill || root.matches(":fullscreen");
  root.classList.toggle("sw-fill", filling);
  const card = largestCard({ width, height: Infinity }).cardWidth;
  const wanted = width < NARROW ? BARS.narrow + 440 : BARS.wide + Math.max(card * 6.6, 460);
  const least = panels.length || width < TURNED_FROM ? LEAST_HEIGHT.usual : LEAST_HEIGHT.turned;
  root.style.height = filling ? "" : `${Math.floor(clamp(heightAvailable(root), least, wanted))}px`;
  const height = root.clientHeight;
  const turned = height < SHORT && width > 1.4 * height && width >= TURNED_FROM;
  const shapes = {
    "sw-dark": isDark(root.parentElement ?? root),
    "sw-turned": turned,
    "sw-slim-rail": turned && height >= VERY_SHORT && !panels.length && status !== "lost",
    "sw-stacked": !turned && (width < NARROW || (filling && width < height)),
    "sw-narrow": turned || width < NARROW,
    "sw-tiny": width < TINY,
    "sw-compact": turned || width < ROOM_FOR_LABELS,
  };
  for (const [name, has] of Object.entries(shapes)) root.classList.toggle(name, has);
  return true;
}

/** Panels under the felt get what its columns do not need, within limits. */
export function shareHeight({ root, link, folded }: Context, parts: FrameParts): void {
  const isOpen = link.state.panels.some(({ id }) => !folded.has(id));
  parts.side.style.height = "";
  if (!isOpen || !root.classList.contains("sw-stacked")) return;
  const height = parts.columns.offsetHeight + parts.side.offsetHeight - LETTER_HEIGHT;
  const size = largestCard({ width: parts.columns.offsetWidth, height });
  const needed = Math.max(neededHeight(size, link.state.board, "whole") + size.strip, height / 2);
  parts.side.style.height = `${clamp(height - needed, PANEL_UNDER.least, PANEL_UNDER.most)}px`;
}

/** The same object as before, if nothing has moved. */
export function measureFrame(parts: FrameParts, before: Frame): Frame {
  const felt = parts.felt.getBoundingClientRect();
  const box = (part: HTMLElement) => {
    const { left, top, width, height } = part.getBoundingClientRect();
    const [x = 0, y = 0] = [left - felt.left, top - felt.top].map(Math.round);
    return { x, y, width: Math.round(width), height: Math.round(height) };
  };
  const { width, height } = box(parts.felt);
  const [columns, stock, sets] = [box(parts.columns), box(parts.stock), box(parts.sets)];
  const isUpright = parts.felt.closest(".sw-stacked") !== null;
  const frame = { width, height, columns, stock, sets, isUpright };
  return !width || JSON.stringify(frame) === JSON.stringify(before) ? before : frame;
}

/** Until the table is in the page. */
export const FIRST_FRAME: Frame = {
  width: 800,
  height: 500,
  columns: { x: 0, y: 60, width: 800, height: 440 },
  stock: { x: 8, y: 6, width: 70, height: 50 },
  sets: { x: 640, y: 6, width: 150, height: 50 },
};
