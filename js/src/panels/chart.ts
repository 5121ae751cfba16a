// Chances over a game, as a slider that chooses a move.

import type { Context } from "../context";
import { type Child, h } from "../dom";
import { act } from "../input/actions";
import { clamp } from "../layout";
import type { Chart } from "../transport/protocol";

export function chart(context: Context, block: Chart): Child {
  const { id, label, values, current, dots, unit } = block;
  const last = Math.max(values.length - 1, 0);
  const x = (index: number) => (index / (last || 1)) * 100;
  const y = (index: number) => 97 - (values[index] ?? 0) * 94;
  const line = values.map((_, index) => `${x(index)},${y(index)}`).join(" ");
  const choose = (index: number) =>
    act(context, { type: "press", id: `${id}:action`, value: clamp(Math.round(index), 0, last) });
  const here = current ?? 0;
  return h(
    "div",
    {
      key: id,
      class: "sw-chart",
      role: "slider",
      tabindex: 0,
      title: label,
      "aria-label": label,
      "aria-valuemin": 0,
      "aria-valuemax": last,
      "aria-valuenow": here,
      "aria-valuetext": `${unit} ${here + Number(unit === "game")}: ${Math.round((values[here] ?? 0) * 100)}%`,
      onclick(event: MouseEvent) {
        const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
        choose(((event.clientX - left) / width) * last);
      },
      onkeydown(event: KeyboardEvent) {
        const index = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: last }[event.key];
        if (index === undefined) return;
        event.preventDefault();
        choose(index);
      },
    },
    h(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
      h("polygon", { points: `0,100 ${line} 100,100` }),
      h("polyline", { points: line }),
      current !== null && h("line", { x1: x(current), x2: x(current), y1: 0, y2: 100 }),
    ),
    dots.map(([index, tone]) =>
      h("i", { class: `sw-${tone}`, style: `left:${x(index)}%;top:${y(index)}%` }),
    ),
  );
}
