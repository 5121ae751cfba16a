import re
from functools import reduce
from itertools import islice, pairwise, product
from pathlib import Path

import pytest

from spider_widget import Game, Position, SpiderError, lessons
from spider_widget.teaching import puzzles

LENGTHS = {"easy": (2,), "medium": (3, 4), "hard": (5, 6, 7, 8)}
THEMES = [theme for theme in lessons.THEMES if theme != "ending"]  # which has tests of its own


@pytest.mark.parametrize(
    ("theme", "difficulty", "suits"),
    [
        *((theme, "easy", 2) for theme in THEMES),
        ("turn", "medium", 4),
        ("gap", "medium", 1),
        ("suit", "hard", 2),
    ],
)
def test_a_puzzle_is_real_sound_and_solvable_by_sight(theme, difficulty, suits):
    lesson = lessons.puzzle(theme, difficulty, seed=1, suits=suits)
    (step,) = lesson.steps
    assert step.budget in LENGTHS[difficulty]
    assert lesson.check().problems == ()
    assert not step.peek

    code, moves = re.search(r"deal (\S+), after (\d+)", lesson.summary).groups()
    game = list(islice(puzzles.obvious_game(Game(code, suits=suits).position), int(moves) + 1))
    assert game[-1] == step.position
    assert all(b in map(a.after, a.legal_moves()) for a, b in pairwise(game))


@pytest.mark.parametrize("seed", range(8))
def test_following_hints_does_not_solve_a_puzzle(seed):
    found = (lessons.puzzle("turn", "easy", f"{seed}-{n}").steps[0] for n in range(20))
    step = next(step for step in found if step.position.stock)
    hinted = Game(step.position)
    while len(hinted.moves) < step.budget and (hint := hinted.hint()):
        hinted.play(hint.move)
    assert not step.solved_by(hinted.moves)


def test_a_seed_gives_one_puzzle():
    first, again, other = (lessons.puzzle("turn", "Easy", seed).to_text() for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"theme": "luck"}, "one of turn, suit, gap, deal, set"),
        ({"difficulty": 3}, "one of easy, medium, hard"),
        ({"suits": 3}, "1, 2 or 4 suits"),
    ],
)
def test_faults_are_named(options, message):
    with pytest.raises(SpiderError, match=message):
        lessons.puzzle(**options)


@pytest.mark.parametrize("theme", THEMES)
def test_every_kind_has_spare_puzzles_for_when_the_search_finds_none(theme, monkeypatch):
    monkeypatch.setattr(puzzles, "_MOST_EFFORT", -1)
    for difficulty, suits in product(LENGTHS, (1, 2, 4)):
        (step,) = lessons.puzzle(theme, difficulty, seed=1, suits=suits).steps
        assert (step.position.suits, step.budget in LENGTHS[difficulty]) == (suits, True)
        assert step.solved_by(step.answer)


def test_spare_puzzles_are_still_puzzles():
    lines = Path(puzzles.__file__).with_name("spare_puzzles.txt").read_text().splitlines()
    for line in [line for line in lines if not line.startswith("ending")][::23]:
        theme, difficulty, code, *moves = line.split()
        position = reduce(Position.after, moves, Game(code).position)
        assert puzzles.Finder(theme, difficulty).puzzle_at(code, len(moves), position), line
