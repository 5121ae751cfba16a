// What the page sends. Python reads it in widget/connection.py and widget/events.py.

export type CardId = number;

export type Action =
  | { type: "move"; cards: CardId[]; from: number; to?: number; onto?: CardId | null }
  | { type: "deal" | "undo" | "redo" | "hint" | "tick" | "poll" }
  | { type: "paste"; text: string }
  | { type: "press"; id: string; value?: string | number }
  /**
   * `arrived`: it has just come into view or got the focus. `mounted`: the page has a view of it.
   * `leaving`: the page is being closed or reloaded.
   */
  | { type: "presence"; visible: boolean; arrived: boolean; mounted: boolean; leaving: boolean };

/** `seq` counts this page's events; `base` is the revision of the state that it was looking at. */
export type TableEvent = Action & { seq: number; base: number };

export interface Outbox {
  client: string;
  events: TableEvent[];
}
