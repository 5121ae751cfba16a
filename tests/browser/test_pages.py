"""The pages that `to_html` writes, opened from a file."""

from contextlib import ExitStack
from io import BytesIO

import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from spider_widget import lessons, review
from tests.analysis.review.games import thrown_away
from tests.browser.table import AXE
from tests.drawing.pages import MARKUP, columns_of, study

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

# For each column, its cards from the buried one: a name, or "" if it is face down.
_CARDS = """() => {
    const columns = Map.groupBy(document.querySelectorAll(".sw-cards .sw-card:not(.leaving)"),
        (card) => card.getBoundingClientRect().x);
    return [...columns].sort(([a], [b]) => a - b).map(([, cards]) => cards
        .sort((a, b) => a.getBoundingClientRect().y - b.getBoundingClientRect().y)
        .map((card) => card.querySelector("use")?.getAttribute("href").slice(-2) ?? ""));
}"""


@pytest.fixture
def visit(browser, tmp_path):
    """No page may report an error, or ask for anything but itself."""
    file, faults = tmp_path / "page.html", []
    with ExitStack() as contexts:

        def visit(source, **options):
            file.write_text(source.to_html())
            context = browser.new_context(reduced_motion="reduce", **options)
            page = contexts.enter_context(context).new_page()
            page.on("pageerror", faults.append)
            page.on("console", faults.append)
            page.on("request", lambda sent: sent.url == file.as_uri() or faults.append(sent.url))
            page.goto(file.as_uri())
            return page

        yield visit
    assert faults == []


def shows(page, title, position):
    expect(page.locator(".board-title")).to_have_text(title)
    drawn = [(cards.count(""), "".join(cards)) for cards in page.evaluate(_CARDS)]
    assert drawn == [column for column in columns_of(position) if column != (0, "")]


def violations(page):
    page.evaluate(f"(define) => {{ {AXE.read_text(encoding='utf-8')} }}")
    return page.evaluate(
        """async () => (await axe.run({ resultTypes: ["violations"] })).violations
            .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`)"""
    )


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


def test_keys_step_through_moves_variations_and_notes(visit):
    game = study()
    page = visit(game)
    expect(page.locator(".sw-mark")).to_have_count(1)
    for key, title, line in [
        ("ArrowRight", "After 1. fh1", "fh"),
        ("ArrowDown", "After 1. deal", "deal"),
        ("End", "After 2. ih2", "deal ih2"),
        ("Escape", "After 1. fh1", "fh"),
        ("End", "After 4. deal", "fh fd jf deal"),
        ("ArrowLeft", "After 3. jf1", "fh fd jf"),
        ("p", "After 2. fd1", "fh fd"),
    ]:
        page.keyboard.press(key)
        game.restart()
        game.play(line)
        shows(page, title, game.position)
    expect(page.locator(".note .comment")).to_have_text(f"Comment {MARKUP}")
    page.reload()
    shows(page, "After 2. fd1", game.position)
    assert violations(page) == []
    page.keyboard.press("Space")
    expect(page.locator(".board-title")).to_have_text("After 4. deal")


def test_a_review_is_read_by_touch_on_a_dark_phone(visit):
    game = thrown_away()
    report = review(game)
    page, [blunder] = visit(report, color_scheme="dark", **PHONE), report.marked
    page.get_by_role("link", name="Move 2:").tap()
    shows(page, "Before 2. ba1??", blunder.position)
    expect(page.locator(".note .verdict")).to_contain_text("Blunder")
    assert fits(page)
    assert violations(page) == []
    page.get_by_role("button", name="Forward").tap()
    first = blunder.better[0]
    shows(page, f"Better plan, after 2. {first}", blunder.position.after(first))
    page.get_by_role("button", name="Back to the game").tap()
    shows(page, "After 2. ba1??", game.position)
    page.get_by_role("slider").tap()
    shows(page, "After 1. he1", blunder.position)


@pytest.mark.parametrize("has_script", [True, False], ids=["in print", "without scripts"])
def test_it_is_a_document_with_diagrams(visit, has_script):
    page = visit(study(), java_script_enabled=has_script, **PHONE)
    page.emulate_media(media="print" if has_script else "screen")
    expect(page.locator(".diagram:visible figcaption")).to_have_text(
        ["The start", "After 1. deal", "After 2. ih2", "After 2. fd1", "After 4. deal"]
    )
    expect(page.locator(".comment:visible")).to_have_text([f"Comment {MARKUP}"])
    expect(page.get_by_role("button")).to_have_count(0)
    assert fits(page)


def test_a_worksheet_fits_a_phone_and_prints_on_one_page_with_no_colour(visit):
    page = visit(lessons.course()["sorting"], color_scheme="dark", **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    picture = Image.open(BytesIO(page.screenshot(full_page=True))).convert("RGB")
    red, green, _ = picture.split()
    assert ImageChops.difference(red, green).getextrema()[1] < 8
    assert b"/Count 1\n" in page.pdf(format="A4")
