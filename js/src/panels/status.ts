// What the table says, beside the stock, and what a screen reader is told.

import { cardName } from "../board/art";
import { type Context, isCovered } from "../context";
import { type Child, classes, h } from "../dom";
import { COLUMN_NAMES } from "../layout";
import { isTouchScreen } from "../surroundings";
import type { Health, Link } from "../transport/link";
import type { Tone } from "../transport/protocol";
import { button } from "./blocks";

const KEYLESS = "Click the table to give it the keyboard";

const TROUBLE: Record<Health, string> = {
  fine: "",
  busy: "The kernel is busy. Your moves are kept, and will be played when it is free.",
  silent:
    "The kernel is not answering. If a cell is running, wait or interrupt it; " +
    "otherwise run this cell again.",
  dead: "The kernel has stopped or restarted. Run this cell again to go on.",
};

/** A page of its own has no kernel and no cell. */
const PAGE_TROUBLE: Record<Health, string> = {
  fine: "",
  busy: "Still working. Your moves are kept.",
  silent: "The game is not answering. Wait, or reload the page.",
  dead: "The game has stopped. Reload the page to go on.",
};

interface Line {
  lead?: string;
  text: string;
  tone: Tone;
  /** It comes and goes with the pointer, so it must not move the cards. */
  passing?: boolean;
}

export function trouble({ state, health }: Link): string {
  return (state.link ? PAGE_TROUBLE : TROUBLE)[health];
}

export function statusLine(context: Context): Child {
  const { link } = context;
  const { offers } = link.state;
  const line = isCovered(context) ? null : (urgentLine(context) ?? idleLine(context));
  const warning = trouble(link) || link.state.warning;
  return [
    warning && h("div", { key: "warning", class: "sw-trouble", role: "alert" }, warning),
    h(
      "div",
      { class: classes("sw-line", line && (line.passing ? "sw-passing" : "sw-said")) },
      h(
        "p",
        { class: `sw-${line?.tone ?? "plain"}` },
        line?.lead && h("b", {}, `${line.lead} `),
        line?.text,
      ),
      offers.map((offer) => button(context, offer)),
    ),
    keylessNote(context),
  ];
}

/** The style sheet shows it while the focus is elsewhere: here if there is room, else lower down. */
export function keylessNote({ link }: Context): Child {
  return !link.state.viewOnly && h("p", { key: "keyless", class: "sw-keyless" }, KEYLESS);
}

/** Changes whenever there is something new that the player must see. */
export function urgency({ link, note }: Context): string {
  const { message, hint, warning } = link.state;
  return [trouble(link), warning, note?.text, message?.serial, hint?.reason].join("");
}

/** Changes of `key` are spoken, so the same words can be said twice. */
export function speech(context: Context): { key: string; text: string } {
  const { state } = context.link;
  const line = urgentLine(context);
  const text = line ? `${line.lead ?? ""} ${line.text}` : state.announcement;
  return { key: `${state.game} ${state.message?.serial}`, text };
}

function urgentLine(context: Context): Line | null {
  const { hand, note, link } = context;
  const { hint, message } = link.state;
  if (note) return note;
  if (hand && hand.over !== null) {
    const why = explanation(context, hand.cards[0], hand.over);
    const last = link.board.columns[hand.over]?.cards.at(-1);
    const place = last === undefined ? "empty" : `on the ${cardName(link.board.faces[last])}`;
    const choice = `To column ${COLUMN_NAMES[hand.over]}, ${place}. Enter plays it.`;
    if (why || !hand.dragged) return { text: why ?? choice, tone: "plain", passing: true };
  }
  if (message) return message;
  if (!hint) return null;
  const [place, count] = hint.place;
  return { lead: `${hint.kind} (${place} of ${count}).`, text: hint.reason, tone: "plain" };
}

function idleLine(context: Context): Line | null {
  const { pointed, link } = context;
  const { marks, moves, status, scored, viewOnly, offers } = link.state;
  const why = explanation(context, pointed, link.board.targets[pointed ?? -1]?.[0]);
  const again = pointed === context.tapped ? " Tap again to play it." : "";
  if (why) return { text: why + again, tone: "plain", passing: true };
  if (marks.caption) return { text: marks.caption, tone: "strong" };
  if (offers.length > 0) return { text: "The rest is plain.", tone: "plain" };
  if (moves > 0 || status !== "playing" || !scored || viewOnly) return null;
  const press = isTouchScreen() ? "tap" : "click";
  return { text: `Drag a card onto one a rank higher, or just ${press} it.`, tone: "quiet" };
}

function explanation({ link }: Context, card?: number | null, to?: number): string | undefined {
  return link.board === link.state.board ? link.state.explanations?.[`${card}:${to}`] : undefined;
}
