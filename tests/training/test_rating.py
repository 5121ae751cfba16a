"""The ladder's games are judged as a review judges them, and the fit finds a known curve."""

import random
import runpy
import sys

import pytest

from spider_widget import players, review
from spider_widget.analysis.review import grades
from spider_widget.analysis.review.grades import Errors, Rating, Scale
from training import ladder, rating

TRUE = Scale(expert=0.8, slope=70, power=2, noise=0.2, doubt=0, random=0.3)


@pytest.mark.slow
def test_the_fit_finds_the_curve_and_the_noise():
    chance, standings = random.Random(0), []
    for size in (0.3, 0.2, 0.16, 0.13, 0.1, 0.08):
        sizes = (chance.gauss(size, TRUE.noise / 10) for _ in range(60))
        errors = [Errors(100 * each**2, 100) for each in sizes]
        standings.append(ladder.Standing("random" * (size == 0.3), TRUE.rate(size), errors))
    found = rating.fit(standings, TRUE.expert)
    assert [found.rate(size / 20) for size in range(6)] == pytest.approx(
        [TRUE.rate(size / 20) for size in range(6)], abs=0.03
    )
    assert (found.noise, found.random) == pytest.approx((TRUE.noise, TRUE.random), rel=0.15)


def test_the_benchmark_counts_the_ratings_that_are_near_and_those_that_cover(monkeypatch, capsys):
    """Each player is rated 55%, from 40% to 70%: near the first, and covering the second too.

    Two games come near the first's rate half the time, the second's never and the third's always.
    """
    standings = [ladder.Standing("", rate, [Errors(1, 100)] * 2) for rate in (0.5, 0.68, 1)]
    monkeypatch.setattr(ladder, "games", lambda *_: None)
    monkeypatch.setattr(ladder, "standings", lambda _: standings)
    monkeypatch.setattr(grades, "rating_of", lambda *_: Rating(2, 0.55, 0.4, 0.7, "casual"))
    monkeypatch.setattr(sys, "argv", ["", "--suits=2", "--rated=2"])
    runpy.run_module("benchmarks.rating", run_name="__main__")
    assert capsys.readouterr().out.splitlines()[-1] == (
        "2 suits: within 10 points 33% (by counting wins 50%); "
        "the interval covers 67%, and is 30 points wide"
    )


@pytest.mark.slow
def test_the_benchmark_judges_as_a_review_does_and_can_be_resumed(tmp_path, monkeypatch):
    file, one = tmp_path / "games.jsonl", {"effort 0.01": ladder.HELD_OUT["effort 0.01"]}
    monkeypatch.setattr(ladder, "HELD_OUT", one)
    monkeypatch.setattr(
        sys, "argv", ["", "--suits=2", "--games=2", "--judged=1", f"--resume={file}"]
    )
    runpy.run_module("benchmarks.rating", run_name="__main__")
    monkeypatch.setattr(ladder, "_play", None)
    (standing,) = ladder.standings(ladder.games(one, 2, range(800_001, 800_003), 1, file))
    report = review(players.play(one["effort 0.01"], 800_001, suits=2))
    assert standing.errors == [pytest.approx(report._errors)]
