"""The offline page on a phone: 360 px, touch, and a folder below the server's root.

Starting Python is most of the time here, so the tests share one browser profile and one page.
"""

import shutil

import pytest
from playwright.sync_api import expect

from spider_widget import Game, Position
from spider_widget.lessons import Lesson
from spider_widget.site import building
from spider_widget.site.building import write_site
from tests.analysis.review.games import TRAP
from tests.browser.lab import PHONE
from tests.browser.legibility import SIZES, load, most_crowded, unreadable
from tests.browser.site import Tab
from tests.site.browser_saves import FORMAT_1, OPEN_SAVES
from tests.site.serving import FileServer, time_of
from tests.teaching.examples import FROM_A_GAME, ladder

LANDSCAPE = {"width": 740, "height": 360}

WATCH_PROGRESS = """
    window.fractions = [];
    new MutationObserver(([{ target }]) => fractions.push(target.value))
        .observe(document, { subtree: true, attributeFilter: ["value"] });
"""
REFUSE_MEMORY = """() => {
    const { grow } = WebAssembly.Memory.prototype;
    WebAssembly.Memory.prototype.grow = function (pages) {
        if (this.buffer.byteLength + 65536 * pages > 100e6) throw new RangeError("refused");
        return grow.call(this, pages);
    };
}"""
# Safari's rule: a write to the clipboard must begin while the press is being handled.
ONLY_DURING_A_PRESS = """() => {
    for (const name of ["write", "writeText"]) {
        const write = navigator.clipboard[name].bind(navigator.clipboard);
        navigator.clipboard[name] = async (content) => {
            if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
            return write(content);
        };
    }
}"""


@pytest.fixture(scope="module")
def server(built_site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    write_site(folder / "class/spider", built_site)
    yield (server := FileServer(folder, wasm_type="application/octet-stream"))
    server.stop()


@pytest.fixture(scope="module")
def home(server):
    return f"{server.address}/class/spider/"


@pytest.fixture(scope="module")
def first_visit(browser, server, home):
    context = browser.new_context(
        viewport=PHONE,
        has_touch=True,
        is_mobile=True,
        reduced_motion="reduce",
        permissions=["clipboard-read", "clipboard-write"],
    )
    context.add_init_script(WATCH_PROGRESS)
    asked, errors = [], []
    context.on("request", lambda request: asked.append(request.url))
    context.on("weberror", lambda error: errors.append(error.error))
    context.on("console", lambda message: message.type == "error" and errors.append(message.text))
    server.sent.clear()
    tab = Tab(context, f"{home}?p=a7k3q-2.").ready()
    time_of(tab.page, "compiled")
    tab.first = {
        "bytes": sum(size for _, size in server.sent),
        "fractions": tab.page.evaluate("fractions"),
        "columns": tab.columns(),
        "errors": list(errors),
    }
    yield tab
    context.close()
    assert [url for url in asked if not url.removeprefix("blob:").startswith(server.address)] == []


@pytest.fixture
def tab(first_visit, server):
    server.start()
    first_visit.page.set_viewport_size(PHONE)
    if first_visit.sheet.count():  # left by a test that failed
        first_visit.keys("Escape")
    if first_visit.button("Back to my game").count():
        first_visit.press("Back to my game")
    return first_visit


@pytest.fixture
def stranger(browser):
    """A browser profile that has never been here."""
    yield (context := browser.new_context(viewport=PHONE, has_touch=True, reduced_motion="reduce"))
    context.close()


def test_the_first_visit_is_small_shows_progress_and_opens_on_the_linked_deal(tab):
    assert 13_000_000 < tab.first["bytes"] <= 18_000_000
    assert any(0 < fraction < 1 for fraction in tab.first["fractions"])
    assert tab.first["columns"] == [str(c.face_up[0]) for c in Game("A7K3Q-2").position.columns]
    assert tab.first["errors"] == []


def test_the_table_copies_a_link_and_has_its_whole_menu(tab, home):
    tab.open("B0000-4")
    assert tab.page.url == home
    tab.root.locator(".sw-deal-code").tap()
    expect(tab.status_line).to_contain_text("Copied")
    assert tab.page.evaluate("navigator.clipboard.readText()") == f"{home}?p=B0000-4"

    tab.tap(tab.button("More"))
    offered = set(tab.root.get_by_role("button").all_inner_texts())
    assert offered >= {"Hint", "Statistics", "Past games", "Lessons", "Options", "Tools"}
    tab.keys("Escape")
    assert tab.violations() == []


def test_a_game_is_copied_under_safaris_rule(tab):
    game = tab.open("C0000-2")
    tab.page.evaluate(ONLY_DURING_A_PRESS)
    tab.choose("Copy or load")
    tab.press("Copy position")
    expect(tab.sheet).to_contain_text("Copied")
    copied = tab.page.evaluate("navigator.clipboard.readText()")
    assert Position.from_text(copied) == game.position.masked()
    tab.keys("Escape")


def test_practice_finds_a_puzzle_without_threads(tab):
    tab.choose("Lessons")
    tab.press("Endless practice")
    tab.press("Find a puzzle")
    expect(tab.sheet).to_have_count(0, timeout=120_000)
    expect(tab.button("Show the answer")).to_be_visible()
    tab.press("Back to my game")


@pytest.mark.slow
def test_saving_catches_up_once_a_full_browser_has_room(tab, server):
    game = tab.open("Q0000-1")
    session = tab.page.context.new_cdp_session(tab.page)
    session.send("Storage.overrideQuotaForOrigin", {"origin": server.address, "quotaSize": 1})
    try:
        tab.follow(game, "deal")
        # Chromium trusts its last look at the quota for 30 s. Meanwhile the clock is being saved.
        full = "Not saving: the browser's storage is full"
        expect(tab.notices).to_contain_text(full, timeout=90_000)
        tab.press("Full screen")
        tab.page.wait_for_function("document.fullscreenElement?.querySelector('#notice-saving')")
        tab.press("Full screen")
    finally:
        session.send("Storage.overrideQuotaForOrigin", {"origin": server.address})
    tab.follow(game, "deal")
    expect(tab.notices).to_be_empty()


def test_everything_is_kept_and_goes_on_with_the_server_stopped(tab, server):
    played = tab.played()
    game = tab.open("A7K3Q-2")
    tab.follow(game, "fh1 fd1")
    tab.choose("Lessons")
    tab.press("2. Turning hidden cards")
    tab.swipe("gd1")
    expect(tab.root).to_contain_text("Solved!")

    server.stop()
    tab.reload()
    tab.press("Back to my game")
    tab.expect_position(game.position)
    tab.follow(game, "jf1 deal")
    for _ in range(3):
        tab.press("Undo")
        game.undo()
    tab.expect_position(game.position)
    tab.press("Hint")
    expect(tab.status_line).to_contain_text(game.hint().reason)
    assert tab.played() == played + 1
    tab.choose("Lessons")
    expect(tab.sheet.get_by_role("row").filter(has_text="Turning")).to_contain_text("1 of 2")
    tab.keys("Escape")
    expect(tab.notices).to_be_empty()


def test_the_coach_the_solver_and_picked_deals_need_no_network(tab, server):
    server.stop()
    game = tab.open("J0000-2")
    tab.press("Coach")
    expect(tab.button("Step")).to_be_visible(timeout=120_000)
    tab.press("Step")
    tab.expect_moves(1)
    tab.choose("Winning chances")
    expect(tab.root.get_by_role("progressbar", name="%")).to_be_visible()
    tab.choose("Winning chances")
    tab.choose("Can I still win?")
    expect(tab.root).to_contain_text("Yes. The solver wins from here")
    for label in ("New game", "Easy", "Deal"):
        tab.press(label)
    expect(tab.status_line).to_contain_text("An easy deal.")
    assert tab.root.locator(".sw-deal-code").inner_text() != game.code
    for label in ("New game", "Any", "Deal"):
        tab.press(label)


@pytest.mark.slow
def test_a_blunder_is_warned_of_reviewed_and_kept_for_practice(tab):
    load(tab, Position.from_text(TRAP))
    tab.choose("Warn of blunders")
    tab.swipe("he1")
    tab.expect_moves(1)
    tab.swipe("ba1")
    tab.press("Play it anyway")
    tab.choose("Warn of blunders")
    tab.press("Review game")
    expect(tab.button("Back to my game")).to_be_visible(timeout=120_000)
    expect(tab.root).to_contain_text("completed a set too soon")
    tab.reload()
    tab.choose("My progress")
    tab.press("Practise 1 of your own")
    tab.ready().swipe("ba1")
    expect(tab.root).to_contain_text("Not that", timeout=120_000)
    tab.press("Back to my progress")
    tab.keys("Escape")


@pytest.mark.slow
def test_a_lesson_from_a_game_is_judged_by_the_expert(tab):
    lesson = Lesson.from_text(FROM_A_GAME)
    load(tab, lesson.steps[0].position, FROM_A_GAME)
    tab.swipe("de1")
    tab.expect_moves(1)
    tab.swipe("cb1")
    expect(tab.root).to_contain_text("Solved!", timeout=120_000)
    tab.press("Back to my game")


@pytest.mark.slow
def test_play_goes_on_beside_a_long_search_and_cancel_ends_it(tab):
    game = tab.open("K0000-4")
    tab.press("Coach")
    expect(tab.button("Step")).to_be_visible(timeout=120_000)
    (searcher,) = (worker for worker in tab.page.workers if worker.url.endswith("search.js"))
    searcher.evaluate("setTimeout(() => { for (;;); })")
    tab.follow(game, "deal")
    tab.choose("Review game")
    tab.follow(game, "deal")
    tab.press("Coach")
    expect(tab.root.get_by_role("progressbar", name="Waiting for another search")).to_be_visible()
    with searcher.expect_event("close"):
        tab.root.get_by_role("group", name="Review").get_by_role("button", name="Cancel").tap()
    expect(tab.button("Step")).to_be_visible(timeout=120_000)


@pytest.mark.slow
def test_a_page_that_cannot_spare_the_memory_says_so_and_plays_on(tab):
    game = tab.open("M0000-2")
    tab.reload()
    with tab.page.expect_worker() as started:
        tab.press("Coach")
    started.value.evaluate(REFUSE_MEMORY)
    expect(tab.status_line).to_contain_text("cannot spare the memory", timeout=120_000)
    tab.follow(game, "deal")
    tab.reload()


@pytest.mark.parametrize(("screen", "scheme"), [(PHONE, "light"), (LANDSCAPE, "dark")])
@pytest.mark.slow
def test_the_study_board_fits_the_screen_and_follows_its_theme(tab, screen, scheme):
    game = tab.open(f"D{screen['width']}0-1")
    tab.follow(game, "deal")
    tab.choose("Study board")
    tab.page.set_viewport_size(screen)
    tab.page.emulate_media(color_scheme=scheme)
    try:
        expect(tab.root).to_have_css("color-scheme", scheme)
        tab.press("Back")
        tab.expect_position(game.start)
        expect(tab.root.locator(".sw-side")).to_be_in_viewport(ratio=0.99)
        assert tab.overflow() == 0
    finally:
        tab.choose("Study board")


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.slow
def test_every_run_can_be_read_in_the_most_crowded_mid_games(tab, size):
    tab.resize(*size)
    for position in most_crowded(4):
        load(tab, position)
        assert unreadable(tab, position) == []
        assert tab.covered_cards() == []


@pytest.mark.parametrize("size", SIZES[:2], ids=str)
@pytest.mark.slow
def test_and_in_practice_with_its_panel_open(tab, size):
    tab.resize(*size).choose("Lessons")
    for label in ("Endless practice", "4 suits", "Find a puzzle"):
        tab.press(label)
    for _ in range(3):
        expect(tab.sheet).to_have_count(0, timeout=120_000)
        expect(tab.button("Show the answer")).to_be_in_viewport(ratio=1)
        tab.choose("Copy")
        tab.press("Copy position")
        expect(tab.sheet).to_contain_text("Copied")
        position = Position.from_text(tab.page.evaluate("navigator.clipboard.readText()"))
        tab.keys("Escape")
        assert unreadable(tab, position) == []
        assert tab.small_targets() == []
        tab.press("Next puzzle")
    expect(tab.sheet).to_have_count(0, timeout=120_000)
    tab.press("Back to my game")


@pytest.mark.parametrize("size", SIZES[:2], ids=str)
@pytest.mark.slow
def test_a_lost_games_buttons_are_in_view_and_cover_no_card(tab, size):
    tab.resize(*size).open("B2C3D-4")
    while "empty" not in tab.stock.get_attribute("aria-label"):
        tab.keys("d")
    tab.open("B2C3D-4")
    expect(tab.status_line).to_contain_text("Resumed")
    expect(tab.root.locator(".sw-lost .sw-row")).to_be_in_viewport(ratio=1)
    assert tab.covered_cards() == []


def test_back_closes_a_sheet_or_the_menu_and_leaves_no_entry_behind(tab):
    own_entry = "history.state === null"
    for opener in ("New game", "More"):
        tab.press(opener)
        tab.page.wait_for_function(f"!({own_entry})")
        tab.page.evaluate("history.back()")
        expect(tab.root.locator(".sw-sheet, .sw-menu")).to_have_count(0)
        tab.settle().page.wait_for_function(own_entry)
    tab.choose("Statistics")
    tab.press("Close")
    tab.page.wait_for_function(own_entry)


@pytest.mark.slow
def test_back_closes_the_menu_over_a_lesson_and_then_leaves_the_lesson(tab, home):
    game = tab.open("N0000-1")
    tab.choose("Lessons")
    tab.press("2. Turning hidden cards")
    tab.reload()
    tab.press("More")
    tab.page.evaluate("history.back()")
    expect(tab.root.locator(".sw-menu")).to_have_count(0)
    assert tab.settle().page.url == f"{home}?lesson=turning"
    tab.page.evaluate("history.back()")
    tab.expect_position(game.position)
    assert (tab.settle().page.url, tab.page.evaluate("history.state")) == (home, None)


@pytest.mark.slow
def test_safari_is_asked_to_keep_the_saves_and_the_player_advised_once(tab):
    tab.page.add_init_script("""if (sessionStorage.asSafari) {
        navigator.standalone = false;
        navigator.storage.persist = async () => { window.asked = true };
    }""")
    tab.open("S0000-1")
    tab.page.evaluate("sessionStorage.asSafari = 1")
    try:
        tab.reload()
        expect(tab.notices).to_contain_text("Add to Home Screen")
        assert not tab.page.evaluate("window.asked")
        tab.swipe("deal")
        assert tab.page.evaluate("window.asked")
        tab.reload()
        expect(tab.notices).to_be_empty()
    finally:
        tab.page.evaluate("delete sessionStorage.asSafari")


@pytest.mark.slow
def test_two_tabs_lose_nothing_and_count_each_game_once(tab, home):
    played = tab.played()
    for label in ("New game", "4 suits", "Deal"):
        tab.press(label)
    mine, theirs = tab.open("E0000-4"), Game("E0000-4")
    tab.follow(mine, "deal")
    theirs.deal()
    # A link with no suit count takes the difficulty that was chosen last.
    other = Tab(tab.page.context, f"{home}?p=E0000").ready()
    other.expect_position(theirs.position)

    # The older tab catches up as it gets the focus.
    other.follow(theirs, move := str(theirs.hint().move))
    mine.play(move)
    tab.page.evaluate("dispatchEvent(new Event('focus'))")
    tab.expect_position(mine.position)
    expect(tab.status_line).to_contain_text("the table has caught up")

    # Then both tabs write at once, with no waiting for answers.
    second = other.open("F0000-2")
    for each in (tab, other):
        each.root.evaluate("""(root) => {
            const press = (key) => root.dispatchEvent(new KeyboardEvent("keydown", { key }));
            const keys = [..."du".repeat(10), "d"];
            const channel = (window.together = new BroadcastChannel("go"));
            channel.onmessage = () => keys.forEach((key, n) => setTimeout(press, 5 * n, key));
        }""")
    tab.page.evaluate("new BroadcastChannel('go').postMessage(0)")
    tab.page.evaluate("new Promise((done) => setTimeout(done, 300))")
    for each, game in ((tab, mine), (other, second)):
        game.deal()
        each.settle().expect_position(game.position)
        each.settle()
    other.page.close()

    assert tab.played() == played + 2
    tab.open("F0000-2")
    tab.expect_position(second.position)
    tab.open("E0000-4")
    tab.expect_position(mine.position)
    tab.choose("Past games")
    expect(tab.sheet.get_by_role("row").filter(has_text="E0000")).to_have_count(1)
    tab.keys("Escape")


@pytest.mark.slow
def test_newer_saves_are_left_alone_and_those_of_format_1_still_open(tab):
    game = tab.open("G0000-1")
    tab.page.evaluate(OPEN_SAVES, [2, None])
    tab.follow(game, "deal")
    expect(tab.notices).to_contain_text("Not saving: your games are from a newer version")

    # Any file of the site will do as a place from which no table is writing.
    home = tab.page.url
    tab.page.goto(f"{home}NOTICE.txt")
    tab.page.evaluate(OPEN_SAVES, [1, FORMAT_1])
    tab.page.goto(f"{home}index.html")
    tab.ready()
    tab.page.evaluate("(home) => history.replaceState(null, '', home)", home)
    saved = Game("SAMP1-2")
    saved.play("deal deal")
    tab.expect_position(saved.position)
    assert tab.played() == 1
    expect(tab.notices).to_be_empty()


@pytest.mark.slow
def test_a_new_build_takes_over_once_it_is_whole(tab, server, real_pyodide, tmp_path, monkeypatch):
    game, old = tab.open("H0000-1"), tab.build
    tab.follow(game, "deal")
    static = shutil.copytree(building.STATIC, tmp_path / "static")
    (static / "page.css").write_text((static / "page.css").read_text() + "html{tab-size:3}")
    monkeypatch.setattr(building, "STATIC", static)
    files, folder = building.site_files(real_pyodide), server.folder / "class/spider"
    library = next(name for name in files if name.endswith("library.zip"))

    write_site(folder, files | {library: files[library][:1000]})
    outcome = tab.page.evaluate("""async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        await new Promise((done) => { installing.onstatechange = done });
        return installing.state;
    }""")
    assert outcome == "redundant"

    write_site(folder, files)
    server.sent.clear()
    tab.page.evaluate("dispatchEvent(new Event('online'))")
    expect(tab.notices).to_contain_text("A new version is ready")
    assert sum(size for _, size in server.sent) < 6_500_000
    server.stop()
    # The page has not searched since it was opened, so it has yet to load the files for that.
    tab.press("Coach")
    expect(tab.button("Step")).to_be_visible(timeout=120_000)
    with tab.page.expect_navigation():
        tab.notices.get_by_role("button", name="Reload").tap()
    tab.ready().expect_position(game.position)
    expect(tab.page.locator("html")).to_have_css("tab-size", "3")
    assert tab.build != old
    assert [name.split()[-1] for name in tab.page.evaluate("caches.keys()")] == [tab.build]


@pytest.mark.slow
def test_plain_http_no_storage_and_a_bad_code_are_each_explained(stranger, server):
    def answer(route):
        """From the files, with no network: loopback itself would count as secure."""
        name = route.request.url.split("/", 3)[3].partition("?")[0] or "index.html"
        path = server.folder / "class/spider" / name
        if name.endswith("worker.js"):
            refusal = "indexedDB.open = () => { throw new DOMException('', 'SecurityError') };"
            route.fulfill(body=refusal + path.read_text("utf-8"), content_type="text/javascript")
        else:
            route.fulfill(path=path)

    stranger.route("**/*", answer)
    tab = Tab(stranger, "http://classroom.test/?p=<b>A7</b>").ready()
    expect(tab.status_line).to_contain_text("'<b>A7</b>' is not a deal code")
    expect(tab.notices).to_contain_text("will not work offline, because its address")
    expect(tab.notices).to_contain_text("Not saving: the browser lets this page store nothing")
    tab.swipe("deal")
    tab.expect_moves(1)

    # With no service worker too, an open page outlives its build on the server.
    time_of(tab.page, "compiled")
    stranger.route("**/app-*/*", lambda route: route.fulfill(status=404))
    tab.press("Coach")
    expect(tab.button("Step")).to_be_visible(timeout=120_000)


@pytest.mark.slow
def test_scripts_served_as_text_are_named_as_the_cause(stranger, server, home, monkeypatch):
    monkeypatch.setattr(server, "script_type", "text/plain")
    server.start()
    loading = Tab(stranger, home).page.locator("#loading")
    expect(loading).to_contain_text("Its server sends .js files as text/plain")


@pytest.mark.parametrize(("traps", "does_start"), [(2, True), (3, False)])
@pytest.mark.slow
def test_a_start_that_traps_in_webassembly_is_tried_again(browser, site, traps, does_start):
    trap = (
        b"WebAssembly.instantiateStreaming = async () => { throw new WebAssembly.RuntimeError() };"
    )
    preludes = [trap] * traps

    def serve(route):
        script = next(site.folder.glob("app-*/worker.js")).read_bytes()
        body = (preludes.pop() if preludes else b"") + script
        route.fulfill(body=body, content_type="text/javascript")

    with browser.new_context(service_workers="block") as context:
        context.route("**/worker.js", serve)
        tab = Tab(context, site.address)
        if does_start:
            tab.ready()
            assert (
                tab.page.workers[-1]
                .evaluate("`${WebAssembly.instantiateStreaming}`")
                .count("native")
            )
        else:
            expect(tab.page.locator("#loading")).to_contain_text("The game could not start")
    assert preludes == []


@pytest.mark.slow
def test_a_page_that_cannot_start_says_so(stranger, server):
    folder = shutil.copytree(server.folder / "class/spider", server.folder / "broken")
    page = Tab(stranger, (folder / "index.html").as_uri()).page
    expect(page.locator("#loading")).to_contain_text("This page needs a web server")

    server.start()
    (folder / building.RUNTIME / "pyodide.asm.wasm").write_bytes(b"half")
    page.goto(f"{server.address}/broken/")
    expect(page.locator("#loading")).to_contain_text("The game could not start")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()


@pytest.mark.slow
def test_a_link_to_a_new_lesson_waits_for_its_build_or_is_kept(tab, server, home, real_pyodide):
    link = f"{home}?lesson=week-2"
    server.stop()
    tab.page.goto(link)
    expect(tab.ready().notices).to_contain_text("may need a newer version")
    assert tab.page.url == link

    files = building.site_files(real_pyodide, {"week-2": Lesson("Second week", ladder())})
    write_site(server.folder / "class/spider", files)
    server.held.add("library.zip")
    server.start()
    try:
        tab.page.reload()
        expect(tab.page.locator("#loading")).to_contain_text("Getting the new version")
    finally:
        server.held.clear()
    expect(tab.root).to_contain_text("Second week", timeout=120_000)
    assert tab.page.url == link
