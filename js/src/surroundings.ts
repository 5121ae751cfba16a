// What the table takes from the page around it: its theme, and how much height there is.

const NOTEBOOK_MARGIN = 64;
const LEAST_HEIGHT = 400;

export function isDark(host: Element): boolean {
  const light = document.body.dataset.jpThemeLight;
  if (light) return light === "false";
  const [red = 0, green = 0, blue = 0] = (getComputedStyle(host).color.match(/[\d.]+/g) ?? []).map(
    Number,
  );
  return red + green + blue > 3 * 140;
}

/** The height within which the whole table can be seen at once. */
export function heightAvailable(host: Element): number {
  const notebook = host.closest(".jp-WindowedPanel-outer")?.clientHeight;
  // Frames such as Colab's grow with their content, so their own height says nothing.
  const framed = window.self !== window.top;
  const page = framed ? screen.availHeight * 0.7 : innerHeight;
  return Math.max(LEAST_HEIGHT, Math.min(notebook || page, page) - NOTEBOOK_MARGIN);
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
    themes.observe(node, { attributeFilter: ["class", "data-jp-theme-light", "data-theme"] });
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
