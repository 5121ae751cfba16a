"""Tables made from those of a batch: joined, and with a row for each position."""

from pathlib import Path

import pandas as pd
import pytest

from spider_widget import Game, SpiderError, analyze, players
from tests.analysis.batch.endings import ONE_MOVE_TO_WIN

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture(scope="module")
def games():
    return players.compare([players.random, players.hint], [1, 2], suits=1, jobs=1)


@pytest.fixture(scope="module")
def solved():
    return analyze([2, 1, 2, 3], suits=1, jobs=1)


def test_a_join_keeps_each_game_and_both_sets_of_numbers(games, solved):
    backwards = games[::-1]
    joined = players.join(backwards, solved)
    pd.testing.assert_frame_equal(joined[list(games)], backwards)
    assert [name for name in joined if name.startswith("solver_")] == [
        "solver_length",
        "solver_score",
        "solver_seconds",
        "solver_line",
    ]
    assert len(joined.columns) == len(games.columns) + len(solved.columns) - 2
    lines = dict(zip(solved["deal"], solved["line"], strict=True))
    assert joined["solver_line"].tolist() == [lines[deal] for deal in backwards["deal"]]
    assert players.win_rates(joined).equals(players.win_rates(backwards))


def test_a_deal_that_was_not_solved_keeps_its_games(games, solved):
    assert players.join(games, solved[:1])["verdict"].isna().tolist() == [True, True, False, False]


def test_positions_join_too_and_keep_their_own_counts(games, solved):
    joined = players.join(players.positions(games), solved)
    first = joined[joined["number"] == 0]
    assert first["in_suit_moves"].tolist() == first["deal_in_suit_moves"].tolist()
    assert (joined["in_suit_moves"] != joined["deal_in_suit_moves"]).any()


def test_stored_files_join_and_replay():
    games, solved = (pd.read_csv(SAMPLES / name) for name in ("games.csv", "deals.csv"))
    joined = players.join(games.assign(deal=solved["deal"][0]), solved)
    assert {"settings", "solver_settings", "version", "solver_version"} <= set(joined)
    assert len(players.positions(games)) == (games["length"] + 1).sum()


def test_a_join_refuses_tables_that_do_not_go_together(games, solved):
    refused = {
        "compare first": (solved, games),
        "no deal in common, not even 'pysol-1-1'": (games, solved[3:]),
        "different rows for 'pysol-2-1'": (games, solved.assign(effort=range(4))),
        "joined already": (players.join(games, solved), solved),
        "not a list": (games, []),
    }
    for message, tables in refused.items():
        with pytest.raises(SpiderError, match=message):
            players.join(*tables)


def test_positions_replay_each_game_to_its_end(games):
    table = players.positions(games)
    last = table[table["move"] == ""]
    for name in ("deal", "player", "result", "sets", "hidden"):
        assert last[name].tolist() == games[name].tolist()
    assert last["number"].tolist() == games["length"].tolist()
    assert last["won"].tolist() == (games["result"] == "won").tolist()
    game = Game("pysol-1-1")
    for row in table[: games["length"][0]].to_dict("records"):
        assert game.position.features().items() <= row.items()
        game.play(row["move"])


def test_positions_of_the_solvers_lines(solved):
    table = players.positions(solved[:1])
    assert list(table)[:5] == ["deal", "verdict", "won", "number", "move"]
    assert table["won"].all() and table["sets"].iloc[[0, -1]].tolist() == [0, 8]


def test_a_game_without_moves_has_its_start_and_no_games_have_the_columns(games):
    assert players.positions(games.assign(line=float("nan")))["hidden"].tolist() == [44] * 4
    assert players.positions(games[:0]).dtypes.equals(players.positions(games).dtypes)


def test_games_from_positions_need_those_again():
    table = analyze([ONE_MOVE_TO_WIN], jobs=1)
    with pytest.raises(SpiderError, match=r"row 0: .* positions\(table, deals\)"):
        players.positions(table)
    assert players.positions(table, [ONE_MOVE_TO_WIN])["sets"].tolist() == [7, 8]


@pytest.mark.parametrize(
    ("change", "message"),
    [({"line": "ab9"}, r"row 0: move 1 \(ab9\)"), ({"deal": 7}, "row 0: 7 is not a deal code")],
)
def test_a_row_that_cannot_be_replayed_is_named(games, change, message):
    with pytest.raises(SpiderError, match=message):
        players.positions(games.assign(**change))
