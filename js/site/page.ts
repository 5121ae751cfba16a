// The offline page: the widget's own front end, with a worker in place of the kernel.

import type { connect } from "../src/index";
import type { Outbox } from "../src/transport/events";
import type { State } from "../src/transport/protocol";
import { closeOnBack } from "./back";
import { adviseHomeScreen, askToPersist } from "./keeping";
import type { FromWorker, Settings, ToWorker } from "./messages";
import { byId, notify, showFailure, showProgress } from "./notices";
import { catchUp, isKept, keepOffline } from "./offline";

const MAY_BE_BEHIND =
  "This link may need a newer version of the page, which could not be fetched. " +
  "Check the connection, and reload.";
const MOST_STARTS = 3;

const settings: Settings = JSON.parse(byId("settings").textContent ?? "");
const root = new URL(".", location.href).href;
const app = `${root}app-${settings.build}/`;
let table: ReturnType<typeof connect> | undefined;
let linked: string | null = null;
let isLinkSpent = false;
let lesson: string | null = null;
/** The table as it opened in place of a link that failed. */
let standIn: State | undefined;
/** Until the player does something else, a new build opens that link without asking. */
let isLinkWaiting = false;

async function start(): Promise<void> {
  const fields = Object.fromEntries(new URLSearchParams(location.search));
  const isReturning = isKept();
  await keepOffline(settings.build, () => {
    if (!table || isLinkWaiting) return location.reload();
    notify("update", "A new version is ready.", true);
  });
  // A deal is the same in every build, but a lesson may be new or mended.
  const mayBeBehind = isReturning && "lesson" in fields && !(await catchUp());
  await startPython(fields, mayBeBehind, MOST_STARTS);
}

async function startPython(fields: Record<string, string>, mayBeBehind: boolean, tries: number) {
  const worker = new Worker(`${app}worker.js`, { type: "module" });
  const post = (message: ToWorker) => worker.postMessage(message);
  const link = location.origin + location.pathname;
  post({ start: { ...settings, root, link, fields, isKept: isKept(), copies: {} } });
  const bundle: Promise<{ connect: typeof connect }> = import(`${app}table.js`);

  function failed(detail: string): void {
    // Now and then WebKit traps in Python's WebAssembly, in a start that works at other times.
    if (!table && tries > 1 && detail.startsWith("RuntimeError")) {
      worker.terminate();
      startPython(fields, mayBeBehind, tries - 1).catch((error) => fail(String(error)));
    } else fail(detail);
  }

  worker.onerror = (event) => fail(event.message ?? "worker.js did not load");
  worker.onmessage = async ({ data }: MessageEvent<FromWorker>) => {
    if ("progress" in data) showProgress(data.progress, settings.bytes);
    else if ("failure" in data) failed(data.failure);
    else if ("compiled" in data) performance.mark("compiled");
    else {
      const front = await bundle;
      // Messages to a worker are never lost, so nothing needs sending again.
      const transport = { send: (outbox: Outbox) => post({ outbox }), resend() {} };
      if (table) table.receive(data.state);
      else open(front.connect(data.state, transport), data.state);
      notify("saving", data.unsaved && `Not saving: ${data.unsaved}.`);
      followLink(data.state, data.hasLinkFailed);
      notify("link", mayBeBehind && isLinkWaiting ? MAY_BE_BEHIND : "");
      if (data.state.moves > 0) askToPersist();
    }
  };
  await bundle;
}

function open(connection: ReturnType<typeof connect>, state: State): void {
  table = connection;
  linked = state.query;
  byId("loading").remove();
  table.show(byId("table"), { layered: closeOnBack(tidyAddress) });
  adviseHomeScreen();
  const focus = () => document.querySelector<HTMLElement>(".spider-widget")?.focus();
  // Here nothing else wants the keyboard.
  addEventListener("keydown", (event) => event.target === document.body && focus());
  focus();
  performance.mark("playable");
}

function followLink(state: State, hasFailed: boolean): void {
  if (hasFailed) standIn ??= state;
  const hasOpenedSheet = state.sheet && state.sheet.id !== standIn?.sheet?.id;
  isLinkWaiting = state.game === standIn?.game && state.node === standIn.node && !hasOpenedSheet;
  isLinkSpent ||= state.query !== linked || state.status === "won";
  lesson = new URLSearchParams(state.query).get("lesson");
  tidyAddress();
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
