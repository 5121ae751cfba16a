// The positions that drawing/pages/boards.py puts in the page. Each is whole, so nothing here
// works out what a move does.

import type { Board, Column } from "../src/transport/predict";
import type { ArrowState, Place } from "../src/transport/protocol";

type WrittenArrow = [start: Place, end: Place, label: string, fault: boolean];
type WrittenEntry = [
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
  entries: WrittenEntry[];
}

/** `faces` has "" for a card that is face down, and "??" for one that nobody has named. */
export interface Pile {
  faces: string[];
  down: number;
  runs: number[];
}

export interface Entry {
  number: number;
  parent: Entry | undefined;
  /** The main line first. */
  children: Entry[];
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
export const entries: Entry[] = [];

for (const [parent, title, named, deals, done, rings = [], arrows = []] of written.entries) {
  const entry = {
    number: entries.length,
    parent: entries[parent],
    children: [],
    title,
    piles: named.map((number) => piles[number] as Pile),
    deals,
    done,
    rings,
    arrows: arrows.map(([start, end, label, fault]) => ({ start, end, label, fault })),
  };
  entries[parent]?.children.push(entry);
  entries.push(entry);
}

/** In the shape that the table's own layout takes. It needs no card's name, so all have the id 0. */
export function boardOf({ piles, deals }: Entry): Board {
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
