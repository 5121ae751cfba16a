import os
import random
import re
import threading
import time
from functools import partial

import psutil
import pytest

from spider_widget import Game, SpiderError, players
from tests.analysis.batch.endings import ONE_MOVE_TO_WIN

TIMES = ["seconds", "slowest"]


def test_rows_agree_with_single_games():
    table = players.compare(players.random, [3, "A7K3Q-2", 1, 3], jobs=2)
    assert table["deal"].tolist() == ["pysol-3-4", "A7K3Q-2", "pysol-1-4"]
    for row in table.itertuples():
        outcome = players.play(players.random, row.deal)
        assert (row.player, row.result, row.reason) == ("random", outcome.result, outcome.reason)
        assert (row.score, row.length) == (outcome.score, len(outcome.moves))
        game = Game(row.deal)
        game.play(row.line)
        assert (row.hidden, row.sets) == (game.position.hidden, len(game.position.done))


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (lambda: time.sleep(600), r"hung: no answer within 1 s \(in <lambda>, .*line \d+\)"),
        (lambda: re.fullmatch("(a+)+", "a" * 99 + "b"), "hung: no answer within 1 s"),
        (lambda: os._exit(7), "crashed: its process ended with code 7"),
        (lambda: input(), "raised EOFError"),
    ],
)
def test_a_hang_or_crash_spoils_only_its_own_row(fault, reason):
    def faulty(position):
        return fault() if position.stock else "ba"

    others = set(psutil.Process().children())
    table = players.compare(faulty, ["A7K3Q", ONE_MOVE_TO_WIN], timeout=1, jobs=1)
    assert table["result"].tolist() == ["spoiled", "won"]
    assert re.match(reason, table["reason"][0])
    assert set(psutil.Process().children()) <= others


def test_the_timeout_is_for_a_decision_and_not_for_the_game():
    def slow(position):
        time.sleep(0.25)
        return "deal" * bool(position.stock)

    row = players.compare(slow, "A7K3Q", timeout=1).iloc[0]
    assert (row["result"], row["length"]) == ("lost", 5)
    assert row["seconds"] > 1


def test_chance_and_memory_do_not_depend_on_the_workers(capfd):
    calls = []

    def chancy(position):
        calls.append(position)
        print("{thinking}")
        return random.choice(position.legal_moves()) if len(calls) <= 4 else None

    alone, shared = (players.compare(chancy, range(1, 7), jobs=jobs) for jobs in (1, 2))
    assert alone.drop(columns=TIMES).equals(shared.drop(columns=TIMES))
    assert alone["length"].tolist() == [4] * 6
    assert capfd.readouterr().out == ""


def test_a_file_resumes_and_takes_a_new_player(tmp_path):
    path = tmp_path / "games.csv"
    first = players.compare({"a, 'b'": lambda _: 1 / 0}, [1, 2], output=path)
    both = players.compare({"a, 'b'": players.random, "c": players.random}, [1, 2], output=path)
    assert both["result"].tolist() == ["spoiled", "lost"] * 2
    assert both[::2].reset_index(drop=True).equals(first)


def test_the_expert_plays_the_same_game_in_a_batch_as_alone():
    quick = partial(players.expert, effort=0.02)
    row = players.compare(quick, "pysol-1-1").iloc[0]
    assert (row["player"], row["length"] > 30) == ("expert", True)
    assert row["line"].split() == [str(move) for move in players.play(quick, "pysol-1-1").moves]


def test_players_are_named_after_their_functions():
    table = players.compare([partial(players.random, seed=1), lambda _: None], [1], jobs=1)
    assert table["player"].tolist() == ["random", "lambda"]


@pytest.mark.parametrize(
    ("who", "options", "message"),
    [
        ([], {}, "at least one player"),
        ("hint", {}, "a player is a function"),
        ([lambda _: None, lambda _: None], {}, "two players are called 'lambda'"),
        ({"=1+1": players.hint}, {}, "a player's name"),
        ({"two\nlines": players.hint}, {}, "a player's name"),
        ({3: players.hint}, {}, "a player's name"),
        (partial(print, threading.Lock()), {}, "cannot be sent to the workers"),
        (players.hint, {"timeout": 0}, "timeout is"),
        (players.hint, {"timeout": float("nan")}, "timeout is"),
    ],
)
def test_bad_arguments(who, options, message):
    with pytest.raises(SpiderError, match=message):
        players.compare(who, [1], **options)
