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
}

export interface Start extends Settings {
  /** The site's folder, as a whole address. */
  root: string;
  link: string;
  /** What follows the ? of the address. */
  fields: Record<string, string>;
  /** Whether a service worker keeps the build's files, which the next build takes off the server. */
  isKept: boolean;
  /** If none does, the addresses of copies in memory, by the files' names. */
  copies: Record<string, string>;
}

export type ToWorker = { start: Start } | { outbox: Outbox };

export type FromWorker =
  | { progress: number }
  /** `unsaved` says why the browser did not store this state, if it did not. */
  | { state: State; unsaved: string; hasLinkFailed: boolean }
  | { compiled: true }
  | { failure: string };
