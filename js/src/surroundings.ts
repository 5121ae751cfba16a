// The page around the table: its theme, how much height there is, and its shortcuts.

const NOTEBOOK_MARGIN = 64;
const LEAST_HEIGHT = 400;
const BORDERS = 2;

// VS Code, Colab and marimo. Others are Jupyter, or are known by the colour of their text.
const DARK_HOSTS = "body.vscode-dark, html[theme=dark], body[data-theme=dark]";
const THEME_ATTRIBUTES = ["class", "theme", "data-theme", "data-jp-theme-light"];

export function isDark(host: Element): boolean {
  const light = document.body.dataset.jpThemeLight;
  if (light) return light === "false";
  return document.body.closest(DARK_HOSTS) !== null || isBright(getComputedStyle(host).color);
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
export function heightAvailable(host: Element): number {
  const notebook = host.closest(".jp-WindowedPanel-outer")?.clientHeight;
  // Frames such as Colab's grow with their content, so their own height says nothing.
  const framed = window.self !== window.top;
  const page = framed ? screen.availHeight * 0.7 : innerHeight;
  const visible = Math.min(notebook || page, page) - NOTEBOOK_MARGIN;
  return Math.max(LEAST_HEIGHT, Math.min(visible, marimoLimit(host)));
}

/** marimo's editor scrolls an output that is higher than this. */
function marimoLimit(host: Element): number {
  const output = shadowHost(host)?.closest(".output-area");
  if (!output) return Infinity;
  const { maxHeight, paddingTop, paddingBottom } = getComputedStyle(output);
  if (!maxHeight.endsWith("px")) return Infinity;
  return parseFloat(maxHeight) - parseFloat(paddingTop) - parseFloat(paddingBottom) - BORDERS;
}

function shadowHost(node: Element): Element | undefined {
  return (node.getRootNode() as Partial<ShadowRoot>).host;
}

export function watchSurroundings(root: Element, changed: () => void): () => void {
  let frame = 0;
  // Resizing from inside a ResizeObserver's callback is reported as an error.
  const soon = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(changed);
  };
  const sizes = new ResizeObserver(soon);
  const themes = new MutationObserver(soon);
  const scheme = matchMedia("(prefers-color-scheme: dark)");
  sizes.observe(root);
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

/**
 * Notebook 7 acts on a key before the table hears of it, unless it meets this attribute first. It
 * begins at the focused element, which its shortcuts match; or at the host of a shadow root.
 */
export function suppressShortcuts(root: HTMLElement): void {
  const mark = (node?: Element) => node?.setAttribute("data-lm-suppress-shortcuts", "true");
  root.addEventListener("focusin", ({ target }) => {
    mark(target as Element);
    mark(shadowHost(root));
  });
}
