// What the player can do, whichever way they ask for it.

import { type Context, type Hand, isCovered, locate, remark, shownPad } from "../context";
import { focus, focusedIn } from "../dom";
import type { Action, CardId } from "../transport/events";
import type { Guess } from "../transport/predict";
import type { Button, MenuGroup } from "../transport/protocol";
import { dropDrafts, fields, keepDrafts } from "./drafts";

const DRAFT_KEPT = "What you typed is not saved. Open that box again to go on with it.";

export function act(context: Context, action: Action, guess?: Guess, base?: number): void {
  const stale = context.note || context.hand || context.menuOpen;
  context.note = context.hand = null;
  context.menuOpen = false;
  const shown = context.link.state.viewOnly ? undefined : guess;
  context.link.send(action, shown, base);
  if (stale && !shown) context.draw();
}

/** Python chooses the column; its first target is shown meanwhile. */
export function playCard(context: Context, card: CardId, base?: number): void {
  const { board } = context.link;
  const found = locate(context, card);
  if (!found) return;
  const { cards, at: from } = found;
  const to = board.targets[card]?.[0];
  if (to === undefined && board === context.link.state.board) context.shake(cards);
  act(context, { type: "move", cards, from }, to === undefined ? undefined : { cards, to }, base);
}

/** A move that is not `expected` to be legal is sent all the same, to learn why not. */
export function moveTo(context: Context, hand: Hand, to: number, expected = true): void {
  const { cards, from } = hand;
  const onto = context.link.board.columns[to]?.cards.at(-1) ?? null;
  act(context, { type: "move", cards, from, to, onto }, expected ? { cards, to } : undefined);
}

export function deal(context: Context, base?: number): void {
  const { canDeal, stock } = context.link.board;
  if (!canDeal) context.shake(stock[0] ?? []);
  act(context, { type: "deal" }, canDeal ? "deal" : undefined, base);
}

export function press(context: Context, button: Button): void {
  if (button.copy === true) copyFromPython(context, button);
  else if (button.copy && button.file) download(context, button.copy, button.file);
  else if (button.copy) copy(context, button.copy);
  if (!button.action) return;
  const typed = button.reads ? { value: fields(context)[0]?.value ?? "" } : {};
  dropDrafts(context);
  act(context, { type: "press", id: `${button.id}:action`, ...typed });
}

/** While Finish is playing its moves, any press skips to the end. Returns whether this one did. */
export function skipToEnd(context: Context): boolean {
  const skip = context.link.state.offers.find(({ id }) => id === "offers/skip");
  if (!skip || isCovered(context)) return false;
  press(context, skip);
  return true;
}

/** Safari allows a write only during the press, so it begins now, with a promise of the text. */
async function copyFromPython(context: Context, button: Button): Promise<void> {
  act(context, { type: "press", id: `${button.id}:copy` });
  const text = copiedText(context);
  const writing = writeWhenKnown(text);
  writing.catch(() => {}); // `copy` deals with a refusal
  const known = await text.catch(() => null);
  if (known !== null) copy(context, known, writing);
}

/** Rejects if Python answers without a text, or the player has left the table by then. */
function copiedText({ link, root }: Context): Promise<string> {
  const asked = link.state;
  return new Promise((resolve, reject) => {
    const changed = () => {
      const { copied } = link.state;
      const isAnswer = link.state !== asked && copied?.client === link.client;
      if (!isAnswer && !link.settled && link.health !== "dead") return;
      stop();
      if (isAnswer && focusedIn(root)) resolve(copied.text);
      else reject(new Error("there is nothing to copy"));
    };
    const stop = link.listen(changed, () => {});
  });
}

async function writeWhenKnown(text: Promise<string>): Promise<void> {
  const type = "text/plain";
  const content = text.then((known) => new Blob([known], { type }));
  content.catch(() => {}); // a browser that refuses the write never looks at it
  try {
    await navigator.clipboard.write([new ClipboardItem({ [type]: content })]);
  } catch {
    // Firefox before 127 has no ClipboardItem.
    await navigator.clipboard.writeText(await text);
  }
}

/** `writing` is the write to the clipboard, if that has begun. */
export async function copy(context: Context, text: string, writing?: Promise<void>): Promise<void> {
  context.menuOpen = false;
  try {
    await (writing ?? navigator.clipboard.writeText(text));
    remark(context, text.includes("\n") ? "Copied." : `Copied ${text}`, "good");
  } catch {
    // Pages without HTTPS have no clipboard.
    openSheet(context, { copy: text });
  }
}

function download(context: Context, text: string, name: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  remark(context, `Saved as ${name}`, "good");
}

export function openSheet(context: Context, sheet: Context["ownSheet"]): void {
  context.ownSheet = sheet;
  context.menuOpen = false;
  context.draw();
}

export function closeSheet(context: Context): void {
  if (!context.ownSheet) {
    const hasDraft = keepDrafts(context);
    context.sheetClosed = true;
    act(context, { type: "press", id: `${context.link.state.sheet?.id}:close` });
    if (hasDraft) context.note = { text: DRAFT_KEPT, tone: "warning" };
  }
  openSheet(context, null);
}

/** A click beside a sheet is often a slip. */
export function clickBesideSheet(context: Context): void {
  if (shownPad(context)) return;
  if (!keepDrafts(context)) closeSheet(context);
  else {
    remark(context, "What you typed is not saved yet.", "warning");
    focus(fields(context)[0]);
  }
}

export function closeTopmost(context: Context): void {
  if (isCovered(context)) closeSheet(context);
  else if (context.menuOpen) toggleMenu(context);
}

/** The button that leaves a lesson, a review or a replay. */
function wayBack({ link }: Context): Button | undefined {
  return link.state.toolbar.find(({ icon }) => icon === "back");
}

/** How many times `goBack` is needed to reach the player's game. */
export function layers(context: Context): number {
  const way = wayBack(context);
  // Any other button leads back to a review or a sheet, which is a layer too.
  const modes = way ? (way.id === "toolbar/leave" ? 1 : 2) : 0;
  return modes + Number(isCovered(context) || context.menuOpen);
}

export function goBack(context: Context): void {
  const way = wayBack(context);
  if (isCovered(context) || context.menuOpen) closeTopmost(context);
  else if (way) press(context, way);
}

export function toggleMenu(context: Context): void {
  context.menuOpen = !context.menuOpen;
  context.menuGroup = null;
  context.draw();
  focus(context.root.querySelector(context.menuOpen ? ".sw-menu button" : ".sw-more"));
}

export function turnMenuTo(context: Context, group: MenuGroup | null): void {
  // Were the focus on an item that goes, the menu would close.
  focus(context.root.querySelector(`[data-group="${group ?? context.menuGroup}"]`));
  context.menuGroup = group;
  context.draw();
}

export async function toggleFullScreen(context: Context): Promise<void> {
  const focused = focusedIn(context.root);
  try {
    if (context.screen.matches(":fullscreen")) await document.exitFullscreen();
    else await context.screen.requestFullscreen();
    focus(focused);
  } catch {
    remark(context, "This browser does not allow full screen here.", "bad");
  }
}
