// A sheet, the banner at the end of a game, and confetti.

import { reducedMotion } from "../board/cards";
import { type Context, pythonSheet } from "../context";
import { type Child, element, h } from "../dom";
import { clickBesideSheet, closeSheet } from "../input/actions";
import { blocks, closeButton, titleBar } from "./blocks";
import { help } from "./help";
import { trouble } from "./status";

const CONFETTI = ["#ffd35c", "#ff7a85", "#7cd4ff", "#ffffff", "#a5f0a0"];

export function shownSheet(context: Context): { id: string; title: string } | null {
  if (context.ownSheet === "help") return { id: "help", title: "How to play" };
  return context.ownSheet ? { id: "copy", title: "Copy this text" } : pythonSheet(context);
}

export function sheet(context: Context): Child {
  const shown = shownSheet(context);
  if (!shown) return null;
  const { id, title } = shown;
  const onclick = (event: MouseEvent) => {
    if (event.target === event.currentTarget) clickBesideSheet(context);
  };
  const { link, note, ownSheet } = context;
  const warning = trouble(link) && { text: trouble(link), tone: "warning" };
  const said = warning || note || (ownSheet ? null : link.state.message);
  return h(
    "div",
    { key: id, class: "sw-backdrop", onclick },
    h(
      "div",
      { class: "sw-sheet", role: "dialog", "aria-label": title },
      titleBar(title, () => closeSheet(context)),
      h("div", { class: "sw-sheet-body", role: "group", tabindex: 0 }, sheetBody(context)),
      said && h("p", { class: `sw-sheet-note sw-${said.tone}` }, said.text),
    ),
  );
}

function sheetBody(context: Context): Child {
  const { ownSheet, link } = context;
  if (ownSheet === "help") return help(link.state.link);
  if (!ownSheet) return blocks(context, link.state.sheet?.blocks ?? []);
  const onfocus = (event: FocusEvent) => (event.target as HTMLTextAreaElement).select();
  const attributes = { readonly: "", rows: 6, "aria-label": "Text to copy", onfocus };
  return h("textarea", attributes, ownSheet.copy);
}

export function ending(context: Context): Child {
  const { ending: content, status } = context.link.state;
  if (content.length === 0 || context.bannerClosed) return null;
  const close = () => {
    context.bannerClosed = true;
    context.draw();
  };
  return h(
    "div",
    {
      key: status,
      class: `sw-ending sw-${status}`,
      role: "group",
      "aria-label": "End of the game",
    },
    blocks(context, content),
    closeButton("the banner", close),
  );
}

export function celebrate(layer: Element, { layout }: Context): void {
  if (reducedMotion()) return;
  for (let count = 0; count < 70; count++) {
    const piece = element(layer, "sw-confetti");
    piece.style.background = CONFETTI[count % CONFETTI.length] ?? "";
    const x = Math.random() * layout.width;
    const spin = `rotate3d(${Math.random()},${Math.random()},0.4,`;
    const fall = [
      `translate(${x}px,-20px) ${spin}0deg)`,
      `translate(${x + Math.random() * 160 - 80}px,${layout.height + 20}px) ${spin}1400deg)`,
    ];
    const timing = { duration: 2200 + Math.random() * 1600, delay: 400 + Math.random() * 1500 };
    piece.animate({ transform: fall }, { ...timing, fill: "both" }).onfinish = () => piece.remove();
  }
}
