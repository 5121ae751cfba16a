// Python's thread. The page draws and takes input however long an answer takes.

import { type Hear, type Lent, linkTo } from "../search/link";
import type { FromWorker, Start, ToWorker } from "./messages";
import { addressOf, compileLibrary, forgetLibrary, keepSearchFiles, startPython } from "./python";
import { Saves } from "./saves";

/** spider_widget/site/page.py */
interface Page {
  has_link_failed: boolean;
  state(): string;
  receive(outbox: string): void;
}

const tell = (message: FromWorker) => postMessage(message);
let page: Page;
let saves: Saves;
let queue = Promise.resolve();

async function begin(start: Start): Promise<void> {
  try {
    const { python, isCompiled } = await startPython(start, (progress) => tell({ progress }));
    const open = python.runPython("from spider_widget.site.page import Page; Page") as (
      link: string,
      fields: string,
      connect: (hear: Lent<Hear>) => unknown,
    ) => Page;
    saves = new Saves(python.FS);
    await answer(() => {
      page = open(start.link, JSON.stringify(start.fields), (hear) => connect(start, hear.copy()));
    });
    const chores = [
      keepSearchFiles(start),
      isCompiled || compileLibrary(python, start).catch(console.warn),
    ];
    Promise.all(chores).then(() => tell({ compiled: true }), console.warn);
  } catch (error) {
    await forgetLibrary(start).catch(console.warn);
    throw error;
  }
}

/** The page hears of a move only once it is stored. */
async function answer(work: () => void): Promise<void> {
  const unsaved = await saves.around(work);
  tell({ state: JSON.parse(page.state()), unsaved, hasLinkFailed: page.has_link_failed });
}

function inTurn(handle: () => Promise<void>): void {
  queue = queue.then(handle).catch((error) => tell({ failure: String(error) }));
}

function connect(start: Start, hear: Hear) {
  const begin = () => {
    const worker = new Worker(addressOf(start, "search.js"), { type: "module" });
    worker.postMessage({ setup: start });
    return worker;
  };
  return linkTo(begin, (...heard) => inTurn(() => answer(() => hear(...heard))));
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) =>
  inTurn(() =>
    "start" in data ? begin(data.start) : answer(() => page.receive(JSON.stringify(data.outbox))),
  ),
);
