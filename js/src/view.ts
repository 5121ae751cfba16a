// One view of a table: builds its layers, and redraws them from the link's state.

import { addSprite } from "./board/art";
import { Cards } from "./board/cards";
import { destinations, marks, slots } from "./board/marks";
import { type Context, isCovered } from "./context";
import { element, focusedIn, h, patch } from "./dom";
import { copy } from "./input/actions";
import { FocusKeeper } from "./input/focus";
import { cardOf, hitboxes } from "./input/hitboxes";
import { takeKeys } from "./input/keys";
import { pointAt, takePointer } from "./input/pointer";
import { measure } from "./layout";
import { panel, progress } from "./panels/blocks";
import { showCurrentMove } from "./panels/move-list";
import { celebrate, ending, sheet, shownSheet } from "./panels/overlays";
import { speech, statusLine } from "./panels/status";
import { clockText, toolbar } from "./panels/toolbar";
import { heightAvailable, isDark, watchSurroundings } from "./surroundings";
import type { Link } from "./transport/link";
import { columnEndingIn } from "./transport/predict";

const TINY = 330;
const NARROW = 640;
const ROOM_FOR_PANELS = 860;
const ROOM_FOR_LABELS = 940;

export function mount(host: HTMLElement, link: Link, fill: boolean) {
  const root = element(host, "spider-widget");
  const parts = build(root);
  const keeper = new FocusKeeper(root);
  const context: Context = {
    link,
    root,
    prefix: `s${Math.random().toString(36).slice(2, 8)}-`,
    layout: measure(800, 500, false),
    hand: null,
    pointed: null,
    menuOpen: false,
    bannerClosed: false,
    ownSheet: null,
    sheetClosed: false,
    note: null,
    draw,
    drawDestinations: () => patch(parts.targets, destinations(context)),
    shake: (ids) => cards.shake(ids),
  };
  const cards = new Cards(parts.cards, context);
  let seen = link.state;
  let drawing = false;

  function draw(): void {
    // Moving the focus during a redraw asks for another.
    if (drawing) return;
    drawing = true;
    try {
      keeper.around(paint, shownSheet(context)?.id);
      cards.draw();
    } finally {
      drawing = false;
    }
  }

  function paint(): void {
    const { state } = link;
    const spoken = speech(context);
    parts.top.inert = parts.body.inert = isCovered(context);
    parts.side.hidden = state.panels.length === 0;
    Object.assign(root.dataset, { status: state.status, health: link.health });
    patch(parts.top, toolbar(context));
    patch(parts.meter, state.meter && progress(state.meter));
    patch(parts.slots, slots(context));
    context.drawDestinations();
    patch(parts.marks, marks(context));
    patch(parts.hitboxes, hitboxes(context));
    patch(parts.ending, ending(context));
    patch(parts.status, statusLine(context));
    patch(
      parts.side,
      state.panels.map((each) => panel(context, each)),
    );
    patch(parts.sheet, sheet(context));
    patch(parts.speech, h("p", { key: spoken.key }, spoken.text));
    showCurrentMove(root);
  }

  function fit(): void {
    const width = root.clientWidth;
    if (!width) return; // hidden, or scrolled out of a windowed notebook
    const filling = fill || root.matches(":fullscreen");
    root.classList.toggle("sw-dark", isDark(host));
    root.classList.toggle("sw-fill", filling);
    root.classList.toggle("sw-tiny", width < TINY);
    root.classList.toggle("sw-narrow", width < NARROW);
    const landscape = filling && width > 1.3 * root.clientHeight;
    const stacked = width < ROOM_FOR_PANELS && !landscape;
    root.classList.toggle("sw-compact", width < ROOM_FOR_LABELS);
    root.classList.toggle("sw-stacked", stacked);
    keeper.around(paint, shownSheet(context)?.id);
    const total = filling ? root.clientHeight : heightAvailable(host);
    const under = stacked ? parts.side.offsetHeight : 0;
    const taken = parts.top.offsetHeight + parts.status.offsetHeight + parts.meter.offsetHeight;
    const room = Math.max(
      total - taken - under,
      filling ? 160 : under ? Math.min(300, width * 0.85) : 300,
    );
    // A panel beside the table makes the cards smaller, but leaves the height as it was.
    const { height } = measure(width, room, filling);
    context.layout = measure(parts.main.clientWidth, height, true);
    parts.felt.style.height = `${context.layout.height}px`;
    root.style.setProperty("--card", `${context.layout.cardWidth}px`);
    draw();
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
    if (state !== old && state.copied?.client === link.client && focusedIn(root)) {
      copy(context, state.copied.text);
    }
    const frame = (each: typeof state) => `${each.panels.length > 0} ${each.meter !== null}`;
    if (frame(state) === frame(old)) draw();
    else fit();
    if (moved) keeper.leaveCoveredCard();
  }

  addSprite(root, context.prefix);
  takeKeys(context);
  takePointer(parts.felt, context, cards);
  followFocus(context);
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
      stopListening();
      stopWatching();
      clearInterval(ticking);
      cards.clear();
      root.remove();
    },
  };
}

function build(root: HTMLElement) {
  root.tabIndex = -1;
  root.setAttribute("role", "application");
  root.setAttribute("aria-label", "Spider Solitaire");
  const top = element(root, "sw-top");
  const body = element(root, "sw-body");
  const main = element(body, "sw-main");
  const meter = element(main, "sw-meter");
  const stage = element(main, "sw-stage");
  const felt = element(stage, "sw-felt");
  const scenery = element(felt, "sw-scenery");
  scenery.setAttribute("aria-hidden", "true");
  const parts = {
    slots: element(scenery, "sw-slots"),
    cards: element(scenery, "sw-cards"),
    targets: element(scenery, "sw-targets"),
    marks: element(scenery, "sw-marks", "svg"),
    confetti: element(scenery, "sw-sky"),
    hitboxes: element(felt, "sw-hitboxes"),
    ending: element(stage, "sw-banner"),
    status: element(main, "sw-status"),
    side: element(body, "sw-side"),
    sheet: element(root, "sw-cover"),
    speech: element(root, "sw-speech"),
  };
  parts.speech.setAttribute("aria-live", "polite");
  return { ...parts, top, body, main, meter, felt };
}

/** A choice of destination and the open menu last only while the focus stays with them. */
function followFocus(context: Context): void {
  context.root.addEventListener("focusout", () => {
    // Later, because a redraw also takes the focus away for a moment.
    setTimeout(() => {
      if (focusedIn(context.root) || !context.root.isConnected) return;
      context.hand = context.pointed = null;
      context.menuOpen = false;
      context.draw();
    });
  });
  context.root.addEventListener("focusin", (event) => {
    const card = cardOf(event.target);
    const { hand } = context;
    const leftHand = hand && !hand.dragged && hand.cards[0] !== card;
    const leftMenu = context.menuOpen && !(event.target as Element).closest(".sw-menu, .sw-more");
    if (leftHand) context.hand = null;
    if (leftMenu) context.menuOpen = false;
    if (leftHand || leftMenu) context.draw();
    pointAt(context, card);
  });
}
