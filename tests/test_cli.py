import csv
import io
import json
import os
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import nbformat
import psutil
import pytest

from spider_widget import Game, players, review, solve
from spider_widget.analysis.batch import analyzing
from spider_widget.analysis.expert import calls
from spider_widget.analysis.solver import solving
from spider_widget.cli import main, play
from tests.analysis.batch.endings import DEAD_END
from tests.analysis.review.games import thrown_away
from tests.platforms import posix_only

COMMAND = Path(sys.executable).with_name("spider-widget")
CODES = ["A7K3Q-2", "ABCDE-1", "pysol-7-4"]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            code = main(arguments)
        except SystemExit as leaving:
            code = leaving.code
        return code, *capsys.readouterr()

    return run


def deals_in(out):
    return [row["deal"] for row in csv.DictReader(io.StringIO(out))]


@pytest.mark.parametrize("command", [[], ["play"], ["solve"], ["analyze"], ["review"], ["site"]])
def test_help(run, command):
    code, out, _ = run(*command, "--help")
    assert code == 0
    assert out.startswith(" ".join(["usage: spider-widget", *command]))


def test_solve_prints_a_line_that_wins(run):
    code, out, _ = run("solve", "a7k3q", "--suits", "2")
    verdict, line = out.split("\n", 1)
    game = Game("A7K3Q-2")
    game.play(line)
    assert (code, game.status) == (0, "won")
    assert verdict.startswith(f"won: A7K3Q-2, moves {len(game.moves)}, score {game.score},")


def test_solve_goes_on_from_a_saved_game(run):
    game = Game("A7K3Q-1")
    game.deal()
    game.save("game.txt")
    game.play(run("solve", "game.txt")[1].split("\n", 1)[1])
    assert game.status == "won"


def test_exit_codes_tell_the_verdicts_apart(run):
    code, out, _ = run("solve", "-", stdin=DEAD_END.to_text().encode())
    assert (code, out.split(":")[0]) == (3, "lost")
    code, out, _ = run("solve", "pysol-1", "--positions", "5")
    assert (code, out.split(":")[0]) == (4, "unknown")


def test_analyze_prints_csv_or_json_lines_in_order(run):
    code, out, err = run("analyze", "A7K3Q", "pysol-2", "--pysol", "1-2,9", "--suits", "2", "-j1")
    assert (code, deals_in(out)) == (0, ["A7K3Q-2", *(f"pysol-{n}-2" for n in (2, 1, 2, 9))])
    assert "4 won, 0 lost, 0 unknown" in err
    _, out, err = run("analyze", "pysol-1", "--format", "jsonl", "--positions", "5", "-q")
    assert (json.loads(out)["verdict"], json.loads(out)["length"], err) == ("unknown", None, "")


def test_an_interrupted_analysis_says_so_and_resumes(run, monkeypatch):
    arguments = "analyze", "--pysol", "1-3", "-o", "rows.csv", "-j1"
    row = analyzing._solved

    def interrupted(start, limits):
        if start.name == "pysol-3-4":
            raise KeyboardInterrupt
        return row(start, limits)

    with monkeypatch.context() as patch:
        patch.setattr(analyzing, "_solved", interrupted)
        assert run(*arguments)[0] == 130
    code, out, err = run(*arguments)
    assert (code, out) == (0, "")
    assert "Resuming: 2 of 3" in err
    assert deals_in(Path("rows.csv").read_text()) == [f"pysol-{n}-4" for n in (1, 2, 3)]
    assert deals_in(run("analyze", "rows.csv", "-j1")[1]) == [f"pysol-{n}-4" for n in (1, 2, 3)]


@pytest.mark.parametrize(
    "data",
    [
        b"A7K3Q-2\nABCDE\npysol-7",
        b"\xef\xbb\xbfdeals\r\n\r\na7k3q - 2;\r\nabcde # hard\r\n PYSOL-7 \r\n",
        b'# mine\nMy best games of 2026\n"A7K3Q-2", "ABCDE", "pysol-7"',
        "A7K3Q–2\tABCDE\tpysol-7".encode("utf-16"),
        b"Club night\nid;Deal;note\n1;A7K3Q-2;be bold\n2;ABCDE\n;;\n3;pysol-7;x",
        b'deal,note\nA7K3Q-2,"two\nlines"\nABCDE,\npysol-7,',
        b"Suits;Deal code;who\n2.0;A7K3Q;Maria\n4;;Peter\n;ABCDE;\nfour;pysol-7;Grace",
        b"who\tcode\nme\tA7K3Q-2\nyou\tABCDE\nus\tpysol-7",
    ],
)
def test_lists_as_people_save_them(run, data):
    assert deals_in(run("analyze", "-", "--positions", "1", "-j1", stdin=data)[1]) == CODES


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        ("", "", "required: COMMAND"),
        ("solve A7K", "", "not a deal code"),
        ("solve 14934", "", "pysol-14934 for the PySolFC game, or 14934-1"),
        ("solve missing.txt", "", "cannot read missing.txt"),
        ("solve A7K3Q-2 --suits 4", "", "suits=4 was given"),
        ("solve A7K3Q --seconds -1", "", "seconds is"),
        ("solve -", "A7K3Q 00001-1", "2 deals"),
        ("solve -", Game("A7K3Q").position.masked().to_text(), "unknown cards"),
        ("analyze", "", "name some deals"),
        ("analyze -", "", "no deal code"),
        ("analyze -", "A7K3\nA7K3Q", "standard input: line 1: 'A7K3' is not"),
        ("analyze -", "Tough\nA7K3Q", "may be a title or a deal code"),
        ("analyze -", 'deal,note\nA7K3Q,"open\nABCDE,', "quotation mark"),
        ("analyze -", "A7K3Q-2,Maria", "line 1: 'Maria' may be a name or a deal code"),
        ("analyze -", "A7K3Q-2,peter", "'peter' may be a name"),
        ("analyze -", "A7K3Q-2,PETER\nB7K3Q-2,GRACE", "'PETER' may be a name"),
        ("analyze -", "A7K3Q-2\nGrace", "line 2: 'Grace' may be a name"),
        ("analyze -", "A7K3Q,2", "write the suits with the code"),
        ("analyze -", "code,suits\nA7K3Q,3", "line 2: Spider is played with 1, 2 or 4"),
        ("analyze -", "code,suits\nA7K3Q-1,2", "line 2: the code names a 1-suit deal"),
        ("analyze - --suits 4", "code,suits\nA7K3Q,2", "its row has 2 suits"),
        ("analyze --pysol 9-1", "", "not a game number or a range"),
        ("analyze --pysol 1-99999999999999999999", "", "more than 1,000,000"),
        ("analyze A7K3Q -o rows.csv --format jsonl", "", "does not agree"),
        ("play missing.ipynb", "", "no notebook"),
        ("play --port 70000", "", "a port is"),
    ],
)
def test_bad_input_is_explained_with_exit_code_2(run, arguments, stdin, message):
    code, out, err = run(*arguments.split(), stdin=stdin.encode())
    assert (code, out) == (2, "")
    assert message in err


def test_failures_have_exit_code_1(run, monkeypatch):
    assert run("analyze", "A7K3Q", "-o", "no/rows.csv")[0] == 1
    monkeypatch.setattr(play, "is_installed", lambda _: False)
    code, _, err = run("play")
    assert code == 1
    assert "pip install jupyterlab" in err


def test_a_closed_pipe_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "spider_widget", "analyze", "--pysol", "1-9999", "-j1"]
    with os.fdopen(writer) as pipe:
        ended = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, timeout=120)
    assert ended.returncode == 141
    assert b"Error" not in ended.stderr


def test_a_spreadsheet_may_have_any_accents_in_the_columns_that_are_not_read(run):
    Path("class.csv").write_bytes("name,deal\nZoë,A7K3Q-1\n".encode("cp1252"))
    assert run("solve", "class.csv")[1].startswith("won: A7K3Q-1")
    Path("class.csv").write_bytes("name,deal\nZoë,A7K3Q–1\n".encode("cp1252"))
    assert "line 2: this is not UTF-8 text" in run("solve", "class.csv")[2]


def test_review_writes_the_page_beside_the_game_or_where_it_is_told(run):
    thrown_away().save("game.txt")
    report = review(Game.load("game.txt"), progress=False)
    assert run("review", "game.txt")[:2] == (0, f"{report.summary}\nWrote game-review.html\n")
    for _ in range(2):
        assert run("review", "game.txt", "-q", "-o", "page.html") == (0, "", "")
    assert Path("game-review.html").read_text() == Path("page.html").read_text() == report.to_html()


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("absent.txt", 2, "cannot read absent.txt"),
        ("new.txt", 2, "new.txt: the game has no moves"),
        ("game.txt -o game.txt", 2, "game.txt is the game itself"),
        ("-o new.txt game.txt", 2, "new.txt is not a review's page"),
        ("game.txt -o played.html", 2, "played.html is not a review's page"),
        ("game.txt -o -", 2, "name a file for the page"),
        ("game.txt -o .", 1, "it is a folder"),
        ("game.txt -o absent/page.html", 1, "absent is not a folder"),
    ],
)
def test_review_refuses_and_writes_nothing(run, arguments, code, message):
    thrown_away().save("game.txt")
    Game("A7K3Q-2").save("new.txt")
    Path("played.html").write_text(thrown_away().to_html())
    before = {path: path.read_bytes() for path in Path().iterdir()}
    ended, out, err = run("review", *arguments.split())
    assert (ended, out) == (code, "")
    assert message in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@posix_only
def test_play_opens_a_given_notebook_and_never_replaces_one(run, monkeypatch, tmp_path):
    started = []
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "mine")
    monkeypatch.setattr(os, "execv", lambda _, command: sys.exit(started.append(command)))
    monkeypatch.setattr(play, "compile_in_background", lambda *names: None)
    (tmp_path / "games").mkdir()
    for path in (tmp_path / "spider.ipynb", tmp_path / "games" / "my #1.ipynb"):
        path.write_text("mine")
    run("play")
    run("play", "games/my #1.ipynb")
    assert (tmp_path / "spider.ipynb").read_text() == "mine"
    assert os.environ["JUPYTER_CONFIG_PATH"].startswith("mine" + os.pathsep)
    assert f"--ServerApp.root_dir={tmp_path / 'games'}" in started[1]
    assert "--LabApp.default_url=/lab/tree/my%20%231.ipynb" in started[1]


@posix_only
def test_play_compiles_ahead_just_what_the_expert_and_the_solver_load(run, monkeypatch):
    compiled, loaded = [], []
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "")  # the command sets it; this undoes that
    monkeypatch.setattr(os, "execv", lambda *_: sys.exit())
    monkeypatch.setattr(play, "compile_in_background", lambda *names: compiled.extend(names))
    run("play")
    for module, call in ((calls, players.expert), (solving, solve)):
        monkeypatch.setattr(module, "load", lambda name, *_, **__: sys.exit(loaded.append(name)))
        with pytest.raises(SystemExit):
            call(Game("A7K3Q-2").position)
    assert compiled == loaded


@posix_only
@pytest.mark.slow
def test_play_serves_a_new_notebook_on_loopback(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR")
    env = os.environ | dict.fromkeys(folders, str(tmp_path / "jupyter")) | {"JUPYTER_TOKEN": "t"}
    command = [COMMAND, "play", "--no-browser", "--port", str(port)]
    with psutil.Popen(command, cwd=tmp_path, env=env, stdin=subprocess.DEVNULL) as server:
        try:
            deadline = time.monotonic() + 120
            while not (listening := [c for c in server.net_connections() if c.status == "LISTEN"]):
                assert server.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.1)
            assert [tuple(c.laddr) for c in listening] == [("127.0.0.1", port)]
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            opener.addheaders = [("Authorization", "token t")]
            with opener.open(f"http://127.0.0.1:{port}/", timeout=60) as page:
                assert "/lab/tree/spider.ipynb" in page.url
            settings = "lab/api/settings/@jupyterlab/apputils-extension:notification"
            with opener.open(f"http://127.0.0.1:{port}/{settings}", timeout=60) as page:
                assert json.load(page)["schema"]["properties"]["fetchNews"]["default"] == "false"
        finally:
            server.terminate()
    notebook = nbformat.read(tmp_path / "spider.ipynb", as_version=4)
    nbformat.validate(notebook)
    assert notebook.cells[-1].source.endswith("SpiderWidget()")
