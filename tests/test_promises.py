"""Programs and pickles from every release keep working. The samples may grow, and never change.

Each line of samples/interface-*.txt is one promise. It is a name that must exist, a name with the
parameters that it must accept, or a comparison that must hold. Lower-case names such as `game` are
the examples in `names` below.
"""

import inspect
import io
import pickle
import re
import subprocess
import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path

import pytest
from IPython.core.completer import IPCompleter, provisionalcompleter

import spider_widget
from spider_widget import Game, lessons, luck, players
from spider_widget.cli import main
from tests.test_docstrings import LISTED, MEMBERS

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "tests/samples"
PROMISES = [
    promise
    for release in sorted(SAMPLES.glob("interface-*.txt"))
    for promise in release.read_text(encoding="utf-8").splitlines()
]


@pytest.fixture(scope="module")
def pickled():
    return pickle.loads((SAMPLES / "release-1.pickle").read_bytes())


@pytest.fixture(scope="module")
def names(pickled):
    game, column = pickled["game"], pickled["game"].position.columns[0]
    return {name: getattr(spider_widget, name) for name in spider_widget.__all__} | {
        "analysis": spider_widget.analysis,
        "card": column.face_up[0],
        "column": column,
        "decision": pickled["review"].decisions[0],
        "explanation": game.start.explain("fh"),
        "flags": flags,
        "found_luck": luck([]),
        "game": game,
        "hint": Game("A7K3Q-2").hint(),
        "move": game.moves[0],
        "outcome": pickled["outcome"],
        "plan": players.candidates(Game("A7K3Q-1"), 1)[0],
        "position": game.position,
        "report": pickled["review"],
        "solution": pickled["solution"],
        "words": lambda text: set(text.split()),
    }


def flags(command):
    with redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
        main([command, "--help"])
    return set(printed.getvalue().replace(",", " ").split())


def faults(promised, actual):
    """The ways in which a call that fits `promised` might not fit `actual`."""
    new, order = dict(actual.parameters), list(actual.parameters)
    for place, (name, old) in enumerate(promised.parameters.items()):
        now = new.pop(name, None)
        if now is None:
            yield f"{name} has gone"
        elif old.default not in (old.empty, now.default):
            yield f"{name} has another default"
        elif old.kind is old.POSITIONAL_OR_KEYWORD and (now.kind, order[place]) != (old.kind, name):
            yield f"{name} has lost its place"
    for name, added in new.items():
        if added.default is added.empty and added.kind is not added.VAR_KEYWORD:
            yield f"{name} is now required"


@pytest.mark.parametrize("promise", PROMISES, ids=lambda promise: promise[:60])
def test_a_promise_is_kept(promise, names):
    if re.search(" (is|in|<=) ", promise):
        assert eval(promise, dict(names))
        return
    name, _, parameters = promise.partition("(")
    found = eval(name, dict(names))
    if parameters:
        promised = inspect.signature(eval(f"lambda {parameters.removesuffix(')')}: None"))
        # `to_svg` now spells out its `**options`, and a later line promises each by its name.
        known = ["options has gone"] if promise == "Position.to_svg(self, **options)" else []
        assert list(faults(promised, inspect.signature(found))) == known


@pytest.mark.parametrize(
    ("changed", "fault"),
    [
        (lambda a: None, "b has gone"),
        (lambda a, b=2: None, "b has another default"),
        (lambda a, *, b=1: None, "b has lost its place"),
        (lambda a, c=0, b=1: None, "b has lost its place"),
        (lambda a, b=1, *, c: None, "c is now required"),
    ],
)
def test_a_broken_signature_is_noticed(changed, fault):
    promised = inspect.signature(lambda a, b=1: None)
    assert list(faults(promised, inspect.signature(changed))) == [fault]


@pytest.mark.parametrize(
    "name",
    [
        "Game",
        "game",
        "Position",
        "position",
        "analysis.expert",
        "lessons",
        "players",
        "plots",
        "saves",
    ],
)
def test_tab_offers_just_what_the_reference_has(name, names):
    with provisionalcompleter():
        completions = IPCompleter(
            namespace=names, disable_matchers=["IPCompleter.magic_matcher"]
        ).completions(f"{name}.", len(name) + 1)
        offered = {each.text.rpartition(".")[2] for each in completions}
    pinned = {found[1] for each in PROMISES if (found := re.match(rf"(?i){name}\.(\w+)", each))}
    assert pinned <= offered
    unpinned = offered - pinned - {"mro"}  # every class has that
    home = "players" if name == "analysis.expert" else name  # the expert's calls are in both
    documented = {each.lower() for each in (*LISTED, *MEMBERS)}
    assert {each for each in unpinned if f"{home}.{each}".lower() not in documented} == set()


def test_naming_luck_and_counting_features_import_no_compiled_package():
    code = (
        "import sys; from spider_widget import Game, luck, players; Game().position.features();"
        "print({'matplotlib', 'numba', 'numpy', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_pickled_game_and_its_positions_and_moves_open_whole(pickled):
    game = pickled["game"]
    assert (game.code, game.seconds, game.node.bookmark) == ("A7K3Q-2", 83.25, "safer")
    assert game.node.parent.children[0].comment == "Natural."
    assert [str(move) for move in pickled["moves"]] == ["fh1", "deal", "de1"]
    assert pickled["moves"] == game.moves
    assert (pickled["position"], pickled["masked"]) == (game.position, game.position.masked())
    assert pickled["position"].legal_moves() == game.position.legal_moves()


@pytest.mark.parametrize(("name", "score"), [("solution", 1177), ("ending", 1298)])
def test_a_pickled_solution_still_wins(pickled, name, score):
    solution = pickled[name]
    game = solution.game()
    game.play(solution.moves)
    assert (solution.verdict, solution.score) == (game.status, game.score) == ("won", score)


def test_a_pickled_review_and_outcome_still_give_their_games(pickled):
    assert pickled["review"].game().moves == []
    assert [str(decision.move) for decision in pickled["review"].decisions] == ["ba1", "ca1"]
    assert pickled["outcome"].game().start == pickled["ending"].start


def test_what_the_second_release_pickled_opens_whole():
    old = pickle.loads((SAMPLES / "release-2.pickle").read_bytes())
    game, step, plan = old["game"], old["lesson"].steps[0], old["plan"]
    assert (game.code, game.node.comment, len(game.moves)) == ("A7K3Q-2", "Early.", 2)
    assert step.solved_by("ac1") and not step.solved_by("deal")
    assert lessons.Lesson.from_text(old["lesson"].to_text()).steps[0].replies == step.replies
    for won in (old["solution"], old["outcome"]):
        (ending := Game(old["solution"].start)).play(won.moves)
        assert ending.status == "won"
    [mistake] = old["review"].marked
    assert [move for stage in mistake.stages for move in stage.moves] == list(mistake.better)
    assert [move for stage in plan.stages for move in stage.moves] == plan.moves
    assert pickle.loads(pickle.dumps(plan)) == plan


def test_the_engine_imports_nothing_above_it_until_that_is_called_for():
    code = (
        "import sys, spider_widget; spider_widget.Game.from_pysol(1).status;"
        "print({name.split('.')[1] for name in sys.modules if name.startswith('spider_widget.')})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "{'engine'}"
