import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { cardSize, offsets } from "../src/spacing";

const SIZE = cardSize(40, true);
// Two cards face down, a buried run of six, one card, and a run of four.
const COLUMN = { cards: [...Array(13).keys()], down: 2, run: 4, runs: [6, 1, 4] };
const [BURIED, ENDS, MOVABLE] = [
  [3, 4, 5, 6],
  [2, 7, 8, 9],
  [10, 11],
];

function showing(room) {
  const tops = offsets(SIZE, COLUMN, {}, room);
  return tops.map((top, at) => (tops[at + 1] ?? room) - top);
}

describe("spacing", () => {
  it("takes room from inside a buried run, then a movable one, and last from the ends", () => {
    const cramped = (places) => (room) =>
      places.some((at) => showing(room)[at] < SIZE.legible - 0.01);
    const rooms = Array.from({ length: 360 }, (_, less) => 400 - less);
    const [buried, movable, ends] = [BURIED, MOVABLE, ENDS].map((each) =>
      rooms.find(cramped(each)),
    );
    assert.ok(buried > movable && movable > ends, `${[buried, movable, ends]}`);
  });

  it("spreads a column into spare room, as far as a finger needs, and a long one not at all", () => {
    const spread = (room) => offsets(SIZE, COLUMN, {}, room, true);
    assert.equal(Math.round(spread(900)[12] - spread(900)[11]), 40);
    assert.equal(Math.round(spread(400)[12] + SIZE.cardHeight), 394);
    assert.deepEqual(spread(250), offsets(SIZE, COLUMN, {}, 250));
  });

  it("always leaves the last card legible and the others in order", () => {
    for (let room = 40; room < 400; room++) {
      assert.ok(showing(room).at(-1) > SIZE.legible - 0.01);
      assert.ok(showing(room).every((height) => height > 0));
    }
  });
});
