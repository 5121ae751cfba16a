import json

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from tests.browser.games import SIX_AND_SEVENS, show
from tests.positions import pad

LONG_COLUMN = pad(
    2, a="[2H 2H 2H 3H 3H] KH..4H KS..5S QH..8H 9S..4S", b="TH", c="8S", d="5H", deals=1
)


def box(locator):
    return locator.evaluate("(node) => node.getBoundingClientRect().toJSON()")


@pytest.mark.parametrize("size", [(1280, 620), (1920, 1080), (800, 900), (360, 740)], ids=str)
def test_the_table_fills_the_output_and_fits_the_window(lab, size):
    lab.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    table = show(lab, LONG_COLUMN)
    root, felt = box(table.root), box(table.root.locator(".sw-felt"))
    assert root["height"] <= box(lab.page.locator(".jp-WindowedPanel-outer"))["height"]
    assert box(table.hitbox("j"))["right"] - box(table.hitbox("a"))["left"] > 0.6 * root["width"]
    assert box(table.hitbox("a"))["bottom"] <= felt["bottom"]
    assert table.overflow() == 0


@pytest.mark.slow
def test_in_a_long_column_every_card_can_be_read_and_every_run_picked_up(lab):
    lab.page.set_viewport_size({"width": 360, "height": 560})
    table = show(lab, LONG_COLUMN)
    showing = """(hitbox) => {
        const card = (each) => hitbox.closest(".sw-felt")
            .querySelector(`[data-id="${each.dataset.card}"]`).getBoundingClientRect();
        return (card(hitbox.nextElementSibling).top - card(hitbox).top) / card(hitbox).width;
    }"""
    assert table.hitboxes(0).count() == 30
    assert table.hitbox("a", 25).evaluate(showing) < 0.42
    for count in range(30, 6, -1):
        table.tap(table.hitbox("a", count))
        assert table.hitbox("a", count).evaluate(showing) >= 0.42
    for move in ("ab6", "ac4", "ad1"):
        table.swipe(move).expect_position(LONG_COLUMN.after(move))
        table.press("Undo")


def test_the_theme_and_the_deck_follow_their_settings(lab):
    table = show(lab, SIX_AND_SEVENS)
    count_inks = """(root) => new Set([...root.querySelectorAll(".sw-up .sw-front")].map((face) =>
        decodeURIComponent(face.style.backgroundImage).match(/ color="(.*?)"/)[1])).size"""
    assert table.root.evaluate(count_inks) == 2
    table.choose("Four-colour deck")
    assert table.root.evaluate(count_inks) >= 3
    expect(table.root).to_have_css("background-color", "rgb(255, 255, 255)")
    try:
        lab.command("apputils:change-theme", theme="JupyterLab Dark")
        expect(table.root).to_have_css("background-color", "rgb(27, 32, 30)")
        table.button("More").click()
        assert table.violations() == []
    finally:
        lab.command("apputils:change-theme", theme="JupyterLab Light")
        expect(table.root).to_have_css("background-color", "rgb(255, 255, 255)")
        lab.wait_for_kernel()


def test_with_reduced_motion_nothing_glides(lab):
    lab.animate(False)
    table = show(lab, SIX_AND_SEVENS)
    table.root.evaluate(
        "(root) => root.addEventListener('transitionrun', () => { root.dataset.glided = 'yes' })"
    )
    table.play("ab1 deal")
    table.expect_position(SIX_AND_SEVENS.after("ab").after("deal"))
    assert table.root.get_attribute("data-glided") is None


def test_a_move_does_not_restyle_the_whole_deck(lab):
    table = show(lab, SIX_AND_SEVENS)
    table.play("ab1")  # JupyterLab itself restyles the cell when it takes the focus
    browser = lab.page.context.browser
    browser.start_tracing(page=lab.page, categories=["devtools.timeline"])
    table.play("db1")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyles = [event for event in events if event["name"] == "UpdateLayoutTree"]
    assert 0 < max(event["args"].get("elementCount", 0) for event in restyles) < 200


def test_full_screen(lab):
    table = show(lab, SIX_AND_SEVENS)
    table.press("Full screen")
    lab.page.wait_for_function(
        "document.querySelector('.spider-widget:fullscreen .sw-felt')?.offsetHeight"
        " > innerHeight - 90"
    )
    table.play("ab1")
    table.expect_moves(1)
    table.press("Full screen")
    lab.page.wait_for_function("!document.fullscreenElement")


def test_nothing_is_loaded_from_the_network(lab):
    show(lab, SIX_AND_SEVENS)
    requests = []

    def note(request):
        requests.append(request.url)

    lab.page.on("request", note)
    table = show(lab, SIX_AND_SEVENS)
    table.play("ab1 deal")
    table.keys("h", "?")
    lab.page.remove_listener("request", note)
    jupyters_own = "blob:", *(f"{lab.address}/{part}/" for part in ("api", "lab", "static"))
    assert [url for url in requests if not url.startswith(jupyters_own)] == []


def test_exported_html_shows_a_picture(lab):
    show(lab, SIX_AND_SEVENS)
    lab.command("docmanager:save")
    html, _ = HTMLExporter().from_notebook_node(nbformat.read(lab.folder / lab.name, 4))
    page = lab.page.context.new_page()
    page.route("**/*", lambda route: route.abort())
    page.set_content(html, wait_until="domcontentloaded")
    assert box(page.locator(".jp-RenderedSVG > :is(img, svg)"))["height"] > 150
    page.close()
