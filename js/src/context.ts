// What the parts of one view share.

import type { Memo } from "./dom";
import type { Layout } from "./layout";
import type { CardId } from "./transport/events";
import type { Link } from "./transport/link";
import type { CardPad, MenuGroup, Panel, Tone } from "./transport/protocol";

/** Cards in the player's hand, by pointer or keyboard, and the column that they would land on. */
export interface Hand {
  cards: CardId[];
  from: number;
  over: number | null;
  dragged: boolean;
}

export interface Context {
  readonly link: Link;
  readonly root: HTMLElement;
  /** Starts every element id in this view. */
  readonly prefix: string;
  readonly memo: Memo;
  layout: Layout;
  hand: Hand | null;
  /** The card under the pointer or with the focus. */
  pointed: CardId | null;
  /** A finger cannot hover, so while moves are explained its first tap only points. */
  tapped: CardId | null;
  menuOpen: boolean;
  /** The group that the open menu shows in place of its first items. */
  menuGroup: MenuGroup | null;
  /** Whether the banner at the end of the game has been put away. */
  bannerClosed: boolean;
  /** A sheet that needs no Python: the help, or text to be copied by hand. */
  ownSheet: "help" | { copy: string } | null;
  /** Python's sheet has been closed here, and Python has yet to confirm that. */
  sheetClosed: boolean;
  /** A remark of this view's own, shown until the next action. */
  note: { text: string; tone: Tone } | null;
  /** The ids of the panels that show only their titles. */
  readonly folded: Set<string>;
  /** What goes full screen. */
  readonly screen: Element;
  /** Whether the present press is the second half of a double-click. */
  isEcho: boolean;
  draw(): void;
  /** Shares out the room again, and draws. */
  fit(): void;
  /** Cheap enough for any frame of a drag, which a whole redraw is not. */
  drawDestinations(): void;
  shake(cards: CardId[]): void;
}

export function remark(context: Context, text: string, tone: Tone = "plain"): void {
  context.note = { text, tone };
  context.draw();
}

export function pythonSheet({ link, sheetClosed }: Context): Panel | null {
  return sheetClosed ? null : link.state.sheet;
}

export function shownPad(context: Context): CardPad | undefined {
  const blocks = context.ownSheet ? [] : (pythonSheet(context)?.blocks ?? []);
  return blocks.find((block) => block.type === "CardPad");
}

export function isCovered(context: Context): boolean {
  return Boolean(context.ownSheet || pythonSheet(context));
}

export function locate(context: Context, card: CardId | null) {
  for (const [at, column] of context.link.board.columns.entries()) {
    const index = card === null ? -1 : column.cards.indexOf(card);
    if (index < 0) continue;
    const cards = column.cards.slice(index);
    return { at, index, column, cards, movable: cards.length <= column.run };
  }
  return null;
}
