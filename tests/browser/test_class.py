"""A teacher builds a site, two students play on their phones, and the teacher ranks them."""

import pytest
from playwright.sync_api import expect

from spider_widget import lessons
from spider_widget.cli import main
from tests.browser.games import DEAL, WINNING_LINE
from tests.browser.lab import PHONE
from tests.browser.site import Tab
from tests.site.serving import FileServer
from tests.teaching.examples import ladder

pytestmark = pytest.mark.slow

LESSON = lessons.Lesson("High cards <first>", ladder(answer="bc ac", replies={"ab": "Pinned."}))


@pytest.fixture
def home(tmp_path):
    LESSON.save(lesson := tmp_path / "order.lesson")
    handouts = "--lesson", str(lesson), "--challenge", DEAL, "B0000-1", "--no-undo"
    assert main(["site", str(tmp_path / "public"), *handouts]) == 0
    yield f"{(server := FileServer(tmp_path / 'public')).address}/"
    server.stop()


@pytest.fixture
def phone(browser):
    contexts = []

    def opened(address):
        options = {"has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}
        permissions = ["clipboard-read", "clipboard-write"]
        contexts.append(browser.new_context(viewport=PHONE, permissions=permissions, **options))
        return Tab(contexts[-1], address).ready()

    yield opened
    for context in contexts:
        context.close()


def fits(tab):
    return (tab.overflow(), tab.small_targets(), tab.violations()) == (0, [], [])


def sign(tab, name):
    tab.choose("Copy my results")
    tab.sheet.get_by_role("textbox").fill(name)
    tab.press("Next")


def test_a_class_from_the_site_to_the_ranking(home, phone, tmp_path):
    ana = phone(home)
    assert fits(ana)
    ana.press(LESSON.title)
    ana.swipe("ab1")
    ana.reload()
    assert ana.page.url == f"{home}?lesson=order"
    for move in ("bc1", "ac1"):
        ana.swipe(move)
    ana.press("All lessons")
    ana.press(f"Challenge: {DEAL} and 1 more deal, no undo")
    assert fits(ana)
    ana.press("Play")
    assert (ana.button("Undo").count(), ana.button("Hint").count(), ana.page.url) == (0, 0, home)
    ana.play(WINNING_LINE)
    expect(ana.root).to_contain_text("The expert won this deal", timeout=120_000)
    assert fits(ana)
    sign(ana, "Ana")
    assert fits(ana)
    ana.press("Copy")
    expect(ana.sheet).to_contain_text("Copied.")
    mail = "Hello,\n> " + ana.page.evaluate("navigator.clipboard.readText()").replace("\n", "\n> ")

    # Somebody borrows the phone, and has nothing of Ana's to hand in, also after a reload.
    ana.keys("Escape")
    ana.choose("Lessons")
    ana.press("Change student")
    assert fits(ana)
    ana.sheet.get_by_role("textbox").fill("Student B")
    ana.press("Start afresh")
    ana.reload()
    ana.press("Change student")
    expect(ana.sheet).to_contain_text("This is the work of Student B.")
    ana.keys("Escape")
    ana.choose("Copy my results")
    expect(ana.sheet).to_contain_text("nothing to hand in")

    ben = phone(f"{home}?lesson=order")
    ben.swipe("ab1")
    expect(ben.root).to_contain_text("Pinned.")
    ben.page.goto(f"{home}?challenge={DEAL},B0000-1&undo=no")
    ben.ready().press("Play")
    ben.swipe("deal")
    ben.keys("u")
    expect(ben.status_line).to_contain_text("no undo and no help")
    ben.press("Give up")
    ben.press("Give up")
    expect(ben.root).to_contain_text("The expert won this deal", timeout=120_000)
    sign(ben, "=Ben")
    with ben.page.expect_download() as download:
        ben.press("Save as a file")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert file.name == "spider-results-Ben.txt"

    table = lessons.results([file, mail], lessons=tmp_path / "order.lesson")
    ranking = (
        table.groupby("name")[["solved", "tries"]].sum().sort_values("solved", ascending=False)
    )
    assert ranking.reset_index().to_numpy().tolist() == [["Ana", 2, 3], ["'=Ben", 0, 2]]
    assert list(table["result"]) == [
        "unsolved",
        "given up",
        "untried",
        "solved",
        "won",
        "untried",
    ]
    assert (table["commonest_wrong"][0], table["wrong_by"][0]) == ("ab", 2)
