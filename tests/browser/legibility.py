"""Whether the cards can be read, judged from what the page has drawn."""

from pathlib import Path

from spider_widget import Position
from spider_widget.engine.column import runs_of

SIZES = ((360, 560), (640, 360), (1366, 768))
LEAST_FIGURE = 9.5  # pixels, the height of the capitals in a 13 px font

# From drawing/deck.py, in card widths: where the rank's figure ends, and how high it is.
_FIGURE = {"bold": (0.435, 0.386), "full": (0.24, 0.194)}
_DRAWN = """(root) => {
    const felt = root.querySelector(".sw-felt").getBoundingClientRect();
    const view = (root.closest(".jp-WindowedPanel-outer") ?? root).getBoundingClientRect();
    return Array.from(root.querySelectorAll("[data-column]"), (column) => {
        const cards = Array.from(column.querySelectorAll("[data-card]"), ({ dataset }) =>
            root.querySelector(`[data-id="${dataset.card}"]`));
        const boxes = cards.map((card) => card.getBoundingClientRect());
        return cards.map((card, at) => {
            const { top, bottom, left, width } = boxes[at];
            const over = document.elementFromPoint(left + width / 4, top + 2);
            const isCovered = !over?.closest(".sw-felt");
            const end = Math.min(boxes[at + 1]?.top ?? bottom, felt.bottom, view.bottom);
            const bold = card.querySelector(".sw-front").dataset.face.includes("small-");
            return [isCovered ? 0 : end - top, width, bold ? "bold" : "full"];
        });
    });
}"""
_PASTE = """(root, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    root.focus();
    root.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def mid_games():
    lines = (Path(__file__).parent / "mid-games.txt").read_text().splitlines()
    return [Position.from_text(line.replace(";", "\n")) for line in lines if line[0] != "#"]


def run_ends(column):
    """The places, among the face-up cards, of each run's highest and lowest."""
    ends, start = set(), 0
    for run in runs_of(column.face_up):
        ends |= {start, start + len(run) - 1}
        start += len(run)
    return sorted(ends)


def most_crowded(count):
    def crowding(position):
        return max(len(run_ends(column)) + len(column.cards) / 4 for column in position.columns)

    return sorted(mid_games(), key=crowding)[-count:]


def load(table, position, text=None):
    table.root.evaluate(_PASTE, text or position.to_text())
    table.settle().root.evaluate("(root) => root.querySelector('form').requestSubmit()")
    table.ready().expect_position(position)


def unreadable(table, position):
    """The ends of runs whose rank and suit do not show in full, or are too small."""
    faults = []
    for column, drawn in zip(position.columns, table.root.evaluate(_DRAWN), strict=True):
        for place in run_ends(column):
            showing, width, face = drawn[place]
            end, height = _FIGURE[face]
            if showing < end * width or height * width < LEAST_FIGURE:
                faults.append(f"{column.face_up[place]}: {showing:.0f} px of a {width:.0f} px card")
    return faults
