"""Windows's rules, imposed wherever the tests run."""

import errno
import io
import mimetypes
import os
import re
import shlex
import subprocess
import sys
import urllib.request
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from spider_widget import cli, environment, players, solve
from spider_widget.analysis.batch import isolation
from spider_widget.cli import site
from tests.browser.servers import free_port
from tests.widget.waiting import wait_until

ROOT = Path(__file__).parents[1]
NEW_GROUP = 0x200


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(environment, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", NEW_GROUP, raising=False)


def test_a_strategy_gets_a_process_group_that_ctrl_c_does_not_reach(windows, monkeypatch):
    flags, start = [], subprocess.Popen

    def popen(*arguments, creationflags, **options):
        flags.append(creationflags)
        return start(*arguments, **options)

    monkeypatch.setattr(subprocess, "Popen", popen)
    isolation._Child().close()
    assert flags == [NEW_GROUP]


class ClosedPipe(io.StringIO):
    def write(self, _=""):
        raise OSError(errno.EINVAL, "Invalid argument")

    flush = write


def test_a_closed_pipe_is_einval_for_the_command(request, monkeypatch, capsys):
    solve("A7K3Q-1")  # compiles under the rules of this system
    request.getfixturevalue("windows")
    monkeypatch.setattr(cli, "_drop_output", lambda: None)
    monkeypatch.setattr(sys, "stdout", ClosedPipe())
    assert cli.main(["solve", "A7K3Q-1"]) == 141
    assert "Invalid" not in capsys.readouterr().err
    assert not environment.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.csv"))


def test_and_for_a_child_that_has_died():
    child = isolation._Child()
    child.kill()
    requests, child._requests = child._requests, ClosedPipe()
    assert child.play(isolation.Request(b"", None, 1, False))["reason"].startswith("crashed")
    requests.close()
    child.close()


def reporting(then):
    """A strategy in which faulthandler reports an exception that is then handled."""

    def strategy(position):
        answers = sys._getframe(1).f_locals["answers"]
        report = 'Windows fatal exception: code 0x8001010d\n\n  File "com.py", line 1 in handled\n'
        os.write(answers.fileno(), report.encode())
        return then(position)

    return strategy


def test_a_handled_exception_is_no_crash_and_hides_no_hang():
    def sleeps(_):
        __import__("time").sleep(60)

    strategies = {"resigns": reporting(lambda _: None), "hangs": reporting(sleeps)}
    games = players.compare(strategies, [1], timeout=0.5, jobs=1)
    assert games["reason"][0] == "resigned"
    assert re.match(r"hung: .*\(in sleeps", games["reason"][1])


def test_a_folder_is_quoted_for_cmd(windows):
    assert environment.for_shell(r"C:\My games\a&b") == r'"C:\My games\a&b"'


def test_the_advised_server_sends_scripts_as_scripts_whatever_the_registry_says(
    tmp_path, monkeypatch
):
    registry = "import mimetypes; mimetypes.add_type('text/plain', '.js')"
    (tmp_path / "sitecustomize.py").write_text(registry)
    (tmp_path / "page.js").touch()
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(mimetypes, "guess_type", lambda _: ("text/plain", None))
    port, types = free_port(), []
    command = [sys.executable, *shlex.split(site._server())[1:], "--bind", "127.0.0.1", str(port)]

    def answers():
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with suppress(OSError), opener.open(f"http://127.0.0.1:{port}/page.js") as reply:
            types.append(reply.headers["Content-Type"])
        return types

    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as server:
        try:
            wait_until(answers)
        finally:
            server.kill()
    assert types == ["text/javascript"]


def test_no_module_imports_what_windows_lacks():
    unix = re.compile(r"^(?:import|from) (?:resource|fcntl|pwd|grp|termios|pty)\b", re.MULTILINE)
    folders = ("spider_widget", "tests", "benchmarks", "training")
    files = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    assert [path for path in files if unix.search(path.read_text(encoding="utf-8"))] == []
