// The table's hold on the worker that searches. spider_widget/widget/jobs.py uses it.

/** A Python object. One that comes as an argument lasts only for that call, unless it is copied. */
export type Lent<Value> = Value & { copy(): Value };
export type Bytes = { toJs(): Uint8Array };

export type Heard = ["report" | "result", Uint8Array] | ["ended", string];
export type Hear = (...heard: Heard) => void;

// Most searches are over by then, and a new worker takes longer than that to start.
const GRACE_MS = 2000;

/** One search at a time. `start` makes a worker, when there is none. */
export function linkTo(start: () => Worker, hear: Hear) {
  let worker: Worker | undefined;
  let timer: number | undefined;
  let isBusy = false;

  function receive(heard: Heard): void {
    const wasBusy = isBusy;
    isBusy &&= heard[0] === "report";
    if (!isBusy) clearTimeout(timer);
    if (heard[0] === "ended") {
      worker?.terminate();
      worker = undefined;
    }
    if (wasBusy) hear(...heard);
  }

  function started(): Worker {
    const fresh = start();
    fresh.onmessage = ({ data }: MessageEvent<Heard>) => fresh === worker && receive(data);
    fresh.onerror = (event) => {
      event.preventDefault(); // or the page would take it for a failure of the game
      if (fresh === worker) receive(["ended", event.message ?? "its script did not load"]);
    };
    return fresh;
  }

  return {
    run(work: Bytes): void {
      isBusy = true;
      try {
        worker ??= started();
        worker.postMessage({ work: work.toJs() });
      } catch (error) {
        setTimeout(() => receive(["ended", String(error)]));
      }
    },
    /** The result may have come already, and be on its way to Python. */
    abandon(): void {
      if (isBusy) timer = setTimeout(() => receive(["ended", "it was cancelled"]), GRACE_MS);
    },
  };
}
