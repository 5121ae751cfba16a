// Makes a review's chart into a slider that chooses a move.

import { element } from "../src/dom";
import { clamp } from "../src/layout";
import { type Slide, slides } from "./data";
import { explained, lastMove, mainMove, subject } from "./tree";

/** A click this many pixels from a marked move means that move. */
const REACH = 9;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** Returns the way to move its cursor. */
export function slider(chart: HTMLElement, go: (slide?: Slide) => void): (slide: Slide) => void {
  const plot = chart.querySelector(".plot") as HTMLElement;
  const chances = plot.dataset.chances?.split(",") ?? [];
  const marked = Array.from(plot.querySelectorAll("i"), (dot) => Number(dot.dataset.at));
  const cursor = element(plot, "cursor");
  const reading = element(chart.querySelector("figcaption") as Element, "reading", "span");
  let [here, pressedAt, isDragged] = [0, 0, false];

  const moveAt = ({ clientX }: MouseEvent) => {
    const { left, width } = plot.getBoundingClientRect();
    return clamp((clientX - left) / width, 0, 1) * lastMove;
  };
  plot.onpointerdown = (event) => {
    [pressedAt, isDragged] = [event.clientX, false];
    plot.setPointerCapture(event.pointerId);
  };
  plot.onpointermove = (event) => {
    if (!plot.hasPointerCapture(event.pointerId)) return;
    isDragged ||= Math.abs(event.clientX - pressedAt) > REACH / 2;
    if (isDragged) go(slides[Math.round(moveAt(event))]);
  };
  plot.onclick = (event) => {
    if (isDragged) return;
    const at = moveAt(event);
    const reach = Math.max((REACH * lastMove) / plot.clientWidth, 0.5);
    const away = (move: number) => Math.abs(move - at);
    const [near] = marked.filter((move) => away(move) <= reach).sort((a, b) => away(a) - away(b));
    go(explained(slides[near ?? Math.round(at)] as Slide));
  };
  plot.onkeydown = (event) => {
    const step = STEPS[event.key];
    const move = step ? clamp(here + step, 0, lastMove) : { Home: 0, End: lastMove }[event.key];
    if (move === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    go(slides[move]);
  };
  plot.tabIndex = 0;
  plot.setAttribute("role", "slider");
  plot.setAttribute("aria-valuemin", "0");
  plot.setAttribute("aria-valuemax", `${lastMove}`);

  return (slide) => {
    here = mainMove(slide).number;
    const isAside = subject(slide).number !== here;
    const place = here ? `After move ${here}` : "Start";
    if (isAside) reading.textContent = `Instead of move ${here}`;
    else if (slide.number === here) reading.textContent = `${place}: ${chances[here]}`;
    else reading.textContent = `Before move ${here}: ${chances[here - 1]}`;
    cursor.classList.toggle("aside", isAside);
    cursor.style.left = `${(100 * here) / (lastMove || 1)}%`;
    plot.setAttribute("aria-valuenow", `${here}`);
    plot.setAttribute("aria-valuetext", reading.textContent);
  };
}
