"""The page's migration runner, in real IndexedDB, with made-up steps after the frozen format 1."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.site.browser_saves import FORMAT_1, OPEN_SAVES
from tests.site.serving import FileServer

JS = Path(__file__).parents[2] / "js"

# Gives all that is stored, or the name of the error.
OPEN_WITH = """async (names) => {
    const { Database, result } = code;
    const steps = {
        copy: async (store) => store.put(await result(store.get("listing")), "copy"),
        count: async (store) => store.put(((await result(store.get("runs"))) ?? 0) + 1, "runs"),
        fail: async (store) => { await result(store.clear()); throw new Error("a slip"); },
    };
    const all = async (store) => {
        const [keys, values] = [await result(store.getAllKeys()), await result(store.getAll())];
        return Object.fromEntries(keys.map((key, at) => [key, JSON.stringify(values[at])]));
    };
    const database = new Database("spider-widget", names.map((name) => steps[name]));
    return database.change(all).catch((error) => error.name);
}"""


@pytest.fixture
def page(browser, tmp_path):
    bundle = ["exec", "--no", "--", "esbuild", "site/database.ts", "--bundle", "--global-name=code"]
    code = subprocess.check_output([shutil.which("npm"), *bundle], cwd=JS, text=True)
    (tmp_path / "index.html").write_text(f"<script>{code}</script>")
    server = FileServer(tmp_path)
    with browser.new_page() as page:
        page.goto(f"{server.address}/index.html")
        page.evaluate(OPEN_SAVES, [1, FORMAT_1])
        yield page
    server.stop()


def test_each_step_runs_once_and_a_failed_one_changes_nothing(page):
    first = page.evaluate(OPEN_WITH, [])
    assert len(first) == len(FORMAT_1)
    assert page.evaluate(OPEN_WITH, ["count", "fail"]) == "AbortError"
    assert page.evaluate(OPEN_WITH, []) == first
    assert page.evaluate(OPEN_WITH, ["count"]) == first | {"runs": "1"}
    third = page.evaluate(OPEN_WITH, ["count", "copy", "count"])
    assert third == first | {"runs": "2", "copy": first["listing"]}
    assert page.evaluate(OPEN_WITH, ["count"]) == "VersionError"
