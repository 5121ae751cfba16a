"""SPIDER_STRESS_INPUTS=5000 makes these tests as long as the docs report."""

import os
import random

import pytest

from spider_widget import Position

pytestmark = pytest.mark.slow

INPUTS = int(os.environ.get("SPIDER_STRESS_INPUTS", "150"))
KEYS = [
    *"uuuyhd",
    *("Enter", "Space", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"),
    *("Shift+ArrowLeft", "Shift+ArrowRight", "Control+z"),
]

# It awaits, so that the table is answered even without subshells.
BUSY_CELL = """\
import asyncio
while not os.path.exists({flag!r}):
    with w.game.lock:
        if hint := w.game.hint(): w.game.play(hint.move)
    await asyncio.sleep(0.7)"""

PRESS = """(root, label) => {
    const named = () => [...root.querySelectorAll("button")].find((b) => b.textContent === label);
    if (!named()) root.querySelector(".sw-more").click();
    if (!named()) root.querySelector('[data-group="Tools"]')?.click();
    named()?.click();
}"""


def test_random_input_while_a_cell_the_solver_and_the_coach_run(lab, tmp_path):
    errors, chooser, flag = [], random.Random(1), tmp_path / "stop"

    def note(message):
        if message.type == "error":
            errors.append(message.text)

    lab.animate()
    table = lab.show("w = SpiderWidget('A7K3Q-2'); w")
    lab.page.on("console", note)
    lab.run_cell(BUSY_CELL.format(flag=str(flag)), cell=1, wait=False)
    mouse = lab.page.mouse

    def card_point():
        hitboxes = table.root.locator(".sw-hitbox")
        return hitboxes.evaluate_all(
            "(all, part) => { const box = all[Math.floor(part * all.length)]"
            ".getBoundingClientRect(); return [box.x + box.width / 2, box.y + 4] }",
            chooser.random(),
        )

    try:
        table.ready().stock.focus()
        for count in range(INPUTS):
            if count % 25 == 0:
                table.root.evaluate(PRESS, chooser.choice(["Coach", "Can I still win?"]))
                table.stock.focus()
            kind = chooser.random()
            if kind < 0.5:
                lab.page.keyboard.press(chooser.choice(KEYS))
            elif kind < 0.75:
                mouse.click(*card_point())
            else:
                mouse.move(*card_point())
                mouse.down()
                mouse.move(*card_point())
                mouse.up()
    finally:
        flag.touch()
        lab.page.remove_listener("console", note)
    lab.run_cell("pass", cell=2)
    table.ready()
    table.expect_position(Position.from_text(lab.value("w.game.position.to_text()")))
    table.expect_moves(lab.value("len(w.game.moves)"))
    assert lab.value("len(w.game.history.nodes)") > 5
    assert errors == []


def test_closed_widgets_leave_nothing_behind(lab):
    session, scripts = lab.page.context.new_cdp_session(lab.page), {}
    session.on("Debugger.scriptParsed", lambda new: scripts.update({new["scriptId"]: new["url"]}))
    session.send("Debugger.enable")

    def listeners():
        """Those of the table's code, which is loaded from a blob. JupyterLab's own come and go."""
        handles = (
            session.send("Runtime.evaluate", {"expression": name})["result"]["objectId"]
            for name in ("window", "document")
        )
        found = (session.send("DOMDebugger.getEventListeners", {"objectId": h}) for h in handles)
        added = [listener for each in found for listener in each["listeners"]]
        return sum(scripts.get(each["scriptId"], "").startswith("blob:") for each in added)

    def open_and_close(shown, unshown=0):
        lab.run(f"for _ in range({unshown}): SpiderWidget().close()")
        for _ in range(shown):
            lab.show("w = SpiderWidget(); w").keys("h")
            while_open.append(listeners())
            lab.run("w.close()")
        lab.page.wait_for_function("!document.querySelector('.spider-widget')")
        lab.run("import gc, threading, psutil; w = None; gc.collect()")
        return listeners(), *lab.value(
            "[threading.active_count(), len(psutil.Process().open_files()),"
            " sum(type(each).__name__ == 'Table' for each in gc.get_objects()"
            " if type(each).__module__ == 'spider_widget.widget.table')]"
        )

    while_open = []
    shown = 200 if INPUTS >= 5000 else 5
    before = open_and_close(1)
    after = open_and_close(shown, 200 - shown)
    session.detach()
    assert min(while_open) > before[0]
    # IPython's output cache keeps the widgets that were shown.
    allowed = (*before[:3], before[3] + shown)
    assert all(now <= most for now, most in zip(after, allowed, strict=True)), (before, after)
