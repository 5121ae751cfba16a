// The page around the table: its theme, how much height there is, and how it is worked.

const PAGE_MARGIN = 56;
const SHORT_PAGE = 520;
const PROBE = 20_000;

// VS Code, Colab and marimo. Others are Jupyter, or are known by the colour of their text.
const DARK_HOSTS = "body.vscode-dark, html[theme=dark], body[data-theme=dark]";
const THEME_ATTRIBUTES = ["class", "theme", "data-theme", "data-jp-theme-light"];

export function isDark(host: Element): boolean {
  const light = document.body.dataset.jpThemeLight;
  if (light) return light === "false";
  return document.body.closest(DARK_HOSTS) !== null || isBright(getComputedStyle(host).color);
}

export function isTouchScreen(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}

/** It is painted, because CSS has many ways to write a colour. */
function isBright(colour: string): boolean {
  const brush = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!brush) return false;
  brush.fillStyle = colour;
  brush.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = brush.getImageData(0, 0, 1, 1).data;
  return red + green + blue > 3 * 140;
}

/** The height within which the whole table can be seen at once. */
export function heightAvailable(root: HTMLElement): number {
  // Frames such as Colab's grow with their content, so their own height says nothing.
  const page = window.self === window.top ? innerHeight : screen.availHeight * 0.7;
  const limits = [inPage(page)];
  // Only what holds the table back stays short when the table is tall.
  const { height } = root.style;
  root.style.height = `${PROBE}px`;
  for (const { clientHeight, scrollHeight } of scrollers(root)) {
    if (clientHeight >= PROBE || !clientHeight) continue;
    const others = Math.max(scrollHeight - PROBE, 0);
    limits.push(others < PAGE_MARGIN ? clientHeight - others - 1 : inPage(clientHeight));
  }
  root.style.height = height;
  return Math.min(...limits);
}

/**
 * A notebook leaves much of a tall output beyond the window's edge. So a table whose cell has
 * just been run scrolls into view, unless the player has gone elsewhere meanwhile.
 */
export function showWhole(root: HTMLElement): void {
  const cell = root.closest(".jp-Cell");
  // Shift+Enter has made the next cell the active one.
  const wasRun = cell?.matches(".jp-mod-active, :has(+ .jp-mod-active)");
  if (!wasRun || cell?.querySelector(".spider-widget") !== root) return;
  const { top, bottom } = root.getBoundingClientRect();
  if (bottom > 0 && top < innerHeight) root.scrollIntoView({ block: "nearest" });
}

/** The margin saves the player from scrolling to the pixel, but a short window cannot spare it. */
function inPage(height: number): number {
  return Math.max(height - PAGE_MARGIN, Math.min(height - 2, SHORT_PAGE));
}

/** A notebook, a pane, or a widget's box: whatever would scroll or cut a table that is too high. */
function scrollers(root: Element): Element[] {
  const found = [];
  for (let node = parentOf(root); node && node !== document.body; node = parentOf(node)) {
    if (getComputedStyle(node).overflowY !== "visible") found.push(node);
  }
  return found;
}

function parentOf(node: Element): Element | undefined {
  return node.parentElement ?? (node.getRootNode() as Partial<ShadowRoot>).host;
}

export function watchSurroundings(root: Element, changed: () => void): () => void {
  let frame = 0;
  // Resizing from inside a ResizeObserver's callback is reported as an error.
  const soon = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => {
      for (const node of scrollers(root)) if (!watched.has(node)) watch(node);
      changed();
    });
  };
  const sizes = new ResizeObserver(soon);
  const watched = new WeakSet<Element>();
  const watch = (node: Element) => {
    watched.add(node);
    sizes.observe(node);
  };
  const themes = new MutationObserver(soon);
  const scheme = matchMedia("(prefers-color-scheme: dark)");
  watch(root);
  for (const node of [document.documentElement, document.body]) {
    themes.observe(node, { attributeFilter: THEME_ATTRIBUTES });
  }
  scheme.addEventListener("change", soon);
  addEventListener("resize", soon);
  return () => {
    cancelAnimationFrame(frame);
    sizes.disconnect();
    themes.disconnect();
    scheme.removeEventListener("change", soon);
    removeEventListener("resize", soon);
  };
}
