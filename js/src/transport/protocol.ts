// Generated from spider_widget/widget/protocol.py and ui.py, which explain it: npm run build.
// biome-ignore-all format: generated

export type ColumnState = {
  cards: Array<number>;
  down: number;
  run: number;
  runs: Array<number>;
};

export type SetState = {
  cards: Array<number>;
  suit: string;
};

export type BoardState = {
  columns: Array<ColumnState>;
  stock: Array<Array<number>>;
  done: Array<SetState>;
  faces: Record<string, string>;
  targets: Record<string, Array<number>>;
  canDeal: boolean;
};

export type Status = "playing" | "won" | "lost";

export type ClockState = {
  seconds: number;
  running: boolean;
};

export type Place = [column: number, index: number];

export type HintState = {
  kind: string;
  reason: string;
  place: [number, number];
  start: Place;
  end: Place;
};

export type ArrowState = {
  start: Place;
  end: Place;
  label: string;
  fault: boolean;
};

export type MarksState = {
  cards: Array<Place>;
  arrows: Array<ArrowState>;
  caption: string;
};

export type Tone = "plain" | "strong" | "quiet" | "good" | "bad" | "warning" | "heading" | "code";

export type Message = {
  text: string;
  tone: Tone;
  columns: Array<number>;
  serial: number;
};

export type Copied = {
  client: string;
  text: string;
};

export type Related = {
  onto: Array<number>;
  takes: Array<number>;
};

export type Icon = "restart" | "new" | "coach" | "flag" | "first" | "back" | "forward" | "last";

export type MenuGroup = "Options" | "Tools";

export type Button = {
  type: "Button";
  id: string;
  label: string;
  action: true | null;
  primary: boolean;
  pressed: boolean | null;
  copy: string | true | null;
  file: string;
  title: string;
  icon: Icon | null;
  reads: boolean;
  repeats: boolean;
  group: MenuGroup | null;
};

export type Text = {
  type: "Text";
  text: string;
  tone: Tone;
};

export type Row = {
  type: "Row";
  buttons: Array<Button>;
  label: string;
};

export type Field = {
  type: "Field";
  id: string;
  label: string;
  button: string;
  action: true;
  value: string;
  placeholder: string;
  lines: number;
};

export type Bar = {
  type: "Bar";
  label: string;
  fraction: number | null;
};

export type Grid = {
  type: "Grid";
  id: string;
  label: string;
  head: Array<string>;
  rows: Array<Array<string | Text | Button>>;
  dense: boolean;
};

export type Chart = {
  type: "Chart";
  id: string;
  label: string;
  values: Array<number>;
  action: true;
  current: number | null;
  dots: Array<[number, Tone]>;
  unit: "move" | "game";
};

export type Picture = {
  type: "Picture";
  svg: string;
  label: string;
};

export type CardPad = {
  type: "CardPad";
  id: string;
  question: string;
  entered: Array<[string, string]>;
  ranks: Array<Button>;
  suits: Array<Button>;
  action: true;
};

export type ListedMove = {
  type: "ListedMove";
  node: number;
  label: string;
  level: number;
  opens: boolean;
  comment: string;
  bookmark: string;
  grade: string;
  tone: Tone;
};

export type MoveList = {
  type: "MoveList";
  id: string;
  entries: Array<ListedMove>;
  current: number;
  action: true;
  navigate: true;
};

export type Block = Text | Row | Field | Bar | Grid | Chart | Picture | CardPad | MoveList;

export type Panel = {
  type: "Panel";
  id: string;
  title: string;
  blocks: Array<Block>;
  close: true | null;
};

export type State = {
  revision: number;
  acknowledged: Record<string, number>;
  game: number;
  node: number;
  board: BoardState;
  code: string | null;
  link: string;
  query: string;
  scored: boolean;
  showsScore: boolean;
  score: number;
  moves: number;
  status: Status;
  clock: ClockState;
  noUndo: boolean;
  canUndo: boolean;
  canRedo: boolean;
  viewOnly: boolean;
  fourColour: boolean;
  hint: HintState | null;
  marks: MarksState;
  message: Message | null;
  announcement: string;
  warning: string;
  copied: Copied | null;
  tick: number | null;
  working: boolean;
  related?: Record<string, Related>;
  explanations?: Record<string, string>;
  toolbar: Array<Button>;
  menu: Array<Button>;
  offers: Array<Button>;
  panels: Array<Panel>;
  meter: Bar | null;
  ending: Array<Block>;
  sheet: Panel | null;
};
