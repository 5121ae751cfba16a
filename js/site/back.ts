// Back closes a sheet or the menu, or leaves a lesson, rather than the page. The history has an entry
// for each of these layers, made as it opens: browsers skip one that no press of the player's led to.

import type { OwnPage } from "../src/view";

/** How many layers the present entry stands for. */
const depth = () => (typeof history.state === "number" ? history.state : 0);

/** `returned` hears that the address is that of another entry. */
export function closeOnBack(returned: () => void): OwnPage["layered"] {
  let layers = 0;
  let closeTop = () => {};
  let isGoingBack = false;

  function follow(): void {
    if (isGoingBack) return;
    isGoingBack = depth() > layers;
    if (isGoingBack) history.go(layers - depth());
    else for (let next = depth() + 1; next <= layers; next++) history.pushState(next, "");
  }

  addEventListener("popstate", () => {
    const isPlayers = !isGoingBack;
    isGoingBack = false;
    returned();
    if (isPlayers && depth() < layers) closeTop();
    else follow();
  });
  return (count, close) => {
    [layers, closeTop] = [count, close];
    follow();
  };
}
