"""Plays a table on a page, by mouse, touch and keyboard, as a person would."""

from pathlib import Path

from playwright.sync_api import expect

from spider_widget import Move

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"

_KEYBOARD = """(root, column) => [
    Number(document.activeElement.parentElement.dataset.column ?? -1),
    root.querySelectorAll(`[data-column="${column}"] > .sw-movable`).length,
    Number(root.querySelector(".sw-over")?.dataset.target ?? -1),
]"""


class TableView:
    def __init__(self, root):
        self.root, self.page = root, root.page

    def ready(self):
        self.root.locator(".sw-stock").wait_for()
        self.root.evaluate("(root) => root.scrollIntoView({ block: 'center' })")
        return self.settle()

    def settle(self):
        """Wait until Python has answered everything."""
        self.root.evaluate(
            """async (root) => {
                const deadline = Date.now() + 60000;
                while (root.dataset.settled !== "true") {
                    if (Date.now() > deadline) throw new Error("Python did not answer");
                    await new Promise((done) => setTimeout(done, 4));
                }
            }"""
        )
        return self

    def resize(self, width, height):
        """The window. The table follows within a few frames."""
        self.page.set_viewport_size({"width": width, "height": height})
        self.root.evaluate(
            """async (root) => {
                for (let still = 0, last; still < 8; still++) {
                    await new Promise(requestAnimationFrame);
                    const size = `${root.offsetWidth} ${root.offsetHeight}`;
                    if (size !== last) [still, last] = [0, size];
                }
            }"""
        )
        return self.ready()

    def has_keyboard(self):
        return self.root.evaluate("(root) => root.matches(':focus-within')")

    def hitboxes(self, column):
        return self.root.locator(f'[data-column="{column}"] > .sw-hitbox')

    def hitbox(self, column, count=1):
        """The card `count` from the end of a column, which is a number or a letter."""
        column = "abcdefghij".index(column) if isinstance(column, str) else column
        return self.hitboxes(column).nth(-count)

    @property
    def stock(self):
        return self.root.locator(".sw-stock")

    @property
    def status_line(self):
        return self.root.locator(".sw-line")

    @property
    def sheet(self):
        return self.root.get_by_role("dialog")

    def button(self, label):
        """The button of that name in the open sheet, else the first."""
        place = self.sheet if self.sheet.count() else self.root
        return place.get_by_role("button", name=label, exact=True).first

    def forget_last_click(self):
        """As if the mouse had been elsewhere, so that the next click is no double-click."""
        away = "new PointerEvent('pointermove', { pointerType: 'mouse', clientX: -99 })"
        self.root.evaluate(f"(root) => root.dispatchEvent({away})")
        return self

    def click(self, target):
        self.forget_last_click()
        target.click()
        return self.settle()

    def tap(self, target):
        self.forget_last_click()
        target.tap()
        return self.settle()

    def press(self, label):
        self.click(self.button(label))

    def choose(self, label):
        """Press an item of the menu, in whichever group it is."""
        self.press("More")
        menu = self.root.locator(".sw-menu")
        item = menu.get_by_role("button", name=label, exact=True)
        for group in ("Options", "Options", "Tools"):  # in, out again, and into the other
            if not item.count():
                self.click(menu.get_by_role("button", name=group))
        self.click(item)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def expect_moves(self, count):
        expect(self.root.locator(".sw-moves")).to_have_text(str(count))

    def columns(self):
        """What is drawn: the face-up cards of each column, such as ["9S 8S", "", ...]."""
        return self.root.evaluate(
            """(root) => Array.from(root.querySelectorAll("[data-column]"), (column) =>
                Array.from(column.querySelectorAll("[data-card]"), (hitbox) =>
                    root.querySelector(`[data-id="${hitbox.dataset.card}"] .sw-front`)
                        ?.dataset.face?.slice(-2)).join(" "))"""
        )

    def expect_position(self, position):
        wanted = [" ".join(map(str, column.face_up)) for column in position.columns]
        for _ in range(300):
            if self.columns() == wanted:
                return
            self.page.wait_for_timeout(50)
        assert self.columns() == wanted

    def route(self, move):
        """The points between which a hand carries the move's cards."""
        return self.root.evaluate(
            """(root, [source, target, count]) => [[source, count], [target, 1]].map(([at, n]) => {
                const cards = root.querySelectorAll(`[data-column="${at}"] > .sw-hitbox`);
                const { x, y, width, height } = cards[cards.length - n].getBoundingClientRect();
                return [x + width / 2, y + Math.min(height / 2, 12)];
            })""",
            [move.source, move.target, move.count],
        )

    def drag(self, move, release=True):
        """Play a `Move`, or one written as "ab1", with the mouse."""
        move = Move.from_text(move) if isinstance(move, str) else move
        if move.is_deal:
            self.forget_last_click().stock.click()
        else:
            start, end = self.route(move)
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end)
            if release:
                self.page.mouse.up()
        return self

    def play(self, moves):
        for move in moves.split() if isinstance(moves, str) else moves:
            self.drag(move).settle()

    def swipe(self, move):
        """Play a move with a finger."""
        move = Move.from_text(move) if isinstance(move, str) else move
        if move.is_deal:
            return self.tap(self.stock)
        (x, y), (end_x, end_y) = self.route(move)
        session = self.page.context.new_cdp_session(self.page)
        for kind, part in (("touchStart", 0), ("touchMove", 0.6), ("touchMove", 1)):
            point = {"x": x + (end_x - x) * part, "y": y + (end_y - y) * part}
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        session.detach()
        return self.settle()

    def type_move(self, move):
        """Play a move with the arrow keys and Enter. The focus must be on the stock or a card."""
        if move.is_deal:
            return self.keys("d")
        here, run, _ = self.root.evaluate(_KEYBOARD, move.source)
        steps = (move.source - here) % 11
        across = ["ArrowRight"] * steps if steps <= 5 else ["ArrowLeft"] * (11 - steps)
        for key in (across or ["ArrowUp"] * run) + ["ArrowDown"] * (run - move.count):
            self.page.keyboard.press(key)
        for _ in range(10):
            self.page.keyboard.press("Shift+ArrowRight")
            _, _, chosen = self.root.evaluate(_KEYBOARD, move.source)
            if chosen == move.target:
                return self.keys("Enter")
        raise AssertionError(f"the keys do not offer {move}")

    def violations(self):
        """What axe-core objects to."""
        if not self.page.evaluate("'axe' in window"):
            assert AXE.exists(), "axe-core is missing: run the tests with the README's command"
            self.page.evaluate(f"(define) => {{ {AXE.read_text(encoding='utf-8')} }}")
        return self.root.evaluate(
            """async (root) => {
                const fading = root.querySelectorAll(".sw-sheet, .sw-ending");
                await Promise.all([...fading].flatMap((node) => node.getAnimations())
                    .map((animation) => animation.finished));
                const { violations } = await axe.run(root, { resultTypes: ["violations"] });
                return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`
                    + nodes[0].failureSummary);
            }"""
        )

    def small_targets(self):
        """The controls that are under 40 px either way."""
        return self.root.evaluate(
            """(root) => [...root.querySelectorAll("button, input, .sw-stock, .sw-notation")]
                .filter((node) => node.offsetWidth)
                .filter((node) => Math.min(node.offsetWidth, node.offsetHeight) < 40)
                .map((node) => `${node.textContent}: ${node.offsetWidth}×${node.offsetHeight}`)"""
        )

    def covered_cards(self):
        """The cards that could be played, if the table's own words did not lie on them."""
        return self.root.evaluate(
            """(root) => [...root.querySelectorAll(".sw-movable, .sw-deals")].filter((card) => {
                const a = card.getBoundingClientRect();
                return [...root.querySelectorAll(".sw-line, .sw-trouble, .sw-lost, .sw-side")]
                    .map((words) => words.getBoundingClientRect()).some((b) => b.width > 0
                        && a.left < b.right && b.left < a.right
                        && a.top < b.bottom && b.top < a.bottom);
            }).map((card) => card.ariaLabel)"""
        )

    def overflow(self):
        """How far, in pixels, anything that takes input sticks out sideways."""
        return self.root.evaluate(
            """(root) => {
                const edge = Math.min(root.getBoundingClientRect().right, innerWidth);
                const parts = root.querySelectorAll(".sw-hitbox, button, input, textarea, p");
                const seen = [...parts].filter((part) => !part.closest(".sw-speech, .sw-grid"));
                return Math.max(0, ...seen.map((p) => p.getBoundingClientRect().right - edge));
            }"""
        )
