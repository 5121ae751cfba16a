// Inside the worker that searches: its first message sets Python up, and each later one is work.

import type { Bytes, Heard } from "./link";

/** spider_widget/widget/jobs.py */
type Do = (work: Uint8Array, report: (report: Bytes) => void) => Bytes & { destroy(): void };

const tell = (...heard: Heard) => postMessage(heard);

export function serve<Setup>(
  start: (setup: Setup) => Promise<{ runPython(code: string): unknown }>,
): void {
  let ready: Promise<Do>;
  addEventListener("message", async (event) => {
    const { data } = event as MessageEvent<{ setup: Setup } | { work: Uint8Array }>;
    if ("setup" in data) {
      const code = "from spider_widget.widget.jobs import do_work; do_work";
      ready = start(data.setup).then((python) => python.runPython(code) as Do);
      return;
    }
    try {
      const result = (await ready)(data.work, (report) => tell("report", report.toJs()));
      tell("result", result.toJs());
      result.destroy();
    } catch (error) {
      console.warn(error);
      tell("ended", String(error).trim().split("\n").at(-1) ?? "");
    }
  });
}
