"""How quick the table is, in real JupyterLab.

python -m benchmarks.table [round_trip | response | dragging | sending | left_behind | importing]
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from functools import partial
from itertools import cycle, islice, pairwise
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.measuring import CODE, SHUTTLE, medians, report
from spider_widget import Game, SpiderWidget
from tests.browser import chromium
from tests.browser.lab import WIDE, Lab
from tests.browser.servers import jupyterlab
from tests.widget.client import Client

FRAME_MS = 1000 / 60

WIDGETS = f"""
import anywidget, traitlets

class Trivial(anywidget.AnyWidget):
    _esm = '''export default {{ render({{ model, el }}) {{
        el.className = "trivial";
        el.addEventListener("keydown", () => {{
            model.set("asked", model.get("asked") + 1);
            model.save_changes();
        }});
        model.on("change:answered", () => {{ el.dataset.settled = "true" }});
    }} }}'''
    asked = traitlets.Int().tag(sync=True)
    answered = traitlets.Int().tag(sync=True)

trivial = Trivial()
trivial.observe(lambda change: setattr(trivial, "answered", change["new"]), "asked")
tables = []
for pairs in (2, 2500):
    os.environ["SPIDER_WIDGET_HOME"] += "+"
    tables.append(SpiderWidget({CODE!r}))
    tables[-1].game.play("deal " + "{SHUTTLE[0]} {SHUTTLE[1]} " * pairs)
display(trivial, *tables)
"""

PRESS = """async (root, key) => {
    root.scrollIntoView({ block: "center" });
    await new Promise((done) => setTimeout(done, 400 + 17 * Math.random())); // anywhere in a frame
    root.dataset.settled = "false";
    const began = performance.now();
    await new Promise((done) => {
        const observer = new MutationObserver(() => {
            if (root.dataset.settled === "true") done(observer.disconnect());
        });
        observer.observe(root, { attributeFilter: ["data-settled"] });
        root.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
    });
    return (performance.now() - began) / 1000;
}"""

WATCH_RELEASE = """(root) => {
    window.moving = new Promise((done) => addEventListener("pointerup", () => {
        requestAnimationFrame(() => done([...root.querySelectorAll(".sw-card[data-lifted]")]
            .some((card) => card.getAnimations().length > 0)));
    }, { once: true, capture: true }));
}"""

# One pointer move in every frame, to and fro across the whole table.
SWEEP = """async (root, [x, y, frames]) => {
    const felt = root.querySelector(".sw-felt"), { left, width } = felt.getBoundingClientRect();
    const times = [];
    for (let frame = 0; frame <= frames; frame++) {
        times.push(await new Promise(requestAnimationFrame));
        const clientX = left + width * (0.5 + 0.45 * Math.sin(frame / 15));
        const where = { clientX, clientY: y + 60 * Math.sin(frame / 9) };
        felt.dispatchEvent(new PointerEvent("pointermove", { ...where, pointerId: 1 }));
    }
    return times;
}"""


@contextmanager
def opened_lab():
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        with jupyterlab(folder) as address:
            lab = Lab(chromium.launch(playwright).new_context(viewport=WIDE), address, folder)
            yield lab


def round_trip(lab, options):
    """Undo and redo by key on tables that save, until the page has drawn up Python's answer."""
    lab.run_cell(WIDGETS)

    def pressing(root):
        keys = cycle("uy")
        return lambda: float(root.evaluate(PRESS, next(keys)))

    trivial, early, late = medians(
        options.rounds or 200,  # many: a time depends on whether a frame is drawn meanwhile
        trivial=pressing(lab.page.locator(".trivial")),
        early=pressing(lab.table(index=0).root),
        late=pressing(lab.table(index=1).root),
    )
    report("key to confirmed state against a trivial widget", trivial, early)
    report("the same at move 5,000 against move 5", early, late)


def sending(options):
    """What a move sends, on a study board of 500 moves, without comments and with long ones."""
    for comment in ("", "Words. " * 140):
        game = Game(CODE)
        game.deal()
        for move in SHUTTLE * 250:
            game.play(move)
            game.comment(comment)
        widget, sizes = SpiderWidget(game, study=True), []
        widget.observe(
            lambda change, sizes=sizes: sizes.append(len(change.new)), ["_whole", "_patch"]
        )
        for move in islice(cycle(SHUTTLE), options.rounds or 200):
            game.play(move)
        whole = len(json.dumps(widget._state))
        mean = statistics.mean(sizes)
        print(f"comments of {len(comment)}: {mean:.0f} bytes a move, {mean / whole:.3f}x {whole}")
        widget.close()


def left_behind(_):
    """The widget state of a table whose cell has been run again."""
    for pairs in (0, 2500):
        game = Game(CODE)
        game.play("deal " + f"{SHUTTLE[0]} {SHUTTLE[1]} " * pairs)
        old = SpiderWidget(game, study=True)
        shown = len(json.dumps(old.get_state()))
        Client(old._connection).send("presence", visible=False, mounted=False)
        left = len(json.dumps(old.get_state()))
        print(f"left behind at move {game.node.depth}: {left} bytes, {left / shown:.4f}x {shown}")


def response(lab, options):
    """Clicks and drops while the kernel sleeps."""
    quick = []
    for number in range(1, (options.rounds or 20) + 1):
        move = Game.from_pysol(number).position.legal_moves()[0]
        table = lab.show(f"SpiderWidget(Game.from_pysol({number}))")
        lab.run_cell("import time; time.sleep(1)", cell=1, wait=False)
        table.ready().root.evaluate(WATCH_RELEASE)
        if number % 2 and not move.is_deal:
            table.hitbox(move.source, move.count).click()
        else:
            table.drag(move)
        quick.append(lab.page.evaluate("moving"))
    print(f"moving in the next frame, with the kernel busy: {sum(quick)} of {len(quick)}")


def dragging(lab, options):
    """The longest run of a two-suit game with the stock dealt, at 4x CPU throttling."""
    game = Game("A7K3Q-2")
    while game.position.stock:
        game.play(game.hint().move)
    source, column = max(enumerate(game.position.columns), key=lambda pair: pair[1].run)
    table = lab.show(f"SpiderWidget(Game.from_text({game.to_text()!r}))")
    box = table.hitbox(source, column.run).bounding_box()
    point = [box["x"] + 10, box["y"] + 5]
    session = lab.page.context.new_cdp_session(lab.page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    lab.page.wait_for_timeout(5 * options.frames)  # to settle, for a third of a sweep
    for name in ("the same page, holding nothing", "dragging"):
        if name == "dragging":
            lab.page.mouse.move(*point)
            lab.page.mouse.down()
        times = table.root.evaluate(SWEEP, [*point, options.frames])
        assert table.root.locator(".sw-held").count() == column.run * (name == "dragging")
        gaps = [later - earlier for earlier, later in pairwise(times)]
        late = sum(gap > 1.5 * FRAME_MS for gap in gaps)
        rate = 1000 / statistics.mean(gaps)
        print(f"{name}: {rate:.1f} frames/s, {late} of {len(gaps)} late")


def importing(options):
    def seconds(statement):
        script = f"from time import perf_counter as now; t = now(); {statement}; print(now() - t)"
        return float(subprocess.check_output([sys.executable, "-c", script]))

    baseline, measured = medians(
        options.rounds or 21,
        baseline=partial(seconds, "import anywidget"),
        measured=partial(seconds, "from spider_widget import SpiderWidget"),
    )
    report("importing SpiderWidget against anywidget", baseline, measured)


def main():
    in_lab = {part.__name__: part for part in (round_trip, response, dragging)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=[*in_lab, "sending", "left_behind", "importing"])
    parser.add_argument("--rounds", type=int, help="samples for each figure")
    parser.add_argument("--frames", type=int, default=600, help="of a drag")
    options = parser.parse_args()
    if names := [name for name in in_lab if options.part in (None, name)]:
        with opened_lab() as lab:
            for name in names:
                lab.reset(lab.folder / name)
                lab.animate()
                in_lab[name](lab, options)
    for part in (sending, left_behind, importing):
        if options.part in (None, part.__name__):
            part(options)


if __name__ == "__main__":
    main()
