// The positions that drawing/slides.py puts in the page. Each is whole, so nothing here
// works out what a move does.

import type { Board, Column } from "../src/transport/predict";
import type { ArrowState, Place } from "../src/transport/protocol";

type WrittenArrow = [start: Place, end: Place, label: string, fault: boolean];
type WrittenSlide = [
  parent: number,
  title: string,
  piles: number[],
  deals: number,
  done: string,
  rings?: Place[],
  arrows?: WrittenArrow[],
];
interface Written {
  inks: Record<string, string>;
  piles: string[];
  slides: WrittenSlide[];
}

/** `faces` has "" for a card that is face down, and "??" for one that nobody has named. */
export interface Pile {
  faces: string[];
  down: number;
  runs: number[];
}

export interface Slide {
  number: number;
  parent: Slide | undefined;
  /** The main line first. */
  children: Slide[];
  title: string;
  piles: Pile[];
  deals: number;
  done: string;
  rings: Place[];
  arrows: ArrowState[];
}

const written: Written = JSON.parse(document.getElementById("boards")?.textContent ?? "");
const piles = written.piles.map((text): Pile => {
  const [down, ...runs] = text.split(" ");
  return {
    faces: [...Array(Number(down)).fill(""), ...(runs.join("").match(/../g) ?? [])],
    down: Number(down),
    runs: runs.map((run) => run.length / 2),
  };
});

export const inks = written.inks;
export const slides: Slide[] = [];

for (const [parent, title, named, deals, done, rings = [], arrows = []] of written.slides) {
  const slide = {
    number: slides.length,
    parent: slides[parent],
    children: [],
    title,
    piles: named.map((number) => piles[number] as Pile),
    deals,
    done,
    rings,
    arrows: arrows.map(([start, end, label, fault]) => ({ start, end, label, fault })),
  };
  slides[parent]?.children.push(slide);
  slides.push(slide);
}

/** In the shape that the table's own layout takes. It needs no card's name, so all have the id 0. */
export function boardOf({ piles, deals }: Slide): Board {
  const columns = piles.map(
    ({ faces, down, runs }): Column => ({
      cards: faces.map(() => 0),
      down,
      runs,
      run: runs.at(-1) ?? 0,
    }),
  );
  return {
    columns,
    stock: Array(deals).fill([]),
    done: [],
    faces: {},
    targets: {},
    canDeal: false,
  };
}
