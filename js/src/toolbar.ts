// The bar above the felt: actions, the score and clock, the deal code, and the menu.

import { act, copy, openSheet, press, toggleFullScreen, toggleMenu } from "./actions";
import type { Context } from "./context";
import { type Child, classes, h } from "./dom";
import { icon } from "./icons";
import type { Link } from "./link";
import type { Button } from "./protocol";

export function toolbar(context: Context): Child {
  const { state } = context.link;
  const tool = (label: string, onclick: () => unknown, more = {}) =>
    h(
      "button",
      { key: label, type: "button", class: "sw-tool", onclick, ...more },
      icon(label),
      h("span", {}, label),
    );
  const event = (label: string, type: "undo" | "redo" | "hint", key: string, enabled: boolean) =>
    tool(label, () => act(context, { type }), {
      title: `${label} (${key})`,
      "aria-keyshortcuts": key,
      "aria-disabled": !enabled && "true",
    });
  const bare = (label: string, onclick: () => unknown, name = "", more = {}) =>
    tool(label, onclick, { class: `sw-tool sw-bare ${name}`, title: label, ...more });
  const figure = (name: string, value: string) =>
    h(
      "div",
      { key: name, class: "sw-figure" },
      h("span", {}, name),
      h("b", { class: `sw-${name.toLowerCase()}` }, value),
    );
  return [
    h(
      "div",
      { class: "sw-actions" },
      !state.viewOnly && [
        event("Undo", "undo", "U", state.canUndo),
        event("Redo", "redo", "Y", state.canRedo),
        event("Hint", "hint", "H", state.status === "playing"),
      ],
      state.toolbar.map((button) =>
        tool(button.label, () => press(context, button), { key: button.id, ...traits(button) }),
      ),
    ),
    h(
      "div",
      { class: "sw-figures" },
      state.scored && figure("Score", `${state.score}`),
      figure("Moves", `${state.moves}`),
      state.scored && figure("Time", clockText(context.link)),
      state.code && codeButton(context, state.code),
      h("span", { class: "sw-spacer" }),
      bare("Help", () => openSheet(context, "help"), "sw-help"),
      document.fullscreenEnabled && bare("Full screen", () => toggleFullScreen(context)),
      bare("More", () => toggleMenu(context), "sw-more", {
        "aria-expanded": `${context.menuOpen}`,
      }),
    ),
    context.menuOpen && menu(context),
  ];
}

export function traits(button: Button) {
  return {
    title: button.title || null,
    "aria-pressed": button.pressed === null ? null : `${button.pressed}`,
    "aria-disabled": !button.action && !button.copy && "true",
  };
}

export function clockText({ state, receivedAt, health }: Link): string {
  const running = state.clock.running && health === "fine";
  const total = state.clock.seconds + (running ? (performance.now() - receivedAt) / 1000 : 0);
  const two = (value: number) => `${Math.floor(value % 60)}`.padStart(2, "0");
  const minutes = Math.floor(total / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`}:${two(total)}`;
}

function codeButton(context: Context, code: string): Child {
  const { link } = context.link.state;
  return h(
    "button",
    {
      key: "code",
      type: "button",
      class: "sw-figure sw-deal-code",
      title: link ? "Copy a link to this deal" : "Copy the deal code",
      onclick: () => copy(context, link ? `${link}?p=${code}` : code),
    },
    h("span", {}, "Deal ", icon("Copy")),
    h("b", {}, code),
  );
}

function menu(context: Context): Child {
  const items = context.link.state.menu.map((button) =>
    h(
      "button",
      {
        key: button.id,
        type: "button",
        class: classes(button.pressed !== null && "sw-check"),
        onclick: () => press(context, button),
        ...traits(button),
      },
      button.label,
    ),
  );
  const style = `max-height:${context.layout.height}px`;
  return h(
    "div",
    { key: "menu", class: "sw-menu", role: "group", "aria-label": "More", style },
    items,
    h(
      "button",
      { key: "help", type: "button", onclick: () => openSheet(context, "help") },
      "How to play",
    ),
  );
}
