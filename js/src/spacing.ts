// How much of each card in a column shows. A long column gives up what matters least first.

import type { Board, Column } from "./transport/predict";

export interface CardSize {
  cardWidth: number;
  cardHeight: number;
  /** Whether cards are so small that they need the bold faces. */
  bold: boolean;
  /** How much of a card shows when there is room. */
  strip: number;
  /** The least that shows its whole rank and suit. */
  legible: number;
}

/** `end` is the highest or lowest card of a run. The others in it are `buried` or `movable`. */
type Role = "back" | "end" | "buried" | "movable" | "last";
type Shown = Record<Role, number>;

const SHAPE = 1.4;
/** How many of `stages` may have been passed. */
const LEVELS = { whole: 2, readable: 5 };
/** As much of a card as a finger needs. */
const FINGER = 40;

export function cardSize(cardWidth: number, bold: boolean): CardSize {
  const strip = cardWidth * (bold ? 0.48 : 0.27);
  const legible = Math.ceil(cardWidth * (bold ? 0.44 : 0.245));
  return {
    cardWidth,
    cardHeight: cardWidth * SHAPE,
    bold,
    strip: Math.max(strip, legible),
    legible,
  };
}

/** For the longest column: with every card `whole`, or with every run `readable`. */
export function neededHeight(size: CardSize, board: Board, level: keyof typeof LEVELS): number {
  const shown = stages(size)[LEVELS[level]] as Shown;
  return Math.max(...board.columns.map((column) => height(roles(column, board.faces), shown)));
}

/** The top of each card, from the top of the column. One that `spreads` uses spare room too. */
export function offsets(
  size: CardSize,
  column: Column,
  faces: Board["faces"],
  room: number,
  spreads = false,
) {
  const cards = roles(column, faces);
  const all = stages(size);
  if (spreads) {
    const roomy = all[0] as Shown;
    const wide = Math.max(size.strip, Math.min(FINGER, size.cardHeight * 0.85));
    all.unshift({ ...roomy, end: wide, buried: wide, movable: wide });
  }
  const fitting = all.findIndex((shown) => height(cards, shown) <= room);
  const tight = all.at(fitting) as Shown;
  const loose = all[fitting - 1] ?? tight;
  const [least, most] = [height(cards, tight), height(cards, loose)];
  const part = most > least ? (room - least) / (most - least) : 0;
  let y = 0;
  return cards.map((role) => {
    const top = y;
    y += tight[role] + part * (loose[role] - tight[role]);
    return top;
  });
}

/** From roomy to hopeless. Each changes the one before. */
function stages({ cardWidth, cardHeight, strip, legible }: CardSize): Shown[] {
  const sliver = Math.max(2, cardWidth * 0.05);
  const changes: Partial<Shown>[] = [
    { back: sliver, last: cardHeight },
    { last: cardHeight * 0.6, buried: legible, movable: legible },
    { buried: sliver },
    { movable: legible * 0.55 },
    { end: legible, last: legible * 1.6 },
    { movable: sliver, back: 1.5, buried: 1.5, last: legible * 1.2 },
    { movable: 1.5, back: 1, buried: 1, last: legible },
    { end: 1, movable: 1, buried: 0.5, back: 0.5 },
  ];
  const roomy = { end: strip, buried: strip, movable: strip };
  const all: Shown[] = [{ ...roomy, back: cardWidth * 0.115, last: cardHeight + 6 }];
  for (const change of changes) all.push({ ...(all.at(-1) as Shown), ...change });
  return all;
}

function roles({ cards, down, runs }: Column, faces: Board["faces"]): Role[] {
  const all = cards.slice(0, down).map((card): Role => (faces[card] ? "end" : "back"));
  runs.forEach((length, place) => {
    const inside = place === runs.length - 1 ? "movable" : "buried";
    for (let at = 0; at < length; at++) all.push(at && at < length - 1 ? inside : "end");
  });
  return all.fill("last", -1);
}

function height(cards: Role[], shown: Shown): number {
  return cards.reduce((sum, role) => sum + shown[role], 0);
}
