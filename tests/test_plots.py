import io

import matplotlib.pyplot as plt
import pandas as pd
import pytest

from spider_widget import Game, SpiderError, analyze, players, plots, solve

GAMES = pd.DataFrame(
    {
        "deal": [1, 2, 3, 4] * 2,
        "suits": 1,
        "player": ["$\\oops$"] * 4 + ["_b"] * 4,
        "result": ["won", "won", "won", "lost", "won", "lost", "lost", "lost"],
        "length": [100, 101, 160, 7, 120, 8, 9, 10],
    }
)
SOLVED = pd.DataFrame(
    {"suits": [1, 4, 4], "verdict": "won", "effort": [0, 5000, 10**7]}
).convert_dtypes()


@pytest.fixture(autouse=True)
def every_figure_renders():
    plt.switch_backend("agg")
    yield
    for number in plt.get_fignums():
        plt.figure(number).savefig(io.BytesIO(), dpi=30)
    plt.close("all")


def bars(ax):
    (lines,) = ax.containers[0].lines[2]
    return [x for (low, _), (high, _) in lines.get_segments() for x in (low, high)]


def test_win_rates_show_the_intervals():
    ax = plots.win_rates(GAMES)
    assert list(ax.lines[0].get_xdata()) == [75, 25]
    assert bars(ax) == pytest.approx([30.06, 95.44, 4.56, 69.94], abs=0.01)
    assert [label.get_text() for label in ax.get_yticklabels()] == ["$\\oops$ (3/4)", "_b (1/4)"]


def test_differences_show_the_paired_interval_on_given_axes():
    _, ax = plt.subplots()
    assert plots.differences(GAMES, "length", ax=ax) is ax
    # The gaps are -20, 93, 151 and -3: a mean of 55.25, give or take 3.182 times 40.46.
    assert list(ax.lines[0].get_xdata()) == [55.25]
    assert bars(ax) == pytest.approx([-73.5, 184.0], abs=0.1)


def test_lengths_count_the_wins_of_each_player():
    ax = plots.lengths(GAMES)
    assert [patch.get_data().values.sum() for patch in ax.patches] == [3, 1]
    assert ax.get_legend().get_texts()[1].get_text() == "_b (median 120)"


def test_effort_counts_every_deal_on_a_log_scale():
    ax = plots.effort(SOLVED)
    assert [patch.get_data().values.sum() for patch in ax.patches] == [1, 2]
    assert ax.get_xscale() == "log"


def test_real_tables_can_be_drawn():
    solved = analyze(["A7K3Q-1", "A7K3Q-2"], jobs=1)
    assert plots.win_rates(solved).get_yticklabels()[1].get_text() == "2 suits (1/1)"
    assert len(plots.lengths(solved).patches) == len(plots.effort(solved).patches) == 2


def test_no_wins_is_said():
    assert plots.lengths(GAMES.assign(result="lost")).texts[0].get_text() == "nothing to show"


def test_progress_follows_a_line():
    solution = solve("A7K3Q")
    ax = plots.progress(solution)
    curves = {line.get_label(): list(line.get_ydata()) for line in ax.lines}
    assert len(curves["gaps"]) == len(solution.moves) + 1
    assert curves["face-down cards"][:: len(solution.moves)] == [44, 0]
    assert curves["finished sets"][-1] == 8
    assert len(ax.collections[0].get_segments()) == 5


def test_progress_takes_games_and_outcomes():
    outcome = players.play(players.random, 1)
    assert plots.progress(outcome).lines[0].get_ydata()[-1] == outcome.position.hidden
    assert list(plots.progress(Game("A7K3Q")).lines[0].get_ydata()) == [44]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plots.progress("A7K3Q"), "give a Game"),
        (lambda: plots.effort(GAMES), "no column 'effort'"),
        (lambda: plots.lengths(None), "give a table"),
        (lambda: plots.win_rates(GAMES, ax=1), "ax is"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(SpiderError, match=message):
        call()
