// Python's thread. The page draws and takes input however long an answer takes.

import type { FromWorker, Start, ToWorker } from "./messages";
import { compileLibrary, forgetLibrary, startPython } from "./python";
import { Saves } from "./saves";

/** spider_widget/site/page.py */
interface Page {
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
      code: string,
    ) => Page;
    saves = new Saves(python.FS);
    await answer(() => {
      page = open(start.link, start.code);
    });
    const compiling = isCompiled ? Promise.resolve() : compileLibrary(python, start);
    compiling.then(() => tell({ compiled: true }), console.warn);
  } catch (error) {
    await forgetLibrary(start).catch(console.warn);
    throw error;
  }
}

/** The page hears of a move only once it is stored. */
async function answer(work: () => void): Promise<void> {
  const unsaved = await saves.around(work);
  tell({ state: JSON.parse(page.state()), unsaved });
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  const handle = () =>
    "start" in data ? begin(data.start) : answer(() => page.receive(JSON.stringify(data.outbox)));
  queue = queue.then(handle).catch((error) => tell({ failure: String(error) }));
});
