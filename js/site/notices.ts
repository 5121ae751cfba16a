// What the page itself has to say: while it loads, and in bars above the table.

export function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

export function showProgress(fraction: number, bytes: number): void {
  const bar = document.querySelector("#loading progress");
  if (!bar) return;
  if (fraction < 1) bar.setAttribute("value", fraction.toFixed(3));
  else bar.removeAttribute("value");
  showDoing(fraction < 1 ? `Loading the game (${Math.ceil(bytes / 1e6)} MB)…` : "Starting…");
}

export function showDoing(text: string): void {
  if (byId("doing").textContent !== text) byId("doing").textContent = text;
}

/** In place of the progress bar. */
export function showFailure(text: string, detail?: string): void {
  document.querySelector("#loading progress")?.remove();
  byId("doing").textContent = text;
  if (detail === undefined || document.querySelector("#loading button")) return;
  const small = document.createElement("small");
  small.textContent = detail.trim().split("\n").at(-1) ?? "";
  byId("loading").append(button("Try again", reload), small);
}

const said = new Map<string, string>();

/** One bar for each topic; an empty text removes it. A dismissed text is not repeated. */
export function notify(topic: string, text: string, offerReload = false): void {
  if (text === (said.get(topic) ?? "")) return;
  said.set(topic, text);
  document.getElementById(`notice-${topic}`)?.remove();
  if (!text) return;
  const bar = document.createElement("div");
  const words = document.createElement("span");
  bar.id = `notice-${topic}`;
  words.textContent = text;
  bar.append(words, ...(offerReload ? [button("Reload", reload)] : []));
  bar.append(button(offerReload ? "Later" : "OK", () => bar.remove()));
  byId("notices").append(bar);
}

function reload(): void {
  location.reload();
}

function button(label: string, press: () => void): HTMLButtonElement {
  const made = document.createElement("button");
  made.textContent = label;
  made.onclick = press;
  return made;
}
