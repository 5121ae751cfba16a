// The offline page: the widget's own front end, with a worker in place of the kernel.

import type { connect } from "../src/index";
import type { Outbox } from "../src/transport/events";
import type { State } from "../src/transport/protocol";
import { closeOnBack } from "./back";
import { adviseHomeScreen, askToPersist } from "./keeping";
import type { FromWorker, Settings, ToWorker } from "./messages";
import { byId, notify, showFailure, showProgress } from "./notices";
import { keepOffline } from "./offline";

const settings: Settings = JSON.parse(byId("settings").textContent ?? "");
const root = new URL(".", location.href).href;
const app = `${root}app-${settings.build}/`;
let table: ReturnType<typeof connect> | undefined;
let linked: string | null = null;
let isLinkSpent = false;
let lesson: string | null = null;

async function start(): Promise<void> {
  await keepOffline(() => {
    if (table) notify("update", "A new version is ready.", true);
    else location.reload();
  });
  const worker = new Worker(`${app}worker.js`, { type: "module" });
  const post = (message: ToWorker) => worker.postMessage(message);
  const link = location.origin + location.pathname;
  const fields = Object.fromEntries(new URLSearchParams(location.search));
  post({ start: { ...settings, root, link, fields } });
  const bundle: Promise<{ connect: typeof connect }> = import(`${app}table.js`);

  worker.onerror = (event) => fail(event.message ?? "worker.js did not load");
  worker.onmessage = async ({ data }: MessageEvent<FromWorker>) => {
    if ("progress" in data) showProgress(data.progress, settings.bytes);
    else if ("failure" in data) fail(data.failure);
    else if ("compiled" in data) performance.mark("compiled");
    else {
      const front = await bundle;
      // Messages to a worker are never lost, so nothing needs sending again.
      const transport = { send: (outbox: Outbox) => post({ outbox }), resend() {} };
      if (table) table.receive(data.state);
      else open(front.connect(data.state, transport), data.state);
      notify("saving", data.unsaved && `Not saving: ${data.unsaved}.`);
      isLinkSpent ||= data.state.query !== linked || data.state.status === "won";
      lesson = new URLSearchParams(data.state.query).get("lesson");
      tidyAddress();
      if (data.state.moves > 0) askToPersist();
    }
  };
  await bundle;
}

function open(connection: ReturnType<typeof connect>, state: State): void {
  table = connection;
  linked = state.message?.tone === "warning" ? null : state.query;
  byId("loading").remove();
  table.show(byId("table"), { covered: closeOnBack(tidyAddress) });
  adviseHomeScreen();
  const focus = () => document.querySelector<HTMLElement>(".spider-widget")?.focus();
  // Here nothing else wants the keyboard.
  addEventListener("keydown", (event) => event.target === document.body && focus());
  focus();
  performance.mark("playable");
}

/** A reload stays in a lesson, but must not bring back a link's deal once that is over or left. */
function tidyAddress(): void {
  const address = new URL(location.href);
  for (const name of isLinkSpent ? ["p", "challenge", "undo", "lesson"] : []) {
    address.searchParams.delete(name);
  }
  if (lesson) address.searchParams.set("lesson", lesson);
  if (address.href !== location.href) history.replaceState(history.state, "", address);
}

/** Browsers run a module only if its server calls it JavaScript. */
async function whyNotStarted(): Promise<string> {
  const script = await fetch(`${app}worker.js`, { method: "HEAD" }).catch(() => undefined);
  const type = script?.ok ? (script.headers.get("Content-Type") ?? "nothing") : "javascript";
  return /(java|ecma)script/i.test(type)
    ? "Check the connection. If that is fine, this browser may be too old."
    : `Its server sends .js files as ${type}, and must send them as text/javascript.`;
}

async function fail(detail: string): Promise<void> {
  console.error(detail);
  if (table) notify("failure", "The game has stopped. Reload to go on from the last move.", true);
  else showFailure(`The game could not start. ${await whyNotStarted()}`, detail);
}

if (location.protocol === "file:") {
  showFailure("This page needs a web server. In its folder, run: python -m http.server");
} else {
  start().catch((error) => fail(String(error)));
}
