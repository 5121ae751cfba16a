// The deck's drawings. Each view has its own copy: a notebook may detach any other output.

import { element } from "../dom";

/** Put in by build.mjs. Every id in the sprite starts with `Z_`. */
declare const ART: {
  sprite: string;
  inks: Record<string, string>;
  fourInks: Record<string, string>;
};

const RANKS: Record<string, string> = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
export const SUITS: Record<string, string> = {
  S: "spades",
  H: "hearts",
  D: "diamonds",
  C: "clubs",
};

export function addSprite(root: Element, prefix: string): void {
  const sprite = element(root, "sw-sprite", "svg");
  sprite.setAttribute("aria-hidden", "true");
  sprite.innerHTML = `<defs>${ART.sprite.replaceAll("Z_", prefix)}</defs>`;
}

export function ink(face: string, fourColour: boolean): string {
  return (fourColour ? ART.fourInks : ART.inks)[face.charAt(1)] ?? "";
}

export function cardName(face: string | undefined): string {
  if (!face) return "Unknown card";
  return `${RANKS[face.charAt(0)] ?? face.charAt(0)} of ${SUITS[face.charAt(1)]}`;
}
