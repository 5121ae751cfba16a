// What Python sends and receives. The twins are widget/state.py, ui.py and inbox.py.

export type CardId = number;
/** Column and index from the buried card. Column -1 is the stock; index -1 the bare column. */
export type Spot = [column: number, index: number];
export type Tone = "plain" | "strong" | "quiet" | "good" | "bad" | "warning" | "heading" | "code";

export interface Column {
  cards: CardId[];
  /** How many lie face down. */
  down: number;
  /** How many at the end can be picked up. */
  run: number;
  /** Set in the browser while a move to or from this column awaits Python's answer. */
  unsure?: boolean;
}

export interface Board {
  columns: Column[];
  stock: CardId[][];
  done: { cards: CardId[]; suit: string }[];
  faces: Record<CardId, string>;
  /** The legal columns for each card that has any; a click takes the first. */
  targets: Record<CardId, number[]>;
  canDeal: boolean;
}

export interface Arrow {
  start: Spot;
  end: Spot;
  label: string;
}

export interface Button {
  type: "Button";
  id: string;
  label: string;
  action: true | null;
  primary: boolean;
  pressed: boolean | null;
  copy: string | true | null;
  title: string;
}

export interface Field {
  type: "Field";
  id: string;
  label: string;
  button: string;
  value: string;
  placeholder: string;
  lines: number;
}

export interface Progress {
  type: "Progress";
  label: string;
  fraction: number | null;
}

export interface Grid {
  type: "Grid";
  label: string;
  head: string[];
  rows: (string | Button)[][];
}

export interface Chart {
  type: "Chart";
  id: string;
  label: string;
  values: number[];
  current: number | null;
  dots: [number, Tone][];
}

export interface MoveEntry {
  node: number;
  label: string;
  level: number;
  opens: boolean;
  comment: string;
  bookmark: string;
  grade: string;
  tone: Tone;
}

export interface MoveList {
  type: "MoveList";
  id: string;
  entries: MoveEntry[];
  current: number;
}

export type Block =
  | { type: "Text"; text: string; tone: Tone }
  | { type: "Row"; buttons: Button[]; label: string }
  | Field
  | Progress
  | Grid
  | Chart
  | MoveList;

export interface Panel {
  id?: string;
  title: string;
  blocks: Block[];
  close: true | null;
}

export interface State {
  revision: number;
  acknowledged: Record<string, number>;
  /** Counts the games shown, so it changes when card ids mean other cards. */
  game: number;
  node: number;
  board: Board;
  code: string | null;
  link: string;
  scored: boolean;
  score: number;
  moves: number;
  status: "playing" | "won" | "lost";
  clock: { seconds: number; running: boolean };
  canUndo: boolean;
  canRedo: boolean;
  viewOnly: boolean;
  fourColour: boolean;
  hint: { kind: string; reason: string; place: [number, number]; start: Spot; end: Spot } | null;
  marks: { cards: Spot[]; arrows: Arrow[]; caption: string };
  message: { text: string; tone: Tone; columns: number[]; serial: number } | null;
  announcement: string;
  warning: string;
  copied: { client: string; text: string } | null;
  tick: number | null;
  toolbar: Button[];
  menu: Button[];
  panels: Panel[];
  meter: Progress | null;
  ending: Block[];
  sheet: Panel | null;
  /** For each face-up card, the visible cards that it could go on and take. */
  related?: Record<CardId, { onto: CardId[]; takes: CardId[] }>;
  /** By `card:column`. */
  explanations?: Record<string, string>;
}

export type Action =
  | { type: "move"; cards: CardId[]; from: number; to?: number; onto?: CardId | null }
  | { type: "deal" | "undo" | "redo" | "hint" | "tick" }
  | { type: "press"; id: string; value?: string | number }
  | { type: "presence"; visible: boolean };

export type TableEvent = Action & { seq: number; base: number };

export interface Outbox {
  client: string;
  events: TableEvent[];
}
