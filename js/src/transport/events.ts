// What the page sends. Python reads it in widget/connection.py and widget/playing.py.

export type CardId = number;

export type Action =
  | { type: "move"; cards: CardId[]; from: number; to?: number; onto?: CardId | null }
  | { type: "deal" | "undo" | "redo" | "hint" | "tick" }
  | { type: "press"; id: string; value?: string | number }
  | { type: "presence"; visible: boolean };

/** `seq` counts this page's events; `base` is the revision of the state that it was looking at. */
export type TableEvent = Action & { seq: number; base: number };

export interface Outbox {
  client: string;
  events: TableEvent[];
}
