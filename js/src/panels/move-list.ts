// The study board's moves: the main line, with variations indented where they branch.

import type { Context } from "../context";
import { type Child, classes, h } from "../dom";
import { act } from "../input/actions";
import type { ListedMove, MoveList } from "../transport/protocol";

const NAVIGATION_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"];
const DEEPEST_INDENT = 6;

export function moveList(context: Context, { id, entries, current }: MoveList): Child {
  const optionId = (node: number) => `${context.prefix}move-${node}`;
  const option = (entry: ListedMove) =>
    context.memo.get(`move ${entry.node}`, [entry, entry.node === current], () => drawn(entry));
  const drawn = (entry: ListedMove) =>
    h(
      "span",
      {
        key: entry.node,
        id: optionId(entry.node),
        class: "sw-move",
        role: "option",
        "aria-selected": `${entry.node === current}`,
        onclick: () => act(context, { type: "press", id: `${id}:action`, value: entry.node }),
      },
      h(
        "span",
        { class: classes("sw-notation", entry.grade && `sw-${entry.tone}`) },
        entry.label + entry.grade,
      ),
      entry.bookmark && h("span", { class: "sw-bookmark" }, entry.bookmark),
      entry.comment && h("span", { class: "sw-comment" }, entry.comment),
    );
  const lines: ListedMove[][] = [];
  for (const entry of entries) {
    const line = lines.at(-1);
    if (line && !entry.opens && line[0]?.level === entry.level) line.push(entry);
    else lines.push([entry]);
  }
  return h(
    "div",
    {
      key: "moves",
      class: "sw-move-list",
      role: "listbox",
      tabindex: 0,
      "aria-label": "Moves",
      "aria-activedescendant": optionId(current),
      onkeydown(event: KeyboardEvent) {
        if (!NAVIGATION_KEYS.includes(event.key)) return;
        event.preventDefault();
        act(context, { type: "press", id: `${id}:navigate`, value: event.key });
      },
    },
    lines.map((line) => {
      const level = Math.min(line[0]?.level ?? 0, DEEPEST_INDENT);
      const style = level > 0 && `margin-left:${level * 10 - 4}px`;
      return h("div", { class: level > 0 && "sw-variation", style }, line.map(option));
    }),
  );
}

/** Scrolls the list alone: `scrollIntoView` would move the notebook too. */
export function showCurrentMove(root: Element): void {
  const list = root.querySelector<HTMLElement>(".sw-move-list");
  const move = list?.querySelector<HTMLElement>('[aria-selected="true"]');
  if (!list || !move || list.dataset.shown === move.id) return;
  list.dataset.shown = move.id;
  const below = move.offsetTop - list.scrollTop;
  if (below < 0 || below + move.offsetHeight > list.clientHeight) {
    list.scrollTop = move.offsetTop - list.clientHeight / 3;
  }
}
