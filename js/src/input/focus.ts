// Keeps the keyboard on the table through redraws. Lost focus would arm the notebook's keys.

import { focus, focusedIn } from "../dom";
import { cardOf, columnOf, hitboxIn } from "./hitboxes";

export class FocusKeeper {
  private sheet: string | undefined;
  private beforeSheet: FocusPlace | undefined;

  constructor(private root: HTMLElement) {}

  /** Runs `redraw`, after which `sheet` is the id of the open sheet, if any. */
  around(redraw: () => void, sheet: string | undefined): void {
    const { root } = this;
    const active = focusedIn(root);
    const place = active && placeOf(active);
    const changed = sheet !== this.sheet;
    if (changed && this.sheet === undefined) this.beforeSheet = place ?? undefined;
    this.sheet = sheet;
    redraw();
    if (!place) return;
    if (changed && sheet === undefined) this.restore(this.beforeSheet);
    else if (sheet !== undefined && (changed || !focusedIn(root))) {
      const first = (selector: string) => root.querySelector(`.sw-sheet ${selector}`);
      focus(
        first(".sw-primary") ??
          first(".sw-sheet-body > :first-child :is(input, textarea)") ??
          first("textarea") ??
          first(".sw-sheet-body"),
      );
    } else if (focusedIn(root) !== active) this.restore(place);
  }

  /** After a deal, say, the focus goes on to the card that can now be played. */
  leaveCoveredCard(): void {
    const active = focusedIn(this.root);
    if (active?.matches("[data-card]:not(.sw-movable)"))
      focus(hitboxIn(this.root, columnOf(active)));
  }

  private restore(place: FocusPlace | undefined): void {
    const { root } = this;
    const panel = place?.panel?.isConnected ? place.panel : null;
    const candidates = [
      place?.node,
      root.querySelector(`[data-card="${place?.card}"]`),
      place?.node.matches(".sw-hitbox") ? hitboxIn(root, place.column) : null,
      panel?.querySelector(".sw-primary, .sw-move-list") ?? panel?.querySelector(".sw-button"),
      root,
    ];
    for (const candidate of candidates) {
      focus(candidate);
      if (focusedIn(root)) return;
    }
  }
}

type FocusPlace = ReturnType<typeof placeOf>;

function placeOf(node: HTMLElement) {
  return { node, card: cardOf(node), column: columnOf(node), panel: node.closest(".sw-panel") };
}
