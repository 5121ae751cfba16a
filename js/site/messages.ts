// What the page and its worker say to each other.

import type { Outbox } from "../src/transport/events";
import type { State } from "../src/transport/protocol";

/** Written into index.html by spider_widget/site/building.py. */
export interface Settings {
  build: string;
  /** Pyodide's folder. */
  runtime: string;
  lock: unknown;
  /** The size of the downloads that are counted for the progress bar. */
  bytes: number;
  /** The kernels and their data, which a game can begin without. */
  searchFiles: string[];
}

export interface Start extends Settings {
  /** The site's folder, as a whole address. */
  root: string;
  link: string;
  /** What follows the ? of the address. */
  fields: Record<string, string>;
}

export type ToWorker = { start: Start } | { outbox: Outbox };

export type FromWorker =
  | { progress: number }
  /** `unsaved` says why the browser did not store this state, if it did not. */
  | { state: State; unsaved: string }
  | { compiled: true }
  | { failure: string };
