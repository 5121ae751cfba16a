// The cards in the columns. They glide by the difference between two pictures, whatever the move.

import { type Child, classes, element, h, patch } from "../src/dom";
import { inks } from "./data";

export interface Point {
  x: number;
  y: number;
}

export interface Pose extends Point {
  face: string;
  look: string;
}

interface Card {
  node: HTMLElement;
  face: string;
}

const IN_FLIGHT = 200;
/** A little longer than the transition in cards.css. */
const FLIGHT_MS = 280;

/** The ids are those of drawing/picture.py. */
export function sides(face: string, bold: boolean): Child {
  const href = `#_${bold ? "small-" : ""}${face}`;
  const drawing =
    face === "??"
      ? [
          h("use", { href: "#_paper" }),
          h("text", { x: 9, y: bold ? 42 : 25, "font-size": bold ? 44 : 26 }, "?"),
          h("text", { x: 30, y: 110, "font-size": 70 }, "?"),
        ]
      : h("use", { href, color: inks[face.charAt(1)] });
  return [
    h("div", { class: "sw-back" }),
    h("div", { class: "sw-front" }, face && h("svg", { viewBox: "0 0 100 140" }, drawing)),
  ];
}

export class Cards {
  private piles: Card[][] = [];

  constructor(private layer: HTMLElement) {}

  /** Cards that are new come from `source`, and those that are gone go to `sink`. */
  draw(piles: Pose[][], bold: boolean, source?: Point, sink?: Point): void {
    const kept = piles.map((poses, at) => this.piles[at]?.splice(0, this.shared(at, poses)) ?? []);
    const loose = this.piles.flat();
    const taken = (pose: Pose): Card => {
      const found = loose.findIndex(({ face }) => face === pose.face);
      return (found >= 0 && loose.splice(found, 1)[0]) || this.made(source ?? pose);
    };
    this.piles = piles.map((poses, at) => poses.map((pose, i) => kept[at]?.[i] ?? taken(pose)));
    if (source) this.layer.getBoundingClientRect(); // new cards must lie there before they glide
    piles.forEach((poses, at) => {
      poses.forEach((pose, index) => {
        const card = this.piles[at]?.[index] as Card;
        card.face = pose.face;
        card.node.className = classes("sw-card", pose.face && "sw-up", pose.look);
        card.node.style.zIndex = `${index + (kept[at]?.[index] ? 1 : IN_FLIGHT)}`;
        place(card.node, pose);
        patch(card.node, sides(pose.face, bold));
      });
    });
    for (const { node } of loose) {
      if (sink) {
        node.className += " leaving";
        place(node, sink);
        setTimeout(() => node.remove(), FLIGHT_MS);
      } else node.remove();
    }
  }

  /** How many cards of a column stay where they are, though they may turn. */
  private shared(at: number, poses: Pose[]): number {
    const old = this.piles[at] ?? [];
    const differs = old.findIndex(({ face }, index) => {
      const now = poses[index]?.face;
      return now === undefined || (face && now && face !== now);
    });
    return differs < 0 ? old.length : differs;
  }

  private made(at: Point): Card {
    const node = element(this.layer, "sw-card");
    place(node, at);
    return { node, face: "" };
  }
}

function place(node: HTMLElement, { x, y }: Point): void {
  node.style.transform = `translate(${x}px,${y}px)`;
}
