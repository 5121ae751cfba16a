"""Plays the one table in a `Window`, and reads what it shows."""

from spider_widget import Move
from tests.other_browsers.programs import wait_for

# Null until the element is there and uncovered, so a click never lands on something else.
_POINT = """(selector, name, fromEnd) => {
    const named = (node) => (node.getAttribute("aria-label") ?? node.textContent).trim() === name;
    const node = [...document.querySelectorAll(`.spider-widget ${selector}`)]
        .filter((node) => node.getClientRects().length && (!name || named(node))).at(-fromEnd);
    if (!node || node.closest("[role=dialog]")?.getAnimations().length) return null;
    const aim = () => {
        const { x, y, width, height } = node.getBoundingClientRect();
        const point = [x + width / 2, y + height / 2];
        return node.contains(document.elementFromPoint(...point)) ? point : null;
    };
    return aim() ?? (node.scrollIntoView({ block: "nearest" }), null);
}"""
_COLUMNS = """() => Array.from(
    document.querySelectorAll(".spider-widget [data-column]"),
    (column) => Array.from(column.querySelectorAll("[data-card]"), ({ dataset }) =>
        document.querySelector(`[data-id="${dataset.card}"] .sw-front`)
            ?.dataset.face?.slice(-2)).join(" "))"""
_LAST_CARDS = """() => Array.from(
    document.querySelectorAll(".spider-widget [data-column] > [data-card]:last-child"),
    (hitbox) => {
        const { left, top, right, bottom } = hitbox.getBoundingClientRect();
        const front = document.querySelector(`[data-id="${hitbox.dataset.card}"] .sw-front`);
        return [front?.dataset.face?.slice(-2) ?? null, [left, top, right, bottom]];
    })"""


class Table:
    def __init__(self, window):
        self.window = window
        window.wait("() => !!document.querySelector('.spider-widget .sw-stock')")
        self.settle()

    def settle(self):
        """Wait until Python has answered everything."""
        self.window.wait("() => !!document.querySelector('.spider-widget[data-settled=true]')")

    def click_card(self, column, count=1):
        """The card `count` from the end of the column with that letter."""
        self._click(self._card("abcdefghij".index(column), count))

    def click_stock(self, times=1):
        self._click(self._point(".sw-stock"), times)

    def press(self, name, within=""):
        self._click(self._point(f"{within} button", name))

    def choose(self, name):
        """Press an item of the menu."""
        self.press("More")
        self.press(name, ".sw-menu")

    def drag(self, move):
        move = Move.from_text(move) if isinstance(move, str) else move
        self.window.drag(self._card(move.source, move.count), self._card(move.target))
        self.settle()

    def keys(self, *keys):
        self.window.keys(*keys)
        self.settle()

    def expect_text(self, selector, text, seconds=15):
        script = """(selector) => Array.from(document.querySelectorAll(selector),
            (node) => node.textContent).join("\\n")"""
        place = f".spider-widget {selector}"
        shown = self._watch(script, lambda shown: text in shown, place, seconds=seconds)
        assert text in shown, f"{text!r} is not in {shown!r}"

    def expect_position(self, position):
        wanted = [" ".join(map(str, column.face_up)) for column in position.columns]
        shown = self._watch(_COLUMNS, wanted.__eq__)
        assert shown == wanted, f"the table shows {shown}, not {wanted}"

    def expect_painted(self):
        """On the screen, each column's last card is paper with ink of its suit's colour."""

        def unpainted():
            cards, screen = self.window.evaluate(_LAST_CARDS), self.window.screenshot()
            assert cards
            return [face for face, box in cards if not (face and _looks_like(face, screen, box))]

        # The cards may still be on their way.
        faults = wait_for(unpainted, lambda faces: not faces, 15)
        assert not faults, f"not painted: {faults}"

    def _watch(self, script, wanted, *arguments, seconds=15):
        return wait_for(lambda: self.window.evaluate(script, *arguments), wanted, seconds)

    def _point(self, selector, name=None, from_end=1):
        return self.window.wait(_POINT, selector, name, from_end)

    def _card(self, column, count=1):
        return self._point(f'[data-column="{column}"] > .sw-hitbox', from_end=count)

    def _click(self, point, times=1):
        self.window.click(point, times)
        self.settle()


def _looks_like(face, screen, box):
    left, top, right, bottom = box
    # Without the border, which is dark too.
    inside = screen.crop((left + 4, top + 4, right - 4, bottom - 4))
    area = inside.width * inside.height
    paper = ink = 0
    for count, (red, green, blue) in inside.getcolors(area):
        paper += count * (min(red, green, blue) > 200)
        ink += count * (red - green > 100 if face[1] in "HD" else max(red, green, blue) < 70)
    return paper > 0.25 * area and ink > 0.01 * area
