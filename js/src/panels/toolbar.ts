// The bar by the felt: actions, the score and clock, and the deal code.

import type { Context } from "../context";
import { type Child, h } from "../dom";
import { act, copy, openSheet, press, toggleFullScreen, toggleMenu } from "../input/actions";
import type { Link } from "../transport/link";
import type { Button } from "../transport/protocol";
import { buttonAttributes } from "./blocks";
import { type IconName, icon } from "./icons";

export function toolbar(context: Context): Child {
  const { memo, link } = context;
  const { state } = link;
  const event = (label: string, type: "undo" | "redo" | "hint", key: string, enabled: boolean) =>
    memo.get(type, [enabled], () =>
      tool(type, label, () => act(context, { type }), {
        title: `${label} (${key})`,
        "aria-keyshortcuts": key,
        "aria-disabled": !enabled && "true",
        "data-repeats": type !== "hint" && "",
      }),
    );
  const pythons = (button: Button) =>
    tool(button.icon, button.label, () => press(context, button), {
      key: button.id,
      ...buttonAttributes(button),
    });
  return [
    h(
      "div",
      { class: "sw-actions" },
      !(state.viewOnly || state.noUndo) && [
        event("Undo", "undo", "U", state.canUndo),
        event("Redo", "redo", "Y", state.canRedo),
        event("Hint", "hint", "H", state.status === "playing"),
      ],
      memo.get("toolbar", [state.toolbar], () => state.toolbar.map(pythons)),
    ),
    h(
      "div",
      { class: "sw-figures" },
      state.showsScore && figure("score", "Score", `${state.score}`),
      figure("moves", "Moves", `${state.moves}`),
      state.showsScore && figure("time", "Time", clockText(link)),
      memo.get("corner", [state.query, context.menuOpen], () => corner(context)),
    ),
  ];
}

function tool(name: IconName | null, label: string, onclick: () => unknown, more = {}): Child {
  const attributes = { key: name, type: "button", class: "sw-tool", onclick, ...more };
  return h("button", attributes, name && icon(name), h("span", {}, label));
}

function figure(name: string, label: string, value: string): Child {
  const attributes = { key: name, class: "sw-figure" };
  return h("div", attributes, h("span", {}, label), h("b", { class: `sw-${name}` }, value));
}

function corner(context: Context): Child {
  const { code } = context.link.state;
  const bare = (name: IconName, label: string, onclick: () => unknown, more = {}) =>
    tool(name, label, onclick, { class: `sw-tool sw-bare sw-${name}`, title: label, ...more });
  return [
    code && codeButton(context, code),
    h("span", { class: "sw-spacer" }),
    bare("help", "Help", () => openSheet(context, "help")),
    document.fullscreenEnabled &&
      bare("fullscreen", "Full screen", () => toggleFullScreen(context)),
    bare("more", "More", () => toggleMenu(context), { "aria-expanded": `${context.menuOpen}` }),
  ];
}

export function clockText({ state, receivedAt, health }: Link): string {
  const running = state.clock.running && health === "fine";
  const total = state.clock.seconds + (running ? (performance.now() - receivedAt) / 1000 : 0);
  const two = (value: number) => `${Math.floor(value % 60)}`.padStart(2, "0");
  const minutes = Math.floor(total / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`}:${two(total)}`;
}

function codeButton(context: Context, code: string): Child {
  const { link, query } = context.link.state;
  return h(
    "button",
    {
      key: "code",
      type: "button",
      class: "sw-figure sw-deal-code",
      title: link ? "Copy a link to this deal" : "Copy the deal code",
      onclick: () => copy(context, link ? `${link}?${query}` : code),
    },
    h("span", {}, "Deal ", icon("copy")),
    h("b", {}, code),
  );
}
