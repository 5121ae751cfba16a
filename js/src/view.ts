// One view of a table: builds its layers, and redraws them from the link's state.

import { Cards } from "./board/cards";
import { destinations, marks, slots } from "./board/marks";
import { type Context, isCovered } from "./context";
import { element, h, Memo, patch } from "./dom";
import { arrange, FIRST_FRAME, measureFrame, shareHeight } from "./frame";
import { goBack, layers } from "./input/actions";
import { FocusKeeper } from "./input/focus";
import { hitboxes } from "./input/hitboxes";
import { holdKeyboard } from "./input/keyboard-hold";
import { takeKeys } from "./input/keys";
import { takePaste } from "./input/paste";
import { takePointer } from "./input/pointer";
import { followFocus } from "./input/pointing";
import { screenPresses } from "./input/presses";
import { measure } from "./layout";
import { Attention } from "./panels/attention";
import { bar, panel } from "./panels/blocks";
import { menu } from "./panels/menu";
import { showCurrentMove } from "./panels/move-list";
import { celebrate, ending, sheet, shownSheet } from "./panels/overlays";
import { keylessNote, speech, statusLine } from "./panels/status";
import { clockText, toolbar } from "./panels/toolbar";
import { showWhole, watchSurroundings } from "./surroundings";
import type { Link } from "./transport/link";
import { columnEndingIn } from "./transport/predict";
import type { State } from "./transport/protocol";

/** A page that holds nothing but the table. */
export interface OwnPage {
  /** Hears how many layers lie over the player's game, and how to close the top one. */
  layered(count: number, close: () => void): void;
}

export function mount(host: HTMLElement, link: Link, page?: OwnPage) {
  host.classList.add("spider-widget-host");
  const root = element(host, "spider-widget");
  const parts = build(root);
  const store_hooks = new FocusKeeper(root);
  const context: Context = {
    link,
    root,
    prefix: `s${Math.random().toString(36).slice(2, 8)}-`,
    memo: new Memo(),
    layout: measure(FIRST_FRAME, link.state.board),
    hand: null,
    pointed: null,
    tapped: null,
    menuOpen: false,
    menuGroup: null,
    bannerClosed: false,
    ownSheet: null,
    sheetClosed: false,
    note: null,
    folded: new Set(),
    // The page's own notices must stay in view.
    screen: page ? document.documentElement : root,
    isEcho: false,
    draw: () => draw(false),
    fit: () => draw(true),
    drawDestinations: () => patch(parts.targets, destinations(context)),
    shake: (ids) => cards.shake(ids),
  };
  const { memo } = context;
  const cards = new Cards(parts.cards, context);
  const attention = new Attention(context, parts.side);
  const stop = new AbortController();
  let seen = link.state;
  let frame = FIRST_FRAME;
  let said = "";
  let drawing = false;
  let isNew = true;

  function draw(refit: boolean): void {
    // Moving the focus during a redraw asks for another.
    if (drawing) return;
    drawing = true;
    try {
      store_hooks.around(() => paint(refit), shownSheet(context)?.id);
      cards.draw();
      attention.direct();
    } finally {
      drawing = false;
    }
    if (context.ownSheet || context.menuOpen) link.pausedBy.add(context);
    else link.pausedBy.delete(context);
    // Until Python has answered, a layer that was closed may still be drawn.
    if (link.settled) page?.layered(layers(context), () => goBack(context));
  }

  function paint(refit: boolean): void {
    paintControls();
    // Measuring is slow, and between refits only the status line's words can take room.
    const saying = parts.status.textContent ?? "";
    if (refit) shareHeight(context, parts);
    if (refit || saying !== said) frame = measureFrame(parts, frame);
    said = saying;
    const before = context.layout;
    context.layout = measure(frame, link.state.board, before);
    if (refit || context.layout !== before) {
      parts.felt.style.setProperty("--card", `${context.layout.cardWidth}px`);
    }
    const { board, status } = link.state;
    patch(
      parts.slots,
      memo.get("slots", [context.layout, board.done.length, status], () => slots(context)),
    );
    context.drawDestinations();
    patch(parts.marks, marks(context));
    patch(parts.hitboxes, hitboxes(context));
    showCurrentMove(parts.side);
  }

  function paintControls(): void {
    const { state, health } = link;
    const [spoken, covered] = [speech(context), isCovered(context)];
    for (const part of [parts.top, parts.felt, parts.dash, parts.ending, parts.side]) {
      if (part.inert !== covered) part.inert = covered;
    }
    root.classList.toggle("sw-with-panels", state.panels.length > 0);
    for (const [name, value] of Object.entries({ status: state.status, health })) {
      if (root.dataset[name] !== value) root.dataset[name] = value;
    }
    patch(parts.top, toolbar(context));
    patch(parts.columns, keylessNote(context));
    patch(parts.menu, context.menuOpen && menu(context));
    patch(parts.meter, state.meter && bar(state.meter));
    patch(parts.ending, state.status === "won" && ending(context));
    patch(parts.status, statusLine(context), state.status === "lost" && ending(context));
    patch(
      parts.side,
      state.panels.map((each) => panel(context, each)),
    );
    patch(parts.sheet, sheet(context));
    patch(parts.speech, h("p", { key: spoken.key }, spoken.text));
  }

  function stateChanged(): void {
    const [old, state] = [seen, link.state];
    const { hand } = context;
    seen = state;
    if (link.settled) context.sheetClosed = false;
    const moved = state.game !== old.game || state.node !== old.node;
    const lost =
      hand && (state.game !== old.game || columnEndingIn(link.board, hand.cards) !== hand.from);
    if (lost || (moved && !hand?.dragged)) context.hand = null;
    if (moved || state.message?.serial !== old.message?.serial) context.note = null;
    if (moved) context.bannerClosed = false;
    if (state.status === "won" && old.status !== "won") celebrate(parts.confetti, context);
    const unfolded = attention.unfoldNews();
    if (outline(state) !== outline(old)) fit();
    else draw(unfolded);
    if (moved) store_hooks.leaveCoveredCard();
  }

  function fit(): void {
    const isInPage = arrange(context, Boolean(page));
    draw(isInPage);
    if (isInPage && isNew) showWhole(root);
    isNew &&= !isInPage;
  }

  screenPresses(context);
  takeKeys(context, stop.signal);
  takePaste(context, stop.signal);
  takePointer(parts.felt, context, cards);
  followFocus(context);
  if (!page) holdKeyboard(root, stop.signal);
  const stopListening = link.listen(stateChanged, () => {
    root.dataset.settled = `${link.settled}`;
  });
  const stopWatching = watchSurroundings(root, fit);
  const ticking = setInterval(() => {
    if (context.hand?.dragged) return; // new text would cost the drag a frame
    const time = root.querySelector(".sw-time")?.firstChild;
    if (time && time.nodeValue !== clockText(link)) time.nodeValue = clockText(link);
  }, 250);
  fit();

  return {
    root,
    remove() {
      stop.abort();
      stopListening();
      stopWatching();
      clearInterval(ticking);
      link.pausedBy.delete(context);
      cards.clear();
      root.remove();
    },
  };
}

/** When any of this changes, the room has to be shared out again. */
function outline({ game, panels, meter, toolbar, showsScore, viewOnly, status }: State): string {
  const ids = [...panels, ...toolbar].map(({ id }) => id);
  return `${game} ${ids} ${meter !== null} ${showsScore} ${viewOnly} ${status}`;
}

function build(root: HTMLElement) {
  root.tabIndex = -1;
  root.setAttribute("role", "application");
  root.setAttribute("aria-label", "Spider Solitaire");
  const top = element(root, "sw-top");
  const menu = element(root, "sw-menu-layer");
  const meter = element(root, "sw-meter");
  const felt = element(root, "sw-felt");
  const scenery = element(felt, "sw-scenery");
  scenery.setAttribute("aria-hidden", "true");
  const dash = element(root, "sw-dash");
  const parts = {
    slots: element(scenery, "sw-slots"),
    cards: element(scenery, "sw-cards"),
    targets: element(scenery, "sw-targets"),
    marks: element(scenery, "sw-marks", "svg"),
    confetti: element(scenery, "sw-sky"),
    hitboxes: element(felt, "sw-hitboxes"),
    // These three only keep room on the felt, which lies under them.
    stock: element(dash, "sw-stock-room"),
    sets: element(dash, "sw-sets-room"),
    columns: element(root, "sw-columns-room"),
    status: element(dash, "sw-status"),
    ending: element(root, "sw-banner"),
    side: element(root, "sw-side"),
    sheet: element(root, "sw-cover"),
    speech: element(root, "sw-speech"),
  };
  parts.speech.setAttribute("aria-live", "polite");
  return { ...parts, top, menu, meter, felt, dash };
}
