import { type Child, h } from "../dom";

/** Line drawings on a 24 by 24 grid. */
const ICONS = {
  undo: "M8 5 3.5 9.5 8 14M4 9.5h10.5a5 5 0 0 1 0 10H10",
  redo: "m16 5 4.5 4.5L16 14M20 9.5H9.5a5 5 0 0 0 0 10H14",
  hint: "M9.5 17.5h5M10.5 21h3M9.5 17.5c0-3.5-3.5-4.5-3.5-8.5a6 6 0 0 1 12 0c0 4-3.5 5-3.5 8.5",
  coach: "M2 9.5 12 5l10 4.5L12 14zM6.5 12v4.5c3 2.7 8 2.7 11 0V12M22 9.5V15",
  flag: "M5.5 21V3.5M5.5 4.5h13l-3 4.5 3 4.5h-13",
  restart: "M4.5 12.5a7.7 7.7 0 1 0 2.6-6L4 9M4 4v5h5",
  new: "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2M12 8.5v7M8.5 12h7",
  help: "M12 2.5a9.5 9.5 0 1 0 .01 0M9.2 9.5a2.8 2.8 0 1 1 4.3 2.4c-1 .6-1.5 1-1.5 2M12 17v.1",
  fullscreen: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  more: "M4 6.5h16M4 12h16M4 17.5h16",
  close: "m6 6 12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5.5 15H4V4h11v1.5",
  first: "M6 5v14M18 5l-8 7 8 7z",
  back: "m15 5-7 7 7 7",
  forward: "m9 5 7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7z",
};

export type IconName = keyof typeof ICONS;

export function icon(name: IconName): Child {
  const attributes = { class: "sw-icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return h("svg", attributes, h("path", { d: ICONS[name] }));
}
