// Draws the panels and sheets that Python describes.

import type { Context } from "../context";
import { type Child, classes, h } from "../dom";
import { act, press } from "../input/actions";
import { draftOf, dropDrafts, keepDrafts } from "../input/drafts";
import { isTouchScreen } from "../surroundings";
import type { Bar, Block, Button, CardPad, Field, Grid, Panel, Text } from "../transport/protocol";
import { chart } from "./chart";
import { icon } from "./icons";
import { moveList } from "./move-list";

export function blocks(context: Context, list: Block[]): Child {
  return list.map((block) => {
    switch (block.type) {
      case "Text":
        return h("p", { class: `sw-${block.tone}` }, block.text);
      case "Row":
        return h(
          "div",
          {
            key: `row ${block.buttons[0]?.id}`,
            class: "sw-row",
            role: block.label ? "group" : null,
            "aria-label": block.label || null,
          },
          block.label && h("span", { class: "sw-label" }, block.label),
          block.buttons.map((each) => button(context, each)),
        );
      case "Field":
        return field(context, block);
      case "Bar":
        return bar(block);
      case "Grid":
        return grid(context, block);
      case "Chart":
        return chart(context, block);
      case "Picture":
        return h("img", {
          class: "sw-picture",
          alt: block.label,
          src: `data:image/svg+xml,${encodeURIComponent(block.svg)}`,
        });
      case "CardPad":
        return cardPad(context, block);
      default:
        return moveList(context, block);
    }
  });
}

export function panel(context: Context, { id, title, blocks: list, close }: Panel): Child {
  const closing = close && (() => act(context, { type: "press", id: `${id}:close` }));
  const isOpen = !context.folded.has(id);
  const grows = isOpen && list.some((block) => block.type === "MoveList");
  const onclick = () => {
    if (!context.folded.delete(id)) context.folded.add(id);
    context.fit();
  };
  const attributes = { type: "button", class: "sw-fold", "aria-expanded": `${isOpen}`, onclick };
  const fold = h("button", attributes, icon("forward"), h("span", {}, title));
  return h(
    "div",
    {
      key: id,
      class: classes("sw-panel", grows && "sw-grows"),
      role: "group",
      "aria-label": title,
    },
    titleBar(title, closing, fold),
    isOpen && blocks(context, list),
  );
}

export function titleBar(title: string, close: (() => unknown) | null, heading?: Child): Child {
  const closing = close && closeButton(title, close);
  return h("div", { key: "title", class: "sw-title" }, heading ?? h("span", {}, title), closing);
}

export function closeButton(what: string, onclick: () => unknown): Child {
  const attributes = { type: "button", class: "sw-tool sw-bare", "aria-label": `Close ${what}` };
  return h("button", { ...attributes, onclick }, icon("close"));
}

export function bar({ label, fraction }: Bar): Child {
  const percent = fraction === null ? null : Math.round(fraction * 100);
  return h(
    "div",
    { key: "progress", class: "sw-progress" },
    h("span", {}, label),
    h(
      "div",
      { class: "sw-bar", role: "progressbar", "aria-label": label, "aria-valuenow": percent },
      h("div", percent === null ? { class: "sw-endless" } : { style: `width:${percent}%` }),
    ),
  );
}

export function buttonAttributes(button: Button) {
  return {
    title: button.title || null,
    "aria-pressed": button.pressed === null ? null : `${button.pressed}`,
    "aria-disabled": !button.action && !button.copy && "true",
    "data-repeats": button.repeats && "",
  };
}

export function button(context: Context, each: Button): Child {
  return h(
    "button",
    {
      key: each.id,
      type: "button",
      class: classes("sw-button", each.primary && "sw-primary", each.icon && "sw-step"),
      "aria-label": each.icon && each.label,
      onclick: () => press(context, each),
      ...buttonAttributes(each),
    },
    each.icon ? icon(each.icon) : each.label,
  );
}

function cardPad(context: Context, { id, question, entered, ranks, suits }: CardPad): Child {
  const keys = (name: string, buttons: Button[]) =>
    buttons.length > 0 &&
    h(
      "div",
      { class: `sw-pad-${name.toLowerCase()}`, role: "group", "aria-label": name },
      buttons.map((each) => button(context, each)),
    );
  const places = entered.map(([column, label]) =>
    h(
      "div",
      { class: classes(label.endsWith("?") && "sw-asked", /[♥♦]/.test(label) && "sw-bad") },
      h("small", {}, column),
      label,
    ),
  );
  const typing = `You can type it too, as in 7${suits.length ? "H" : ""}; T or 0 is a ten.`;
  return h(
    "div",
    { key: id, class: "sw-pad" },
    places.length > 0 && h("div", { class: "sw-pad-entered" }, places),
    h("p", { class: "sw-strong" }, question),
    keys("Rank", ranks),
    keys("Suit", suits),
    !isTouchScreen() && h("p", { class: "sw-quiet" }, typing),
  );
}

function field(context: Context, each: Field): Child {
  const onsubmit = (event: SubmitEvent) => {
    event.preventDefault();
    const box = (event.target as HTMLFormElement).elements[0] as HTMLInputElement;
    dropDrafts(context);
    act(context, { type: "press", id: `${each.id}:action`, value: box.value });
  };
  const common = {
    placeholder: each.placeholder || null,
    autocomplete: "off",
    spellcheck: "false",
    "data-field": each.id,
    "data-given": each.value,
    // JupyterLab's own menu has no Paste.
    "data-jp-suppress-context-menu": "",
    oninput: () => keepDrafts(context),
  };
  const value = draftOf(context, each.id) ?? each.value;
  return h(
    "form",
    { key: each.id, class: "sw-field", onsubmit },
    h(
      "label",
      {},
      h("span", { class: "sw-label" }, each.label),
      each.lines > 1
        ? h("textarea", { ...common, rows: each.lines }, value)
        : h("input", { ...common, type: "text", value }),
    ),
    h("button", { type: "submit", class: "sw-button" }, each.button),
  );
}

function grid(context: Context, { id, label, head, rows, dense }: Grid): Child {
  const cell = (content: string | Text | Button, place: number) =>
    h(
      place ? "td" : "th",
      { scope: !place && "row" },
      typeof content === "string"
        ? content
        : content.type === "Text"
          ? blocks(context, [content])
          : button(context, content),
    );
  const heads = head.map((text) => h(text ? "th" : "td", { scope: text ? "col" : null }, text));
  return h(
    "div",
    {
      key: id,
      class: classes("sw-grid", dense && "sw-dense"),
      role: "group",
      "aria-label": label,
      tabindex: 0,
    },
    h(
      "table",
      {},
      head.length > 0 && h("thead", {}, h("tr", {}, heads)),
      h(
        "tbody",
        {},
        rows.map((row) => h("tr", {}, row.map(cell))),
      ),
    ),
  );
}
