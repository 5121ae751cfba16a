// Puts a state together from the whole and the patch, as spider_widget/widget/protocol.py says.

import type { State } from "./protocol";

type Patch = [] | [unknown] | { [field: string]: Patch };
type Piece = [index: number, countOrPatch: number | Patch];

export class Patched {
  private text = "";
  private whole!: State;

  /** `missed` is called if a patch comes for a whole that never did. */
  constructor(private missed: () => void) {}

  state(wholeText: string, patchText: string): State {
    if (wholeText !== this.text) [this.text, this.whole] = [wholeText, JSON.parse(wholeText)];
    const { base, patch } = JSON.parse(patchText || "{}");
    if (base > this.whole.revision) this.missed();
    return base === this.whole.revision ? (applied(this.whole, patch) as State) : this.whole;
  }
}

/** The parts that are not changed stay the same objects. */
export function applied(old: unknown, patch: Patch): unknown {
  if (Array.isArray(patch)) return patch[0];
  if (Array.isArray(old)) {
    return (patch.pieces as unknown as Piece[]).flatMap(([index, then]) =>
      typeof then === "number" ? old.slice(index, index + then) : [applied(old[index], then)],
    );
  }
  const fields = { ...(old as Record<string, unknown>) };
  for (const [name, change] of Object.entries(patch)) {
    fields[name] = applied(fields[name], change);
    if (fields[name] === undefined) delete fields[name];
  }
  return fields;
}
