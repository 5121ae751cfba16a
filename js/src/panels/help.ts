import { type Child, h } from "../dom";
import { isTouchScreen } from "../surroundings";

const RULES = [
  "Build eight runs from King down to Ace, each in one suit. A finished run leaves the table.",
  "A card goes on any card one rank higher, whatever its suit. An empty column takes anything.",
  "Cards that descend by one in the same suit move together.",
  "The stock deals a card onto every column. Fill any empty column first.",
  "You start with 500 points. A move or deal costs 1, and a finished run earns 100.",
];

const pointing = (press: string, look: string) => [
  `${press} a card to send it to its best place, or drag it to choose.`,
  `${press} the stock to deal.`,
  `In a crowded column, ${look} a card to see the whole of its corner.`,
];

const KEYS = [
  ["Tab, Shift+Tab", "the stock and each movable card"],
  ["← → ↑ ↓", "between columns; along a run"],
  ["Enter, Space", "deal, or play the card"],
  ["Shift+← →", "choose another destination"],
  ["U, Ctrl/⌘+Z", "undo"],
  ["Y, Ctrl+Y, Ctrl/⌘+Shift+Z", "redo"],
  ["H", "hint; again for the next"],
  ["D", "deal"],
  ["F", "finish, when that is offered"],
  ["Ctrl/⌘+V", "load a copied game, deal code or lesson"],
  ["?", "this help"],
  ["Esc", "cancel; again to leave the table"],
];

const TIPS = [
  "Turn hidden cards, but not in a rush: make your other useful moves first.",
  "Build in suit when you can, since only those cards move together.",
  "Of the moves you want, make the highest first. A 5 on a 6 of another suit pins the 6.",
  "An empty column is your best tool. Sort mixed runs through it before you fill it.",
  "Do not leave a lone low card in an empty column: little can be built on it.",
  "Think twice before putting a King in an empty column: it stays until its run is finished.",
  "Tidy up before you deal, because the new row buries every column.",
];

const notice = (page: string) => ({ href: new URL("NOTICE.txt", page).href, target: "_blank" });

/** `page` is the address of the offline page, if this table is on it. */
export function help(page: string): Child {
  const heading = (text: string) => h("p", { class: "sw-strong" }, text);
  const list = (items: string[]) =>
    h(
      "ul",
      {},
      items.map((item) => h("li", {}, item)),
    );
  // Not a `dl`, which notebooks style in ways of their own.
  const keys = KEYS.map(([key, does]) =>
    h("div", { role: "listitem" }, h("span", { class: "sw-quiet" }, key), h("span", {}, does)),
  );
  const touch = isTouchScreen();
  const keyboard = [heading("Keys"), h("div", { class: "sw-keys", role: "list" }, keys)];
  return [
    heading("Rules"),
    list(RULES),
    heading(touch ? "Touch" : "Mouse"),
    list(touch ? pointing("Tap", "hold") : pointing("Click", "point at")),
    !touch && keyboard,
    heading("Tips"),
    list(TIPS),
    touch && keyboard,
    page !== "" && h("p", {}, h("a", notice(page), "Software in this page, and its licences")),
  ];
}
