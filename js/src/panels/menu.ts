// The menu: what most players need, and a step further the groups that hold the rest.

import type { Context } from "../context";
import { type Child, h } from "../dom";
import { openSheet, press, turnMenuTo } from "../input/actions";
import type { MenuGroup } from "../transport/protocol";
import { buttonAttributes } from "./blocks";
import { icon } from "./icons";

const GROUPS: MenuGroup[] = ["Options", "Tools"];

export function menu(context: Context): Child {
  const { link, menuGroup } = context;
  const item = (key: string, label: Child, onclick: () => unknown, more = {}) =>
    h("button", { key, type: "button", onclick, ...more }, label);
  const itemsOf = (name: MenuGroup | null) =>
    link.state.menu
      .filter(({ group }) => group === name)
      .map((each) => item(each.id, each.label, () => press(context, each), buttonAttributes(each)));
  // The button that opens a group stays as its heading, and so keeps the focus.
  const opener = (name: MenuGroup) => {
    const isOpen = name === menuGroup;
    const label = [name, icon(isOpen ? "back" : "forward")];
    const attributes = { "aria-expanded": `${isOpen}`, "data-group": name };
    return item(name, label, () => turnMenuTo(context, isOpen ? null : name), attributes);
  };
  const items = menuGroup
    ? [opener(menuGroup), itemsOf(menuGroup)]
    : [
        itemsOf(null),
        item("help", "How to play", () => openSheet(context, "help")),
        GROUPS.filter((name) => itemsOf(name).length > 0).map(opener),
      ];
  return h("div", { class: "sw-menu", role: "group", "aria-label": "More" }, items);
}
