// The deck's faces, as images. As inline drawings they would slow every frame that the page draws.

/** Put in by build.mjs, from drawing/deck.py. The id of each part is its name after an `@`. */
declare const ART: {
  parts: Record<string, string>;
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

const images = new Map<string, string>();

/** A CSS image. `symbol` is a card such as `TS`, or its bold face, `small-TS`. */
export function faceImage(symbol: string, colour: string): string {
  let image = images.get(symbol + colour);
  if (!image) {
    const needed = new Set([symbol]);
    for (const name of needed) {
      for (const [, used = ""] of ART.parts[name]?.matchAll(/"#@([^"]+)"/g) ?? []) needed.add(used);
    }
    const parts = [...needed].map((name) => ART.parts[name]).join("");
    const frame = `xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140" color="${colour}"`;
    const svg = `<svg ${frame}><defs>${parts}</defs><use href="#@${symbol}"/></svg>`;
    image = `url("data:image/svg+xml,${encodeURIComponent(svg.replaceAll("@", "Z_"))}")`;
    images.set(symbol + colour, image);
  }
  return image;
}

export function ink(face: string, fourColour: boolean): string {
  return (fourColour ? ART.fourInks : ART.inks)[face.charAt(1)] ?? "";
}

export function cardName(face: string | undefined): string {
  if (!face) return "Unknown card";
  return `${RANKS[face.charAt(0)] ?? face.charAt(0)} of ${SUITS[face.charAt(1)]}`;
}
