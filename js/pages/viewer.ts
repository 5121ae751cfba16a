// Turns the document that Python wrote into a board to step through. It holds no rule of the game.

import { element, focus } from "../src/dom";
import { slider } from "./chart";
import { drawControls, onKey, type Reader } from "./controls";
import { type Slide, slides } from "./data";
import { Felt } from "./felt";
import { reveal, writeNote } from "./note";
import { explained, linkOf, notesOf, score, start, subject } from "./tree";

const PLAY_MS = 900;

class Viewer implements Reader {
  slide = start;
  private timer = 0;
  private board = element(score.parentElement as Element, "board spider-widget");
  private bar = element(score.parentElement as Element, "controls", "nav");
  private note = element(score.parentElement as Element, "note", "section");
  private speech = element(score.parentElement as Element, "speech");
  private felt = new Felt(this.board);
  private moveCursor: ((slide: Slide) => void) | null;

  constructor() {
    const chart = document.querySelector<HTMLElement>(".chart");
    this.moveCursor = chart && slider(chart, (slide) => this.go(slide));
    document.querySelector("header")?.after(this.board, this.bar);
    score.before(this.note);
    this.bar.setAttribute("aria-label", "Steps");
    this.note.setAttribute("aria-label", "This position");
    this.note.tabIndex = 0;
    for (const link of document.querySelectorAll<HTMLAnchorElement>("main a")) {
      const { mark, go } = link.dataset;
      link.dataset.go = go ?? `${explained(slides[Number(mark)] as Slide).number}`;
      link.href = `#${link.dataset.go}`;
      // One stop for the Tab key is enough among hundreds of moves.
      if (go) link.tabIndex = -1;
    }
    document.body.classList.add("live");
    document.body.classList.toggle("charted", chart !== null);
    this.show(addressed());
    this.speech.setAttribute("aria-live", "polite");

    addEventListener("keydown", (event) => onKey(event, this));
    addEventListener("click", (event) => this.onClick(event));
    addEventListener("hashchange", () => this.go(addressed()));
  }

  get isPlaying(): boolean {
    return this.timer !== 0;
  }

  go(slide: Slide = this.slide): void {
    clearTimeout(this.timer);
    this.timer = 0;
    this.show(slide);
    remember(slide);
  }

  /** It stops at each note, which takes longer to read than a move does to watch. */
  playOrPause(): void {
    const step = () => {
      this.go(this.slide.children[0]);
      if (this.slide.children[0] && !notesOf(this.slide)) this.timer = setTimeout(step, PLAY_MS);
      drawControls(this.bar, this);
    };
    if (this.isPlaying) this.go();
    else step();
  }

  private onClick(event: MouseEvent): void {
    const link = (event.target as Element).closest<HTMLElement>("[data-go]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.go(slides[Number(link.dataset.go)]);
    const { top } = this.board.getBoundingClientRect();
    if (top < 0) scrollBy(0, top);
  }

  private show(slide: Slide): void {
    const hadFocus = score.contains(document.activeElement);
    const [old, link] = [linkOf(subject(this.slide)), linkOf(subject(slide))];
    this.slide = slide;
    old.removeAttribute("aria-current");
    old.tabIndex = -1;
    link.setAttribute("aria-current", "step");
    writeNote(this.note, slide);
    link.tabIndex = 0;
    drawControls(this.bar, this);
    this.moveCursor?.(slide);
    this.felt.show(slide);
    reveal(score, link);
    if (hadFocus) focus(link);
    const notes = Array.from(notesOf(subject(slide))?.children ?? [], (note) => note.textContent);
    this.speech.textContent = [`${slide.title}.`, link.title, ...notes].join(" ");
  }
}

/** `#41` is move 41. */
function addressed(): Slide {
  return slides[Number(location.hash.slice(1))] ?? start;
}

function remember({ number }: Slide): void {
  try {
    history.replaceState(null, "", `#${number}`);
  } catch {
    // A sandboxed frame refuses, and so does Safari while a key is held down.
  }
}

new Viewer();
